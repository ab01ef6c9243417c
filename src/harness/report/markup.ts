/** Markup that is already safe to put in a page. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | undefined | readonly Content[];

// XML 1.0 has no way to write these, not even as references.
const UNWRITABLE = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === undefined) return '';
  return String(content)
    .replace(UNWRITABLE, '\uFFFD')
    .replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

/** A template for HTML and XML in which every value stays text, unless it is `Markup` itself. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(render)));
}
