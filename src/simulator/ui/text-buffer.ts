/** The text of a field. The caret is always at the end, or everything is selected. */
export class TextBuffer {
  allSelected: boolean = false;

  /** `accept` sees each edit and returns the text that the field keeps. */
  constructor(
    public text: string = '',
    private readonly accept: (text: string) => string = (edited) => edited,
  ) {}

  get selection(): string {
    return this.allSelected ? this.text : '';
  }

  insert(text: string): void {
    this.replace(this.allSelected ? text : this.text + text);
  }

  deleteBackward(): void {
    this.replace(this.allSelected ? '' : [...this.text].slice(0, -1).join(''));
  }

  replace(text: string): void {
    this.text = this.accept(text);
    this.allSelected = false;
  }
}
