import type { Port } from '../../hardwire/format/types.js';
import { type Argument, argumentsOf } from './arguments.js';
import type { PortHint } from './types.js';
import { shareIn, wordsOf } from './words.js';

/** An endpoint with its spelling removed: absolute or not, percent-encoding, order of the query. */
export interface Target {
  origin: string;
  path: string;
  query: string[];
}

/** A port, prepared for comparison. */
export interface Operation {
  port: Port;
  target: Target | undefined;
  args: Argument[];
  hint: PortHint;
  /** Of its id, summary, path, button and selector. */
  words: ReadonlySet<string>;
  /** Of each caption that its button is known by, with its selector. */
  triggers: ReadonlySet<string>[];
  /** It came as a tool, which says nothing of confirmation and reversibility, and need have no endpoint. */
  isTool: boolean;
}

const UNRESERVED = /[\w.~-]/;

export function toTarget(endpoint: string, origin: string): Target {
  const url = new URL(endpoint, origin);
  const path = url.pathname.replace(/%[0-9a-f]{2}/gi, (code) => {
    const character = String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return UNRESERVED.test(character) ? character : code.toUpperCase();
  });
  // The sort is stable, so the values of a repeated name keep their order, which servers heed.
  url.searchParams.sort();
  return { origin: url.origin, path, query: [...url.searchParams].map((entry) => JSON.stringify(entry)) };
}

/** What is known of a port from outside its panel. */
interface Background extends PortHint {
  wireNames?: ReadonlyMap<string, string>;
  /** What the page writes on its buttons, for want of a submitter's label. */
  captions?: readonly string[];
  isTool?: boolean;
}

export function toOperation(
  port: Port,
  origin: string,
  { wireNames, captions = [], isTool = false, submitter, selector }: Background,
): Operation {
  const target = port.endpoint === undefined ? undefined : toTarget(port.endpoint, origin);
  const labels = submitter?.label === undefined && captions.length > 0 ? [...new Set(captions)] : [submitter?.label];
  const triggers = labels.map((label) => wordsOf(label, selector?.value));
  const words = wordsOf(port.id, port.summary, target?.path.split('/').findLast(Boolean), labels[0], selector?.value);
  return {
    port,
    target,
    args: argumentsOf(port.parameters, wireNames),
    hint: { submitter, selector },
    words,
    triggers,
    isTool,
  };
}

/** How alike two endpoints are. */
export const CLOSENESS = { same: 1, narrower: 0.7, bothAbsent: 0.5, samePath: 0.4, unrelated: 0 } as const;

export function closeness(a: Target | undefined, b: Target | undefined): number {
  if (!a && !b) return CLOSENESS.bothAbsent;
  if (!a || !b || a.path !== b.path) return CLOSENESS.unrelated;
  if (a.origin !== b.origin) return CLOSENESS.samePath;
  if (a.query.join() === b.query.join()) return CLOSENESS.same;
  const within = (part: Target, whole: Target): boolean => part.query.every((entry) => whole.query.includes(entry));
  return within(a, b) || within(b, a) ? CLOSENESS.narrower : CLOSENESS.samePath;
}

/** How much of the caption of a port's button is among these words, from 0 to 1. */
export function triggerShare({ triggers }: Operation, words: ReadonlySet<string>): number {
  return Math.max(0, ...triggers.map((trigger) => shareIn(trigger, words)));
}
