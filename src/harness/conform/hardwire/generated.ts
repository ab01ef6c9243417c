import type { CaseInfo } from '../index.js';
import { runBatch } from './batch.js';
import { type HardwireCase, PROFILE_OF_OPERATION } from './case.js';
import { expandExpected } from './expand.js';
import { expectedOf, wrongAnswer } from './expectation.js';
import { judge, type Request, type Ruling } from './judge/index.js';
import { ARGUMENT_PROBES, type Call, callProbes } from './probes/arguments.js';
import { PANEL_PROBES, writtenPanelProbes } from './probes/panels.js';
import { PLACE_PROBES } from './probes/places.js';
import type { Probe } from './probes/probe.js';
import { SCORE_PROBES } from './probes/scores.js';
import { SIZE_PROBES } from './probes/sizes.js';
import { TRACE_PROBES } from './probes/traces.js';
import type { Vector } from './vectors.js';

/** A case of many requests, which are made only if it runs. */
export interface GeneratedCase extends CaseInfo {
  requests(): (Request & Ruling)[];
}

/** The required vectors that plain JSON can carry, which a spelling such as `1e999` is not. */
export function plainVectors(vectors: readonly Vector[]): Vector[] {
  return vectors.filter(({ level, input }) => level === 'required' && !JSON.stringify(input).includes('"$number"'));
}

/** What the written cases refuse in one operation goes through the others that take the same input. */
function crossings(vectors: readonly Vector[]): Probe[] {
  const refusals = plainVectors(vectors.filter(({ id, expect }) => expect.error && !id.includes('sweep-')));
  const inputsOf = (some: Vector[]): Call[] => some.map(({ input }) => expandExpected(input) as Call);
  const ofPanels = refusals.filter(({ op }) => op === 'normalize');
  const ofArguments = refusals.filter(({ op }) => op === 'validateParams');
  return [
    ...[...new Set(ofPanels.map(({ requirement }) => requirement))].flatMap((requirement) =>
      writtenPanelProbes(requirement, () =>
        inputsOf(ofPanels.filter((it) => it.requirement === requirement)).map(({ panel }) => panel),
      ),
    ),
    ...callProbes('written-args', 'ARGS-10', () => inputsOf(ofArguments)).filter(({ op }) => op !== 'validateParams'),
  ];
}

/** Each request that the requirements decide, with what they demand of it. */
export function generatedCases(vectors: readonly Vector[]): GeneratedCase[] {
  const probes = [PANEL_PROBES, PLACE_PROBES, ARGUMENT_PROBES, TRACE_PROBES, SCORE_PROBES, SIZE_PROBES].flat();
  return [...probes, ...crossings(vectors)].map(({ id, requirement, level, op, inputs }) => ({
    id,
    requirement,
    level: level ?? 'required',
    profile: PROFILE_OF_OPERATION[op],
    requests: () =>
      inputs().flatMap((input) => {
        const ruling = judge({ op, input });
        return ruling ? { op, input, ...ruling } : [];
      }),
  }));
}

export function toCase({ requests, ...info }: GeneratedCase): HardwireCase {
  const run: HardwireCase['run'] = (adapter) =>
    runBatch(
      requests().map((it) => ({ ...it, expected: expectedOf(it), faultIn: (reply) => wrongAnswer(it, reply) })),
      adapter,
    );
  return { ...info, run };
}
