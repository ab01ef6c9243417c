import { fold } from '../score/words.js';
import { isButton, type Tag, typeOf, visitMarkup } from './markup.js';

/** Far more than a panel has ports. */
const MAX_FORMS = 4096;
const CAPTION_UNITS = 120;
const CONTROLS = ['input', 'select', 'textarea', 'button'];
const ADDRESS_ATTRIBUTE = /^(href|formaction|(data-)?hx-(get|post|put|patch|delete)|data-.*(url|href|action|path))$/;

/** A form as the text has it, from its start tag to the next form tag. It is no judge of form ownership. */
export interface FormSource {
  start: number;
  end: number;
  action: string;
  /** Where else it may be sent: by a button, or by an unclosed form before it, which a browser takes it to be part of. */
  otherActions: string[];
  method: string;
  /** Folded names of the controls that are not hidden. */
  names: Set<string>;
  /** Names of disabled and file controls. */
  unusable: Set<string>;
  buttons: number;
  /** Options and radio buttons, each of which may select an operation. */
  choices: number;
}

export interface LooseControl {
  /** Its folded name, if it has one. */
  name: string;
  /** The start of the text in and after it. */
  caption: string;
  /** The values of its attributes, which are all that an icon has. */
  marks: string[];
}

export interface PageSource {
  forms: FormSource[];
  base: string | undefined;
  /** What links, buttons and script controls lead to, as written. */
  addresses: string[];
  /** Links, and controls that are in no form. */
  looseControls: LooseControl[];
  /** Folded names of the inputs of type password. */
  passwords: Set<string>;
}

function openForm({ start, attributes }: Tag, end: number, unclosed: FormSource | undefined): FormSource {
  return {
    start,
    end,
    action: attributes.get('action') ?? '',
    otherActions: unclosed ? [unclosed.action, ...unclosed.otherActions.slice(0, 8)] : [],
    method: (attributes.get('method') || 'get').toLowerCase(),
    names: new Set(),
    unusable: new Set(),
    buttons: 0,
    choices: 0,
  };
}

function addControl(form: FormSource, tag: Tag): void {
  const [type, name, action] = [typeOf(tag), tag.attributes.get('name'), tag.attributes.get('formaction')];
  if (isButton(tag)) form.buttons++;
  if (tag.name === 'option' || type === 'radio') form.choices++;
  if (action !== undefined) form.otherActions.push(action);
  if (!name || !CONTROLS.includes(tag.name) || type === 'hidden') return;
  form.names.add(fold(name));
  if (tag.attributes.has('disabled') || type === 'file') form.unusable.add(name);
}

export function scanPage(html: string): PageSource {
  const page: PageSource = { forms: [], base: undefined, addresses: [], looseControls: [], passwords: new Set() };
  let open: FormSource | undefined;
  let reading: LooseControl | undefined;
  visitMarkup(html, {
    open(tag) {
      const { name, attributes } = tag;
      if (name === 'base') page.base ??= attributes.get('href');
      else for (const [key, value] of attributes) if (ADDRESS_ATTRIBUTE.test(key)) page.addresses.push(value);
      if (typeOf(tag) === 'password') page.passwords.add(fold(attributes.get('name') ?? ''));
      if (name === 'a' || attributes.has('onclick') || (!open && CONTROLS.includes(name))) {
        reading = { name: fold(attributes.get('name') ?? ''), caption: '', marks: [...attributes.values()] };
        page.looseControls.push(reading);
      } else if (name === 'img') reading?.marks.push(...attributes.values());
      if (name === 'form') {
        if (open) open.end = tag.start;
        open = page.forms.length < MAX_FORMS ? openForm(tag, html.length, open) : undefined;
        if (open) page.forms.push(open);
      } else if (open) addControl(open, tag);
    },
    text(text) {
      if (reading && reading.caption.length < CAPTION_UNITS)
        reading.caption += text.replace(/\s+/g, ' ').slice(0, CAPTION_UNITS);
    },
    close(name, end) {
      if (name === 'a' || name === 'button') reading = undefined;
      if (name !== 'form' || !open) return;
      open.end = end;
      open = undefined;
    },
  });
  return page;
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
