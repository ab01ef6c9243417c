import { attribute, type Element } from '../page/element.js';
import type { Control } from '../page/scan.js';
import { toWords } from '../words/plain.js';
import { isTelling } from '../words/verbs.js';
import { type Phrase, phrase } from './phrase.js';

/** A name and the value of it that picks an operation. */
export interface Selection {
  control: Control;
  value: string;
  said: Phrase;
}

/** Names that mean "what to do", after any prefix: `bulk_action`, `post[action]`. */
const ACTION_NAME =
  /(^| )(actions?|operation|intent|aktion|accion|acao|azione|actie|akcja)( top| bottom| type| name)?$/;
/** Names that mean it only as they stand. */
const SHORT_ACTION_NAME =
  /^((bulk|batch|mass) ?(action|op)?|(form|sub|fuse)action|do|act|op|cmd|command|task|mode|func|function|verb|with selected)$/;
const OVERRIDE_NAME = /^(_?method|_http_?method|x-http-method-override|__method__?|_?method_?override)$/i;
const HTTP_METHOD = /^(get|post|put|patch|delete)$/i;
/** An identifier that a programmer chose, as against a token, an address or a user's data. */
const ACTION_WORD = /^[\p{L}_][\p{L}_ .:/-]{0,58}\d?[\p{L}_-]{0,20}$/u;
const RANDOM_OR_ADDRESS = /[A-Z][a-z]?[A-Z][a-z]?[A-Z][a-z]|:\/\//;
const METHOD_IN = new Map([
  ['method', /^(put|patch|delete)$/i],
  ['data-method', /^(put|patch|delete)$/i],
  ['action', /[?&]_method=(put|patch|delete)\b/i],
]);
const HTMX = /^(?:data-)?hx-(post|put|patch|delete)$/;
const MAX_SELECTIONS = 4;

export function isSelectorName(name: string): boolean {
  const words = name.length < 60 ? toWords(name) : '';
  return (ACTION_NAME.test(words) && !/payment|redirect|return/.test(words)) || SHORT_ACTION_NAME.test(words);
}

/** The method that a hidden field tells the server to act on instead. */
export function overrideOf({ name, element }: Control): string | undefined {
  const value = OVERRIDE_NAME.test(name) ? (attribute(element, 'value') ?? '') : '';
  return HTTP_METHOD.test(value) ? value.toUpperCase() : undefined;
}

/** The method that a form's markup asks a script or the server to use, though a browser would not. */
export function scriptedMethodOf({ attrs }: Element): string | undefined {
  for (const { name, value } of attrs) {
    const method = METHOD_IN.get(name)?.exec(value.slice(0, 2000))?.[1] ?? HTMX.exec(name)?.[1];
    if (method) return method.toUpperCase();
  }
  return undefined;
}

/** The hidden fields whose values name the operation: action fields first, then the method override. */
export function hiddenSelections(hidden: Control[]): Selection[] {
  const selections: Selection[] = [];
  let override: Selection | undefined;
  for (const control of hidden) {
    const { name, element } = control;
    const value = attribute(element, 'value') ?? '';
    if (!ACTION_WORD.test(value) || RANDOM_OR_ADDRESS.test(value)) continue;
    const method = overrideOf(control);
    // Of the methods, only DELETE says what is done.
    if (method) override = { control, value, said: phrase(`the override ${name}`, method === 'DELETE' ? value : '') };
    else if (selections.length < MAX_SELECTIONS && (name === 'method' || isSelectorName(name))) {
      selections.push({ control, value, said: phrase(`the hidden ${name}`, value) });
    }
  }
  // In task=settings&action=save, the second is the operation and the first only its place.
  selections.sort((a, b) => Number(b.said.verbs.some(isTelling)) - Number(a.said.verbs.some(isTelling)));
  return override ? [...selections, override] : selections;
}
