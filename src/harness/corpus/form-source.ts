import { Tokenizer } from 'htmlparser2';
import { fold } from '../score/candidates.js';

const MAX_EXCERPT_UNITS = 1500;
/** Far more than a panel has ports. */
const MAX_FORMS = 4096;
const FORM_TAGS = ['form', 'input', 'select', 'textarea', 'button'];
const READ_ATTRIBUTES = ['action', 'method', 'name', 'type', 'disabled'];

/** A form as the text has it, from its start tag to the next form tag. It is no judge of form ownership. */
export interface FormSource {
  start: number;
  end: number;
  action: string;
  method: string;
  /** Folded names of the controls that are not hidden. */
  names: Set<string>;
  /** Names of disabled and file controls. */
  unusable: Set<string>;
}

/** Finds forms with a tokenizer alone, which takes linear time however deep the page nests. */
export function scanForms(html: string): FormSource[] {
  const forms: FormSource[] = [];
  let open: FormSource | undefined;
  let tag = { name: '', start: 0, attributes: new Map<string, string>() };
  let attribute = { name: '', value: '' };

  const closeForm = (end: number): void => {
    if (open) open.end = end;
    open = undefined;
  };
  const finishTag = (): void => {
    if (!FORM_TAGS.includes(tag.name)) return;
    const { action = '', method, name, type = '', disabled } = Object.fromEntries(tag.attributes);
    if (tag.name === 'form') {
      closeForm(tag.start);
      const sets = { names: new Set<string>(), unusable: new Set<string>() };
      open = { start: tag.start, end: html.length, action, method: (method || 'get').toLowerCase(), ...sets };
      if (forms.push(open) === MAX_FORMS) tokenizer.pause();
    } else if (name && type.toLowerCase() !== 'hidden') {
      open?.names.add(fold(name));
      if (disabled !== undefined || type.toLowerCase() === 'file') open?.unusable.add(name);
    }
  };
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
        const { name, value } = attribute;
        if (READ_ATTRIBUTES.includes(name) && !tag.attributes.has(name)) tag.attributes.set(name, value);
      },
      onopentagend: finishTag,
      onselfclosingtag: finishTag,
      onclosetag: (start, end) => {
        if (html.slice(start, end).toLowerCase() === 'form') closeForm(end + 1);
      },
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return forms;
}

/** The form that has most of the folded `names`, with half as much weight on an action that `leadsThere`. */
export function likeliestForm(
  forms: readonly FormSource[],
  names: readonly string[],
  leadsThere: (action: string) => boolean = () => false,
): FormSource | undefined {
  let best: { form?: FormSource; weight: number } = { weight: 0 };
  for (const form of forms) {
    const shared = names.filter((name) => form.names.has(name)).length;
    const tightness = shared / (form.names.size + 1) / 10;
    const weight = shared / (names.length || 1) + tightness + (leadsThere(form.action) ? 0.5 : 0);
    if (weight > best.weight) best = { form, weight };
  }
  return best.form;
}

/** Bounds text from a page or an adapter. The copy frees the whole string that a slice would keep alive. */
export function clip(text: string, maxUnits: number): string {
  return Buffer.from(text.length > maxUnits ? `${text.slice(0, maxUnits)}…` : text).toString();
}

/** Reports get passed around, so the values of password and hidden inputs that could be tokens are left out. */
export function excerpt(html: string, { start, end }: FormSource): string {
  const text = html
    .slice(start, Math.min(end, start + 4 * MAX_EXCERPT_UNITS))
    .replace(/<input\b(?:"[^"]*"?|'[^']*'?|[^>"'])*/gi, (input) => {
      const type = /\stype\s*=\s*["']?(hidden|password)/i.exec(input)?.[1]?.toLowerCase();
      return input.replace(/(\svalue\s*=\s*)("[^"]*"?|'[^']*'?|\S+)/i, (whole, key: string, value: string) =>
        type === 'password' || (type === 'hidden' && !/^["']?[a-z_-]{0,20}["']?$/.test(value)) ? `${key}"…"` : whole,
      );
    })
    .replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '));
  return clip(text, MAX_EXCERPT_UNITS);
}
