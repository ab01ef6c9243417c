import type { Kind } from '../format/types.js';

export const BINDINGS_VERSION = 'hardwire.bindings/1';

/** What a port's kind rests on. */
export type Basis = 'observed' | 'reviewed' | 'guessed';
export type ControlType = 'link' | 'form' | 'script';

export interface Pair {
  name: string;
  value: string;
}

/** The control that an argument fills in. */
export interface BoundField {
  name: string;
  type: string;
  rows?: true;
}

/** One press. Its texts are templates: `{key}` stands for an argument, and `{*}` for whatever the live page has. */
export interface Step {
  type: ControlType;
  label: string;
  place?: string;
  method?: string;
  url?: string;
  hidden?: Pair[];
  live?: string[];
  submitter?: Pair;
  choice?: Pair;
  fields?: Record<string, BoundField>;
  attributes?: Record<string, string>;
  row?: string;
}

/** How to call one port. `schemas/bindings.schema.json` describes each member. */
export interface Binding {
  kind: Kind;
  basis: Basis;
  page: string;
  script?: true;
  signsOut?: true;
  guest?: true;
  steps: Step[];
  sends?: { method: string; url: string; values?: Pair[] };
  numeric?: string[];
}

export interface Bindings {
  bindings: typeof BINDINGS_VERSION;
  origin: string;
  signIn?: string;
  ports: Record<string, Binding>;
}
