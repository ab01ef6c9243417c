import { describe, expect, test } from 'vitest';
import * as format from '../../../../dist/hardwire/format/index.js';
import { runBatch } from '../../../../dist/harness/conform/hardwire/batch.js';
import { expandExpected, isHuge } from '../../../../dist/harness/conform/hardwire/expand.js';
import { wrongAnswer } from '../../../../dist/harness/conform/hardwire/expectation.js';
import { judge } from '../../../../dist/harness/conform/hardwire/judge/index.js';
import { parseReplay } from '../../../../dist/harness/conform/hardwire/property.js';
import { hardwireSuite } from '../../../../dist/harness/conform/hardwire/suite.js';
import { readVectors } from '../../../../dist/harness/conform/hardwire/vectors.js';
import { selectCases } from '../../../../dist/harness/conform/index.js';
import { libraryAdapter } from '../../mutation/library-adapter.mjs';

const sound = { ...format };
const suite = await hardwireSuite();
const vectors = (await readVectors()).filter(({ input }) => !isHuge(input)).map(expandExpected);
const adapterWith = (exports) => libraryAdapter({ ...sound, ...exports });

describe('the judge', () => {
  const ruled = vectors.map((vector) => ({ vector, ruling: judge(vector) })).filter(({ ruling }) => ruling);

  test('agrees with each written and recorded case that it rules on, quirks included, and rules on most', () => {
    const replyOf = ({ expect: { error, ...result }, expectIfGiven }) =>
      error
        ? { status: 'error', error: { code: [error.code].flat()[0], path: error.path } }
        : { status: 'result', result: { ...result, ...expectIfGiven } };
    const disputed = ruled.filter(({ vector, ruling }) =>
      vector.expect.error ? wrongAnswer(ruling, replyOf(vector)) : wrongAnswer(vector, replyOf(ruling)),
    );
    expect(disputed.map(({ vector }) => vector.id)).toEqual([]);
    expect(ruled.length).toBeGreaterThan(0.9 * vectors.length);
  });

  test('rules on no quirk, nor on which of several faults is reported', () => {
    const open = ({ superseded, requirement }) =>
      superseded || /^(PANEL-12|PORT-15|ORIGIN-6|TRACE-10)$/.test(requirement);
    expect(vectors.filter(open).length).toBeGreaterThan(30);
    const exact = ruled.filter(({ vector, ruling }) => open(vector) && !ruling.expect.error?.mentions);
    expect(exact.map(({ vector }) => vector.id)).toEqual([]);
  });
});

/** One export, which edits a copy of its input before it does its work. */
const lenient = (name, edit) => ({
  [name](input) {
    const copy = structuredClone(input);
    try {
      edit(copy);
    } catch {
      // The input is not of the shape that this fault is about.
    }
    return sound[name](copy);
  },
});
const inPorts = (name, edit) => lenient(name, ({ ports }) => ports.forEach(edit));
const neverRefusing = (name) => ({
  [name](panel) {
    try {
      return sound[name](panel);
    } catch {
      return panel;
    }
  },
});
const byPrefix = lenient('buildTrace', (call) => {
  const { ports } = call.panel;
  if (call.port && !ports.some(({ id }) => id === call.port))
    call.port = ports.find(({ id }) => id.startsWith(call.port)).id;
});
const reserving = (pattern) => ({
  validateParams(port, params) {
    const key = Object.keys(params ?? {}).find((name) => pattern.test(name));
    if (key) throw new sound.HardwireError('hardwire_params_invalid', `.${key}`);
    return sound.validateParams(port, params);
  },
});

test.each([
  ['never refuses in normalizePanel', 'probe-title-normalize', neverRefusing('normalizePanel')],
  ['never refuses in auditPanel', 'probe-written-port-8-audit', neverRefusing('auditPanel')],
  ['reserves every __name__', 'probe-args-reserved-validate', reserving(/^__(?!proto__).+__$/)],
  ['reserves inherited names', 'probe-args-reserved-validate', reserving(/^isPrototypeOf$/)],
  ['finds a port by a prefix', 'probe-call-port-build', byPrefix],
  [
    'drops an empty result digest',
    'probe-call-result-digest-build',
    lenient('buildTrace', ({ outcome }) => outcome.resultDigest === '' && delete outcome.resultDigest),
  ],
  [
    'cuts the id of a call to 64 units',
    'probe-lone-port-build',
    lenient('buildTrace', (call) => Object.assign(call, { port: call.port.slice(0, 64) })),
  ],
  [
    'counts code points when it compiles',
    'probe-title-compile',
    lenient('compilePanel', (panel) => /^a?🚢{60}$/u.test(panel.title) && delete panel.title),
  ],
  [
    'has no limit on the enum of a result',
    'probe-enum-places',
    inPorts('normalizePanel', ({ expects }) => expects.enum.splice(64)),
  ],
  [
    'drops the empty endpoint of a payment',
    'probe-endpoint-kinds',
    inPorts('normalizePanel', (port) => port.kind === 'payment' && port.endpoint === '' && delete port.endpoint),
  ],
])('level required fails an implementation that %s', async (_fault, filter, exports) => {
  const [{ run }] = selectCases(suite, { filter });
  expect(await run(adapterWith({}))).toEqual({ status: 'pass' });
  const outcome = await run(adapterWith(exports));
  expect(outcome.status).toBe('fail');
  expect(JSON.stringify(outcome.actual)).not.toContain('uncoded_exception');
});

test('a differential case finds a fault by itself, and replays the input', async () => {
  const caseOf = ({ cases }) => cases.find(({ id }) => id === 'differential-audit');
  const faulty = adapterWith(neverRefusing('auditPanel'));
  const failure = await caseOf(suite).run(faulty);
  expect(failure).toMatchObject({ status: 'fail', detail: expect.stringMatching(/must be refused, by [A-Z]+-\d+/) });

  const again = caseOf(await hardwireSuite({ ...parseReplay(failure.replay), runs: 25 }));
  expect(await again.run(faulty)).toEqual(failure);
  expect((await again.run(adapterWith({}))).status).toBe('pass');
});

test('profile library fails a validator that keeps a port as it first saw it', async () => {
  const seen = new WeakMap();
  const validateParams = (port, params) => {
    if (port?.id && !seen.has(port)) seen.set(port, structuredClone(port));
    return sound.validateParams(seen.get(port) ?? port, params);
  };
  const [{ run }] = selectCases(suite, { level: 'portproof', filter: 'LIB-7' });
  expect(await run(adapterWith({}))).toEqual({ status: 'pass' });
  expect((await run(adapterWith({ validateParams }))).status).toBe('fail');
});

test.each([
  [['right', 'right'], 'pass'],
  [['right', 'unsupported'], 'unsupported'],
  [['unsupported', 'wrong', 'right'], 'fail'],
  [['right', 'crash'], 'crash'],
])('a case whose requests are answered %j is a %s', async (answers, status) => {
  const trials = answers.map((op) => ({
    op,
    input: {},
    expected: {},
    faultIn: () => (op === 'wrong' ? op : undefined),
  }));
  const call = async (op) => (['right', 'wrong'].includes(op) ? { status: 'result', result: {} } : { status: op });
  expect((await runBatch(trials, { call })).status).toBe(status);
});
