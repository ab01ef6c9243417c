/** The text of a field. The caret is always at the end, and a selection reaches back from there. */
export class TextBuffer {
  private selected: number = 0;

  /** `accept` sees each edit and returns the text that the field keeps. */
  constructor(
    public text: string = '',
    private readonly accept: (text: string) => string = (edited) => edited,
  ) {}

  get selection(): string {
    return this.text.slice(this.text.length - this.selected);
  }

  select(what: 'nothing' | 'word' | 'all'): void {
    const word = this.text.length - 1 - this.text.trimEnd().lastIndexOf(' ');
    this.selected = { nothing: 0, word, all: this.text.length }[what];
  }

  insert(text: string): void {
    this.text = this.accept(this.text.slice(0, this.text.length - this.selected) + text);
    this.selected = 0;
  }

  deleteBackward(): void {
    this.selected ||= [...this.text.slice(-2)].at(-1)?.length ?? 0;
    this.insert('');
  }
}
