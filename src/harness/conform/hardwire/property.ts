import fc, { type Arbitrary } from 'fast-check';
import { messageOf, PortproofError } from '../../../platform/error.js';
import type { Adapter } from '../../adapter/adapter.js';
import type { CaseInfo, CaseOutcome } from '../index.js';
import { type Answered, isAnswered, type Operation, shown } from './case.js';
import { firstDifference } from './difference.js';

/** Bounds the time that shrinking takes against a slow adapter. */
const MAX_SHRINK_STEPS = 300;

export interface Generation {
  seed: number;
  /** Inputs for each invariant. */
  runs: number;
  /** fast-check's path to one input, which then runs alone. */
  path?: string;
}

export interface Invariant extends CaseInfo {
  check(adapter: Adapter, generation: Generation): Promise<CaseOutcome>;
}

/** Ends the trial of one input. */
class Violation extends Error {
  constructor(readonly outcome: CaseOutcome) {
    super(outcome.detail);
  }
}

/** An implementation as an invariant sees it. */
export interface Questioner {
  ask(op: Operation, input: object): Promise<Answered>;
  /** For a valid input, whose refusal breaks the invariant: so refusing everything never passes. */
  result(op: Operation, input: object): Promise<Record<string, unknown>>;
}

export function demand(holds: boolean, detail: string, expected: unknown, actual: unknown): asserts holds {
  if (!holds) throw new Violation({ status: 'fail', detail, expected, actual });
}

export function demandEqual(expected: unknown, actual: unknown, what: string): void {
  const difference = firstDifference(expected, actual, what);
  demand(difference === undefined, difference ?? '', expected, actual);
}

/** Tries one input. The outcome of a violation shows it, with the last request that it led to. */
async function trial<T>(adapter: Adapter, input: T, holds: Holds<T>): Promise<CaseOutcome> {
  let request: object | undefined;
  const ask: Questioner['ask'] = async (op, input) => {
    request = { op, input };
    const reply = await adapter.call(op, input);
    if (!isAnswered(reply)) throw new Violation(reply);
    return reply;
  };
  const result: Questioner['result'] = async (op, input) => {
    const reply = await ask(op, input);
    demand(reply.status === 'result', 'refused what must be accepted', 'a result', shown(reply));
    return reply.result;
  };
  try {
    await holds(input, { ask, result });
    return { status: 'pass' };
  } catch (error) {
    // Any other exception comes of walking a result that has the wrong shape.
    const outcome: CaseOutcome =
      error instanceof Violation ? error.outcome : { status: 'fail', detail: `malformed result: ${messageOf(error)}` };
    return { ...outcome, input: { request, counterexample: input } };
  }
}

type Holds<T> = (input: T, questioner: Questioner) => Promise<void>;

function inputAt<T>(inputs: Arbitrary<T>, seed: number, path: string): T {
  try {
    const [input] = fc.sample(inputs, { seed, path, numRuns: 1 });
    if (input !== undefined) return input;
  } catch {
    // fast-check throws for some paths that lead nowhere, and gives nothing for others.
  }
  throw new PortproofError('portproof_usage', `seed ${seed} has no input at ${path}`);
}

/** A rule that must hold for every generated input. */
export function invariant<T>(info: CaseInfo, inputs: Arbitrary<T>, holds: Holds<T>): Invariant {
  async function check(adapter: Adapter, { seed, runs, path }: Generation): Promise<CaseOutcome> {
    const replayOf = (at: string | null): string => `${info.id}@${seed}@${at}`;
    if (path !== undefined) {
      return { ...(await trial(adapter, inputAt(inputs, seed, path), holds)), replay: replayOf(path) };
    }
    let smallest: CaseOutcome | undefined;
    let steps = 0;
    const property = fc.asyncProperty(inputs, async (input) => {
      // Only a wrong answer is shrunk: each step of shrinking a hang would cost a timeout.
      if (smallest && (smallest.status !== 'fail' || ++steps > MAX_SHRINK_STEPS)) return true;
      const outcome = await trial(adapter, input, holds);
      if (outcome.status !== 'pass') smallest = outcome;
      return outcome.status === 'pass';
    });
    const { counterexamplePath } = await fc.check(property, { seed, numRuns: runs });
    return smallest ? { ...smallest, replay: replayOf(counterexamplePath) } : { status: 'pass' };
  }
  return { ...info, check };
}

/** Reads the `replay` of a failed invariant. */
export function parseReplay(text: string): { id: string; seed: number; path: string } {
  const [, id, seed, path] = /^([a-z-]+)@(-?\d{1,10})@(\d{1,6}(?::\d{1,6})*)$/.exec(text) ?? [];
  if (id && path) return { id, seed: Number(seed), path };
  throw new PortproofError('portproof_usage', '--replay takes ID@SEED@PATH, as a failed invariant prints it');
}
