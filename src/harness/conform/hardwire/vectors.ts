import { readdirSync } from 'node:fs';
import { packagePath } from '../../../platform/package.js';
import type { Adapter } from '../../adapter/adapter.js';
import type { AdapterError } from '../../adapter/protocol.js';
import { readJsonFile } from '../../documents/json-file.js';
import { conforming } from '../../documents/schemas.js';
import type { CaseInfo, CaseOutcome } from '../index.js';
import { type Answered, isAnswered, type Operation, PROFILE_OF_OPERATION, shown } from './case.js';
import { firstDifference } from './difference.js';
import { expandExpected, expandInput } from './expand.js';
import { CALL_SWEEPS } from './sweep-calls.js';
import { EFFECT_SWEEPS } from './sweep-effects.js';
import { PANEL_SWEEPS } from './sweep-panels.js';
import { TIME_SWEEPS } from './sweep-times.js';

export const VECTORS_VERSION = 'portproof.vectors/1';

/** A refusal for which the contract has no code must at least name its reason. */
type ExpectedError = { code: string | string[]; path: string } | { mentions: string };

/** One request and what it must give. docs/conformance.md describes the fields. */
export interface Vector extends CaseInfo {
  op: Operation;
  input: object;
  expect: { error?: ExpectedError };
  expectIfGiven?: object;
  secrets?: string[];
}

/** A case without its profile, which follows from the operation. */
export type WrittenVector = Omit<Vector, 'profile' | 'expect'> & { expect: object };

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

function wrongError(expected: ExpectedError, { code, path = '', message = '' }: AdapterError): string | undefined {
  if ('mentions' in expected) {
    return `${code} ${message}`.includes(expected.mentions) ? undefined : `refused, but not for ${expected.mentions}`;
  }
  const codes = [expected.code].flat();
  if (!codes.includes(code)) return `error.code: expected ${codes.join(' or ')}, got ${code}`;
  return firstDifference(expected.path, path, 'error.path');
}

function wrongResult({ expect, expectIfGiven = {} }: Vector, result: Record<string, unknown>): string | undefined {
  const given = Object.entries(expectIfGiven).filter(([key]) => Object.hasOwn(result, key));
  return [...Object.entries(expect), ...given]
    .map(([key, value]) => firstDifference(expandExpected(value), result[key], key))
    .find(Boolean);
}

function fault(vector: Vector, reply: Answered): string | undefined {
  const { error } = vector.expect;
  if (reply.status === 'result') return error ? 'accepted what must be refused' : wrongResult(vector, reply.result);
  if (!error) return 'refused what must be accepted';
  const { code, path, message } = reply.error;
  if (vector.secrets?.some((secret) => `${code} ${path} ${message}`.includes(secret))) return 'printed a secret';
  return wrongError(error, reply.error);
}

export async function runVector(vector: Vector, adapter: Adapter): Promise<CaseOutcome> {
  const { op, input, expect, expectIfGiven } = vector;
  const evidence = { input: { op, input }, expected: { ...expect, ...expectIfGiven } };
  const reply = await adapter.call(op, expandInput(input));
  if (!isAnswered(reply)) return { ...reply, ...evidence };
  const detail = fault(vector, reply);
  return detail ? { status: 'fail', detail, ...evidence, actual: shown(reply) } : { status: 'pass' };
}
