import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fill, mismatch } from '../../../../src/harness/station/pattern.js';
import { judge } from '../../../../src/harness/station/reply.js';
import { anchored } from '../../../../src/harness/station/shell.js';
import { quote } from '../../../../src/platform/shell-word.js';

describe('patterns', () => {
  test.each([
    [{ a: 1 }, { a: 1, b: 2 }, { a: '1' }],
    [{ a: null }, { a: null }, {}],
    [{}, {}, null],
    [[], [], [1]],
    [[{ a: 1 }], [{ a: 1 }], { 0: { a: 1 } }],
    [{ $regex: '^a' }, 'ab', ['a']],
    [{ $includes: '.' }, 'a.b', 'ab'],
    [{ $min: 1, $max: 2 }, 2, '2'],
    [{ $length: 0 }, '', undefined],
    [{ $not: 1 }, 2, 1],
    [{ $anyOf: [1, null] }, null, undefined],
    [{ $every: 1 }, [1, 1], [1, 2]],
    [{ $none: 1 }, [2], undefined],
    [{ $once: 1 }, [1, 2], [1, 1]],
    [{ $contains: [1, 2] }, [2, 3, 1], [1]],
    [{ $startsWith: [1, 2] }, [1, 2, 3], [1]],
    [{ a: { $present: false } }, {}, { a: null }],
  ])('%j takes %j and refuses %j', (pattern, good, bad) => {
    expect(mismatch(pattern, good)).toBeUndefined();
    expect(mismatch(pattern, bad)).toBeDefined();
  });

  test('a mismatch names its place', () => {
    expect(mismatch({ data: [{ ref: 'e1' }] }, { data: [{}] }, 'reply')).toBe(
      'reply.data.0.ref is absent, expected "e1"',
    );
  });

  test('variables fill values and keys, and keep their type', () => {
    const variables = new Map<string, unknown>([['n', 3]]);
    expect(fill({ '<<n>>.png': ['<<n>>', 'e<<n>>'] }, variables)).toEqual({ '3.png': [3, 'e3'] });
    expect(() => fill('<<typo>>', variables)).toThrow('<<typo>>');
  });
});

describe('replies', () => {
  const meta = { backend: 'b', duration_ms: 1, timestamp: '', frontmost_app: null, frontmost_window: null };
  const ok = { ok: true, command: 'session.end', session_id: null, data: { ended: 's1' }, error: null, meta };
  const error = {
    code: 'TIMEOUT',
    message: '',
    retryable: true,
    details: {},
    suggested_next_action: null,
    doctor_hint: null,
  };
  const failed = { ...ok, ok: false, data: null, error, meta: {} };
  const judged = (reply: unknown, exit: number, ending = 'any') => {
    const stdout = typeof reply === 'string' ? reply : `${JSON.stringify(reply)}\n`;
    return judge({ run: ['--session', 's1', 'session', 'end'], expect: ending }, { exit, stdout, stderr: '' });
  };

  test('a success, and an error made by the client, are envelopes', () => {
    expect(judged(ok, 0, 'ok').envelope).toEqual(ok);
    expect(judged(failed, 1, 'TIMEOUT').envelope).toEqual(failed);
  });

  test.each([
    ['another command', { ...ok, command: 'session.get' }, 0, /reply\.command/],
    ['missing data', { ...ok, data: {} }, 0, /mac-data.*ended/],
    ['an error beside ok', { ...ok, error }, 0, /error must be null/],
    ['no error on a failure', { ...failed, error: null }, 1, /error must be object/],
    ['data on a failure', { ...failed, data: {} }, 1, /data must be null/],
    ['an unknown code', { ...failed, error: { ...error, code: 'OOPS', retryable: false } }, 1, /code/],
    ['empty meta on a success', { ...ok, meta: {} }, 0, /meta/],
    ['a local time', { ...ok, meta: { ...meta, timestamp: '2025-01-01T00:00:00+01:00' } }, 0, /timestamp/],
    ['the wrong exit status', failed, 2, /exit status is 2/],
    ['several lines', JSON.stringify(ok, null, 1), 0, /one line/],
    ['a log line first', `starting\n${JSON.stringify(ok)}`, 0, /no JSON/],
  ])('%s is refused', (_name, reply, exit, reason) => {
    expect(() => judged(reply, exit)).toThrow(reason);
  });

  test('an error for the wrong reason is refused', () => {
    expect(() => judged(failed, 1, 'SESSION_NOT_FOUND')).toThrow('got TIMEOUT');
  });
});

test("only the words of a command that name the caller's files become absolute", () => {
  expect(anchored(`node "./package.json" src -m a.b ~/.`)).toBe(
    `node ${quote(resolve('package.json'))} src -m a.b ${quote(homedir())}`,
  );
});
