import type { Kind } from '../../../hardwire/format/types.js';

export type Values = Record<string, string | string[] | { filename: string; text: string }>;

export interface OperationLabel {
  kind: Kind;
  /** Labels, names or `name=value` of the buttons that do this. Default: every button of the form. */
  button?: string | string[];
  /** `name=value` of the hidden field or action menu that selects it. */
  selector?: string;
  values?: Values;
  /** Set where the effect is on the login or the outbox, not on stored data. */
  about?: 'login' | 'mail';
  /** Text in the answer that shows the app to have carried it out. */
  shows?: string;
  reason?: string;
  /** Why it is never submitted. */
  unverified?: string;
}

export interface FormLabel {
  operations?: Record<string, OperationLabel>;
  /** Why the whole form or link is no operation. */
  none?: string;
  /** Buttons, or `name=value` of menu entries, that are no operation, and why. */
  inert?: Record<string, string>;
  values?: Values;
  /** Editable controls that are no arguments. */
  omit?: string[];
  /** Text controls that hold a secret. */
  secrets?: string[];
}

/** By the CSS selector of a form or link. All that it finds on a page are the same operation. */
export type FormLabels = Record<string, FormLabel>;

/** A page has an address, or is the answer to an operation of another page. */
export type PageLabel = { forms?: FormLabels } & (Address | { after: string });

interface Address {
  path: string;
  guest?: boolean;
  /** By path, the fields that the app's scripts would have posted on the way here. */
  posted?: Record<string, Record<string, string>>;
}

/** `truth.json`: see schemas/app-truth.schema.json. */
export interface Truth {
  truth: 'portproof.app-truth/1';
  labelled: string;
  /** Query keys that carry a request token: a link with one needs a label. */
  tokens?: string[];
  /** Labels that hold on every page where their selector finds something. */
  everywhere?: FormLabels;
  pages: Record<string, PageLabel>;
}

export type ArgumentType = 'string' | 'secret' | 'integer' | 'number' | 'boolean' | 'choice' | 'choices' | 'strings';

/** `arguments.json`: by page, selector and control name, its type; `!` marks a required one. */
export interface ArgumentTruth {
  arguments: 'portproof.app-arguments/1';
  pages: Record<string, Record<string, Record<string, ArgumentType | `${ArgumentType}!`>>>;
}

/** An app's two files of written labels. */
export interface WrittenLabels {
  truth: Truth;
  arguments: ArgumentTruth['pages'];
}

/** Splits `name=value` at its first `=`. */
export function splitPair(text: string): { name: string; value: string } {
  const [name = '', ...rest] = text.split('=');
  return { name, value: rest.join('=') };
}
