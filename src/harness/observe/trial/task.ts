// What the walk asks of a worker, and what it gets back. Both are plain data, so a journal can hold them.
import type { Effects } from '../../../effects/index.js';
import type { Pair, SeenControl } from '../../../hardwire/bindings/index.js';
import type { Picture, View } from '../browser/view.js';

/** Stands in an entry for the password that was signed in with, which only the worker knows. */
export const PASSWORD = '\0password';
/** Is in all text that the walk makes up, so that it knows its own records again. */
export const MARK = '4821';

export interface Entry {
  /** The field's position among the control's. */
  at: number;
  name: string;
  values: string[];
}

export interface Press {
  press: SeenControl;
  entries: Entry[];
}

/** One that `stores` is known to change stored data, so the next waits until it has. */
export type Step = ({ open: string } | Press) & { stores?: true };

/** A page to look at again once something has changed. A `scripted` one shows only in the browser. */
export interface Lookout {
  url: string;
  scripted: boolean;
}

export interface Task {
  guest: boolean;
  /** Run from the seed. The last step is the one on trial. */
  route: Step[];
  /** If given, no step is on trial, and the result is those of these pages that the route changes. */
  look?: Lookout[];
}

export interface SentRequest {
  method: string;
  url: string;
  values: Pair[];
}

export interface Sight {
  view: View;
  /** Scripts fetched a part of it. */
  scripted: boolean;
  /** Only where the worker saw something for the first time. The HTML is gzipped, in Base64. */
  capture?: { html: string; served: string; picture?: Picture };
}

/**
 * What an accepted operation that changed nothing did, from the strongest sign of a read to the weakest.
 * `mute` took text, and led to a page that shows nothing of it.
 */
export type Shown = 'controls' | 'file' | 'data' | 'page' | 'local' | 'echo' | 'nothing' | 'mute';

/** `idle`: nothing was sent. `unspoken`: the app did not say that it refused. */
export type Answer = { shown: Shown } | { refused: string; idle?: true; unspoken?: true };

export interface Outcome {
  effects: Effects;
  answer: Answer;
  session?: 'signed in' | 'signed out';
  request?: SentRequest;
  status?: number;
  redirected?: boolean;
  /** The path that a redirect led to. */
  landed?: string;
  /** How the page that followed was loaded, if one was. */
  loaded?: string;
  /** The request came from a script. */
  scripted?: boolean;
  asked?: string[];
  /** The names of the fields that a refusal points at. */
  faulted?: string[];
  /** It changed what a page shows, and no store. */
  unstored?: true;
  /** The app ended during the trial. */
  died?: { message: string; hint?: string };
  sights: Sight[];
  /** The pages of a look that changed something as they were opened. */
  stirred?: string[];
}

export const NO_EFFECTS: Effects = { kind: 'read', changes: [], omitted: 0, sent: [], masked: 0 };

export const mutates = ({ effects, session }: Pick<Outcome, 'effects' | 'session'>): boolean =>
  effects.kind !== 'read' || session !== undefined;
