import { Tokenizer } from 'htmlparser2';

export interface Tag {
  /** In lower case, like the names of its attributes. */
  name: string;
  start: number;
  attributes: ReadonlyMap<string, string>;
}

export interface MarkupVisitor {
  open(tag: Tag): void;
  close?(name: string, end: number): void;
  text?(text: string): void;
}

/** Reads a page's tags with a tokenizer alone, which takes linear time however deep the page nests. */
export function visitMarkup(html: string, visitor: MarkupVisitor): void {
  let tag = { name: '', start: 0, attributes: new Map<string, string>() };
  let attribute = { name: '', value: '' };
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    {},
    {
      onopentagname: (start, end) => {
        tag = { name: html.slice(start, end).toLowerCase(), start: start - 1, attributes: new Map() };
      },
      onattribname: (start, end) => {
        attribute = { name: html.slice(start, end).toLowerCase(), value: '' };
      },
      onattribdata: (start, end) => {
        attribute.value += html.slice(start, end);
      },
      onattribentity: (codePoint) => {
        attribute.value += String.fromCodePoint(codePoint);
      },
      onattribend: () => {
        if (!tag.attributes.has(attribute.name)) tag.attributes.set(attribute.name, attribute.value);
      },
      onopentagend: () => visitor.open(tag),
      onselfclosingtag: () => visitor.open(tag),
      onclosetag: (start, end) => visitor.close?.(html.slice(start, end).toLowerCase(), end + 1),
      ontext: (start, end) => visitor.text?.(html.slice(start, end)),
      ontextentity: (codePoint) => visitor.text?.(String.fromCodePoint(codePoint)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}

export function typeOf({ attributes }: Tag): string {
  return attributes.get('type')?.trim().toLowerCase() ?? '';
}

export function isButton(tag: Tag): boolean {
  return tag.name === 'button' || (tag.name === 'input' && ['submit', 'image', 'button'].includes(typeOf(tag)));
}
