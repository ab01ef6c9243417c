import type { AddressPart } from '../../platform/url-tokens.js';
import type { Kind, Schema } from '../format/types.js';

export const INFERENCE_VERSION = 'hardwire.inference/1';
export const PURPOSES = ['search', 'login', 'register', 'recover', 'contact', 'subscribe', 'order', 'other'] as const;

export type Purpose = (typeof PURPOSES)[number];
export type Confidence = 'very-low' | 'low' | 'medium' | 'high';

/** The form control behind one argument. */
export interface RequestField {
  /** The control's name on the wire. */
  name: string;
  /** An input's `type`, or `select` or `textarea`. Absent where no control stands behind the argument. */
  control?: string;
  /** The value replaces `{<argument key>}` in the request's URL, as in a search template. */
  in?: 'path';
  /** What the page sends when the argument is left out. A secret's is never given. */
  default?: string | boolean | string[];
  /** A list's values in page order, where the schema's enum does not say it all. */
  options?: string[];
  pattern?: string;
  format?: string;
  min?: string;
  max?: string;
  step?: string;
  minLength?: number;
  maxLength?: number;
}

/** One place in a request's ordered list of names and values. */
export type RequestPart =
  /** An argument's value, or with `item` one item of it. The `last` item's place takes any further items too. */
  | { argument: string; item?: number; last?: true }
  /** A checkbox or radio button, which sends `checks` if the argument is true, equals it or lists it. */
  | { argument: string; checks: string }
  /** The next live value of that name. Without one, `otherwise` is sent, if given. */
  | { hidden: string; otherwise?: string[] }
  /** A file input, sent with no file chosen. */
  | { file: string }
  | { name: string; value: string };

export interface Submitter {
  label: string;
  name?: string;
  value?: string;
}

/** How to put a candidate's arguments back on the wire, which a panel cannot say. */
export interface CandidateRequest {
  /** The method on the wire. An override such as `_method` travels as a field. */
  method: string;
  /** Without session ids and tokens. */
  url: string;
  /** Present if the address has any: its path and query, with a place for each. They are among `hidden`. */
  address?: AddressPart[];
  encoding: string;
  /** The character encoding that names and values are sent in, if it is not UTF-8. */
  charset?: string;
  /** It is a link, which is followed as it stands. */
  link?: true;
  submitter?: Submitter;
  /** The buttons that do the same to the other rows of a long form, each with its address if that differs. */
  rows?: (Submitter & { url?: string })[];
  /** The form's first button, which the Enter key presses, if that sends something else. */
  defaultButton?: Submitter & { method: string; url: string };
  /** The hidden field or action menu whose value selects this operation. */
  selector?: { name: string; value: string };
  fields: Record<string, RequestField>;
  /** Controls whose values the caller must take from the live page. */
  hidden: string[];
  /** Everything that is sent, in the order in which a browser sends it. */
  parts?: RequestPart[];
}

/** One operation that a page seems to offer. */
export interface Candidate {
  id: string;
  kind: Kind;
  purpose: Purpose;
  summary: string;
  confidence: Confidence;
  evidence: string[];
  /** Names of controls that no argument can express. */
  unsupported?: string[];
  parameters: { type: 'object'; properties: Record<string, Schema>; required: string[] };
  endpoint?: string;
  request: CandidateRequest;
}

/** A control that may change something, and has no candidate. */
export interface Uncovered {
  label: string;
  reason: string;
}

export interface InferenceReport {
  inference: typeof INFERENCE_VERSION;
  origin: string;
  candidates: Candidate[];
  uncovered: Uncovered[];
  notes: string[];
}
