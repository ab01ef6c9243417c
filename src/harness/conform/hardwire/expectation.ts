import type { AdapterError } from '../../adapter/protocol.js';
import type { Answered } from './case.js';
import { firstDifference } from './difference.js';
import type { Expectation, ExpectedError } from './judge/index.js';

function wrongError(expected: ExpectedError, { code, path = '', message = '' }: AdapterError): string | undefined {
  if ('mentions' in expected) {
    return `${code} ${message}`.includes(expected.mentions) ? undefined : `refused, but not for ${expected.mentions}`;
  }
  const codes = [expected.code].flat();
  if (!codes.includes(code)) return `error.code: expected ${codes.join(' or ')}, got ${code}`;
  return firstDifference(expected.path, path, 'error.path');
}

function wrongResult({ expect, expectIfGiven = {} }: Expectation, result: Record<string, unknown>): string | undefined {
  const given = Object.entries(expectIfGiven).filter(([key]) => Object.hasOwn(result, key));
  return [...Object.entries(expect), ...given]
    .map(([key, value]) => firstDifference(value, result[key], key))
    .find(Boolean);
}

/** What is wrong with an answer, if anything. The expectation holds no shorthand. */
export function wrongAnswer(expectation: Expectation, reply: Answered): string | undefined {
  const { error } = expectation.expect;
  if (reply.status === 'result')
    return error ? 'accepted what must be refused' : wrongResult(expectation, reply.result);
  if (!error) return 'refused what must be accepted';
  const { code, path, message } = reply.error;
  if (expectation.secrets?.some((secret) => `${code} ${path} ${message}`.includes(secret))) return 'printed a secret';
  return wrongError(error, reply.error);
}

/** As a report shows it. */
export function expectedOf({ expect, expectIfGiven }: Expectation): object {
  return { ...expect, ...expectIfGiven };
}
