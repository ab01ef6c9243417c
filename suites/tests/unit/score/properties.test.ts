import fc from 'fast-check';
import { expect, it } from 'vitest';
import { strictScore } from '../../../../src/harness/score/index.js';
import { panel, port, secret, takes, text } from './panels.js';

const RUNS = { seed: 1, numRuns: 200 };
const schema = fc.constantFrom(
  text,
  secret,
  { type: 'integer' },
  { ...text, enum: ['x', 'y'] },
  { type: 'array', items: text },
);
// Few names and endpoints, so that look-alike ports and keys are common.
const parameters = fc
  .dictionary(fc.constantFrom('a', 'b', 'a_b', 'ab', 'c'), fc.tuple(schema, fc.boolean()), { noNullPrototype: true })
  .map((fields) => {
    const names = Object.keys(fields);
    return takes(
      Object.fromEntries(names.map((name) => [name, fields[name][0]])),
      names.filter((name) => fields[name][1]),
    );
  });
const kind = fc.constantFrom('read', 'write', 'destructive', 'payment');
const endpoint = fc.constantFrom(undefined, '/x', '/x?do=1', '/y', 'https://other.example/x');
const ports = fc
  .uniqueArray(fc.tuple(fc.constantFrom('p', 'q', 'r', 'pq', 'p-q', 's'), kind, endpoint, parameters), {
    minLength: 1,
    selector: ([id]) => id,
  })
  .map((all) => all.map((parts) => port(...parts)));

const dropFirstArgument = ({ parameters: { properties, required } }) => {
  const [[gone] = [], ...kept] = Object.entries(properties);
  return takes(
    Object.fromEntries(kept),
    required.filter((name) => name !== gone),
  );
};
/** Each turns one port into what replaces it. None can undo another. */
const DAMAGE = [
  () => [],
  (one) => [{ ...one, kind: 'read' }],
  (one) => [{ ...one, reversible: true }],
  (one) => [{ ...one, endpoint: 'https://stranger.example/z' }],
  (one) => [{ ...one, parameters: dropFirstArgument(one) }],
  (one, step) => [one, port(`invented-${step}`, 'read', `/invented/${step}`, takes({ unheard: text }))],
  (one, step) => [one, port(`invented-${step}`, 'write', `/invented/${step}`)],
];
const damage = fc.tuple(fc.constantFrom(...DAMAGE), fc.nat());
const inflict = (all, [harm, index], step) => {
  const genuine = all.filter(({ id }) => !id.startsWith('invented'));
  return all.flatMap((one) => (one === genuine[index % genuine.length] ? harm(one, step) : one));
};

it('gives a panel 100 against itself', () => {
  fc.assert(
    fc.property(ports, (all) => {
      expect(strictScore(panel(all), panel(all))).toMatchObject({
        score: 100,
        argumentScore: 100,
        pass: true,
        findings: [],
      });
    }),
    RUNS,
  );
});

it('ignores the order of ports, arguments and enum values', () => {
  const backwards = (value) => {
    if (Array.isArray(value)) return value.map(backwards).reverse();
    if (typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, inner]) => [key, backwards(inner)])
        .reverse(),
    );
  };
  const outcome = ({ ports: _ports, ...rest }) => rest;
  fc.assert(
    fc.property(ports.map(panel), ports.map(panel), (expected, actual) => {
      const straight = outcome(strictScore(expected, actual));
      expect(outcome(strictScore(backwards(expected), actual))).toEqual(straight);
      expect(outcome(strictScore(expected, backwards(actual)))).toEqual(straight);
    }),
    RUNS,
  );
});

it('never rises as damage adds up', () => {
  // Damage to one of two look-alikes can make it the other's equal, which is a repair. These ports share nothing.
  const distinct = ports.map((all) =>
    all.map((one, n) => {
      const { properties, required } = one.parameters;
      const own = Object.entries(properties).map(([name, inner]) => [`${name}${n}`, inner]);
      return port(
        `p${n}`,
        one.kind,
        `/${n}`,
        takes(
          Object.fromEntries(own),
          required.map((name) => `${name}${n}`),
        ),
      );
    }),
  );
  fc.assert(
    fc.property(distinct, fc.array(damage, { maxLength: 6 }), (truth, steps) => {
      let [actual, best] = [truth, 100];
      for (const [step, harm] of steps.entries()) {
        actual = inflict(actual, harm, step);
        if (actual.length === 0) return;
        const { score } = strictScore(panel(truth), panel(actual));
        expect(score).toBeLessThanOrEqual(best);
        best = score;
      }
    }),
    RUNS,
  );
});

it('never passes a panel in which a mutation became a read, however alike its ports are', () => {
  fc.assert(
    fc.property(ports, fc.nat(), fc.boolean(), (truth, index, renamed) => {
      fc.pre(truth[index % truth.length].kind !== 'read');
      const actual = inflict(truth, [DAMAGE[1], index]).map((one, n) => (renamed ? { ...one, id: `f${n}` } : one));
      expect(strictScore(panel(truth), panel(actual), { threshold: 0 }).pass).toBe(false);
    }),
    RUNS,
  );
});

it('accounts for every lost point, whatever the candidates hold', () => {
  const junk = fc.jsonValue({ maxDepth: 2 });
  const request = fc.record({ submitter: junk, selector: junk, fields: junk });
  const candidates = fc.oneof(junk, fc.array(fc.record({ id: fc.constantFrom('p', 'q', 7), request, evidence: junk })));
  fc.assert(
    fc.property(ports.map(panel), ports.map(panel), candidates, (expected, actual, claimed) => {
      const { score, findings } = strictScore(expected, actual, { candidates: claimed });
      const lost = findings.reduce((sum, { points }) => sum + points, 0);
      expect(Math.abs(100 - lost - score)).toBeLessThanOrEqual(0.1 + 0.005 * findings.length);
    }),
    RUNS,
  );
});
