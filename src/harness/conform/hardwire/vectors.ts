import { readdirSync } from 'node:fs';
import { packagePath } from '../../../platform/package.js';
import type { Adapter } from '../../adapter/adapter.js';
import { readJsonFile } from '../../documents/json-file.js';
import { conforming } from '../../documents/schemas.js';
import type { CaseInfo, CaseOutcome } from '../index.js';
import { isAnswered, PROFILE_OF_OPERATION, shown } from './case.js';
import { expandExpected, expandInput } from './expand.js';
import { expectedOf, wrongAnswer } from './expectation.js';
import type { Expectation, Request } from './judge/index.js';
import { CALL_SWEEPS } from './sweeps/calls.js';
import { EFFECT_SWEEPS } from './sweeps/effects.js';
import { PANEL_SWEEPS } from './sweeps/panels.js';
import { TIME_SWEEPS } from './sweeps/times.js';

export const VECTORS_VERSION = 'portproof.vectors/1';

/** One request and what it must give. */
export interface Vector extends CaseInfo, Request, Expectation {}

/** The written cases, file by file, the sweeps, and then the results recorded from the original. */
export async function readVectors(): Promise<Vector[]> {
  const files = readdirSync(packagePath('suites/hardwire')).filter((name) => name.endsWith('.json'));
  const written = await Promise.all(
    files.sort().map(async (name) => {
      const path = packagePath('suites/hardwire', name);
      return conforming<{ vectors: Vector[] }>('vectors', await readJsonFile(path), path).vectors;
    }),
  );
  const recorded = (await readJsonFile(packagePath('suites/interop/hardwire-vectors.json'))) as { vectors: Vector[] };
  const interop = recorded.vectors.map(
    (vector): Vector => ({ ...vector, id: `interop-${vector.id}`, requirement: 'INTEROP-1', level: 'original' }),
  );
  const sweeps = [...PANEL_SWEEPS, ...CALL_SWEEPS, ...EFFECT_SWEEPS, ...TIME_SWEEPS];
  return [...written.flat(), ...sweeps, ...interop].map((vector) => ({
    ...vector,
    profile: PROFILE_OF_OPERATION[vector.op],
  }));
}

export async function runVector(vector: Vector, adapter: Adapter): Promise<CaseOutcome> {
  const { op, input, expect, expectIfGiven, secrets } = vector;
  const evidence = { input: { op, input }, expected: expectedOf(vector) };
  const reply = await adapter.call(op, expandInput(input));
  if (!isAnswered(reply)) return { ...reply, ...evidence };
  const detail = wrongAnswer(expandExpected({ expect, expectIfGiven, secrets }) as Expectation, reply);
  return detail ? { status: 'fail', detail, ...evidence, actual: shown(reply) } : { status: 'pass' };
}
