import fc from 'fast-check';
import type { Json } from '../../../hardwire/format/types.js';
import { PROFILE_OF_OPERATION, shown } from './case.js';
import { expandExpected } from './expand.js';
import { expectedOf, wrongAnswer } from './expectation.js';
import { plainVectors } from './generated.js';
import { isMembers } from './judge/findings.js';
import { judge, type Operation, type Request, type Ruling } from './judge/index.js';
import { sealed } from './judge/trace.js';
import { type Choose, mutated } from './probes/mutate.js';
import { once } from './probes/probe.js';
import { demand, type Invariant, invariant } from './property.js';
import type { Vector } from './vectors.js';

/** For each of `--runs`. */
const INPUTS_A_RUN = 8;
const MOST_INPUT_UNITS = 4000;
/** Most mutants of a refusal have two faults, and so no ruling. */
const ATTEMPTS = 20;

/** Park and Miller's generator, so that one number from fast-check stands for all the choices of a mutant. */
function chooser(seed: number): Choose {
  let state = seed;
  return (options) => {
    state = (state * 48_271) % 2_147_483_647;
    return options[state % options.length] as (typeof options)[number];
  };
}

function mutantOf(op: Operation, input: Record<string, Json>, donor: Json, choose: Choose): object {
  if (op === 'canonical')
    return { json: JSON.stringify(mutated({ value: JSON.parse(String(input.json)) }, donor, choose).value ?? null) };
  const changed = mutated(input, donor, choose);
  // Under its old digest, a trace would fail for that alone.
  const { trace } = changed;
  return isMembers(trace) && choose([true, true, true, false]) ? { ...changed, trace: sealed(trace) } : changed;
}

/** A mutant that the requirements decide, after one to three changes. Failing that, a vector as it was written. */
function draw(op: Operation, inputs: Record<string, Json>[], seed: number): Request & Ruling {
  const choose = chooser(seed);
  for (let attempt = 0; ; attempt++) {
    let input: object = choose(inputs);
    for (let changes = attempt < ATTEMPTS ? choose([1, 1, 2, 3]) : 0; changes > 0; changes--) {
      input = mutantOf(op, input as Record<string, Json>, choose(inputs), choose);
    }
    const ruling = judge({ op, input });
    if (ruling) return { op, input, ...ruling };
  }
}

/** One case an operation: its vectors, changed at random and judged by the requirements. */
export function differentialCases(vectors: readonly Vector[]): Invariant[] {
  return (Object.keys(PROFILE_OF_OPERATION) as Operation[]).map((op) => {
    const inputs = once(() =>
      plainVectors(vectors.filter((vector) => vector.op === op))
        .map(({ input }) => expandExpected(input) as Record<string, Json>)
        .filter((input) => JSON.stringify(input).length <= MOST_INPUT_UNITS),
    );
    const id = `differential-${op.replace(/[A-Z].*/, '')}`.replace('verify', 'verification');
    const seeds = fc.noShrink(fc.noBias(fc.integer({ min: 1, max: 2_147_483_646 })));
    const info = { id, requirement: 'WHOLE-1', level: 'required', profile: 'differential' } as const;
    const { check } = invariant(info, seeds, async (seed, { ask }) => {
      const drawn = draw(op, inputs(), seed);
      const reply = await ask(op, drawn.input);
      const fault = wrongAnswer(drawn, reply);
      demand(!fault, drawn.breaks ? `${fault}, by ${drawn.breaks}` : String(fault), expectedOf(drawn), shown(reply));
    });
    return {
      ...info,
      check: (adapter, generation) => check(adapter, { ...generation, runs: generation.runs * INPUTS_A_RUN }),
    };
  });
}
