import { attribute } from '../page/element.js';
import type { Control } from '../page/scan.js';
import { type Phrase, phrase, SILENCE } from '../words/phrase.js';
import { toWords } from '../words/plain.js';
import { isTelling } from '../words/verbs.js';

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

/** The hidden fields whose values name the operation: action fields first, then the method override. */
export function hiddenSelections(hidden: Control[]): Selection[] {
  const selections: Selection[] = [];
  let override: Selection | undefined;
  for (const control of hidden) {
    const { name, element } = control;
    const value = attribute(element, 'value') ?? '';
    if (!ACTION_WORD.test(value) || RANDOM_OR_ADDRESS.test(value)) continue;
    if (overrideOf(control)) override = { control, value, said: SILENCE };
    else if (selections.length < MAX_SELECTIONS && (name === 'method' || isSelectorName(name))) {
      selections.push({ control, value, said: phrase(`the hidden ${name}`, value) });
    }
  }
  // In task=settings&action=save, the second is the operation and the first only its place.
  selections.sort((a, b) => Number(b.said.verbs.some(isTelling)) - Number(a.said.verbs.some(isTelling)));
  return override ? [...selections, override] : selections;
}
