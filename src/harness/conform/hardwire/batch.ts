import type { Adapter } from '../../adapter/adapter.js';
import type { CaseOutcome } from '../index.js';
import { type Answered, isAnswered, shown } from './case.js';

export interface Trial {
  op: string;
  input: object;
  /** Shown if the answer is wrong. */
  expected: object;
  /** What is wrong with an answer, if anything. */
  faultIn(reply: Answered): string | undefined;
}

/**
 * Runs many requests as one case. It shows the first wrong answer, and goes on to the end so that its `answers`
 * has them all: in a baseline, one known wrong answer then excuses no other.
 */
export async function runBatch(trials: readonly Trial[], adapter: Adapter): Promise<CaseOutcome> {
  if (trials.length === 0) throw new Error('a case of the suite has no request');
  let first: CaseOutcome | undefined;
  let declined: CaseOutcome | undefined;
  const answers: [index: number, answer: object][] = [];
  for (const [index, { op, input, expected, faultIn }] of trials.entries()) {
    const reply = await adapter.call(op, input);
    const evidence = { input: { op, input }, expected };
    if (reply.status === 'unsupported') declined ??= { ...reply, ...evidence };
    else if (!isAnswered(reply)) return { ...reply, ...evidence };
    else {
      const detail = faultIn(reply);
      if (!detail) continue;
      first ??= { status: 'fail', detail, ...evidence, actual: shown(reply) };
      answers.push([index, shown(reply)]);
    }
  }
  if (!first) return declined ?? { status: 'pass' };
  return { ...first, detail: `${first.detail} (${answers.length} of ${trials.length} answers are wrong)`, answers };
}
