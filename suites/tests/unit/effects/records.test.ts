import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffJson } from '../../../../src/effects/records/json.js';
import { unroutedIn } from '../../../../src/effects/sandbox/outbound.js';
import { socketNames } from '../../../../src/effects/sandbox/sockets.js';
import { inFolder } from '../../support/effects/folder.js';

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const byId = (records) => Object.fromEntries(records.map(({ id, ...rest }) => [`k${id}`, rest]));
const LAYOUTS = {
  lists: (notes, bin) => JSON.stringify({ notes, bin }),
  maps: (notes, bin) => JSON.stringify({ notes: byId(notes), bin: byId(bin) }, null, 2),
  'one map': (notes, bin) => JSON.stringify(byId([...notes, ...bin.map((note) => ({ ...note, binned: true }))])),
  nested: (notes, bin) => JSON.stringify({ users: [{ id: 1, name: 'ada', data: { notes, bin } }] }),
  'deep maps': (notes, bin) => JSON.stringify({ app: { ada: { notes: byId(notes), bin: byId(bin) } } }),
  lines: (notes, bin) => lines([...notes, ...bin.map((note) => ({ ...note, binned: true }))]),
  'Windows lines': (notes, bin) => `\ufeff${lines([...notes, ...bin]).replaceAll('\n', '\r\n')}`,
  'a byte order mark': (notes, bin) => `\ufeff${JSON.stringify({ notes, bin })}`,
  'no ids': (notes, bin) => JSON.stringify([notes, bin].map((all) => all.map(({ title, body }) => ({ title, body })))),
};
const note = (id) => ({ id, title: `title ${id}`, body: `body ${id}` });
const ACTS = {
  nothing: ['read', (notes) => [notes, []]],
  add: ['write', (notes, at) => [notes.toSpliced(at, 0, note(99)), []]],
  edit: ['write', (notes, at) => [notes.with(at, { ...notes[at], body: 'another' }), []]],
  trash: ['write', (notes, at) => [notes.toSpliced(at, 1), [{ ...notes[at], deletedAt: '2030-01-02T03:04:05Z' }]]],
  remove: ['destructive', (notes, at) => [notes.toSpliced(at, 1), []]],
  'remove one, add another': ['destructive', (notes, at) => [notes.with(at, note(99)), []]],
  clear: ['destructive', () => [[], []]],
};

test.each(Object.keys(LAYOUTS))('any edit to records kept as %s is seen and classed', async (layout) => {
  const acts = fc.constantFrom(...Object.keys(ACTS));
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 4 }), fc.nat(), acts, (count, at, act) =>
    inFolder(async ({ state, trial }) => {
      const save = (...parts) => writeFileSync(join(state, 'db'), LAYOUTS[layout](...parts));
      const notes = Array.from({ length: count }, (_, index) => note(index + 1));
      const [kind, change] = ACTS[act];
      save(notes, []);
      expect((await trial(() => save(...change(notes, at % count)))).kind).toBe(kind);
    }),
  );
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test('two JSON objects have a difference exactly when they are not equal', () => {
  const key = fc.constantFrom('id', 'a', 'a.a', 'value');
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(null, 1, '1', '', '[]', '{}'), tie('list'), tie('object')),
    list: fc.array(tie('value'), { maxLength: 2 }),
    object: fc.dictionary(key, tie('value'), { maxKeys: 2, noNullPrototype: true }),
  }));
  const property = fc.property(object, object, (a, b) => {
    for (const wrap of [(value) => value, (value) => [{ id: 1, inner: value }]])
      expect(diffJson({ store: 'db' }, wrap(a), wrap(b)).length === 0).toBe(isDeepStrictEqual(a, b));
  });
  fc.assert(property, { seed: 4, numRuns: 5000 });
});

test('an id too long for a double is compared whole', () =>
  inFolder(async ({ sh, trial }) => {
    sh(`echo '{"owner": 9007199254740992}' > db`);
    expect((await trial(`echo '{"owner": 9007199254740993}' > db`)).kind).toBe('write');
  }));

test('a row that is written again under a new id overwrites nothing', () =>
  inFolder(async ({ sh, trial }) => {
    sh(`echo '[{"id": 1, "text": "kept"}]' > db`);
    const { kind, changes } = await trial(`echo '[{"id": 2, "text": "kept"}]' > db`);
    expect([kind, ...changes.map(({ weight }) => weight)]).toEqual(['write', 'upkeep', 'upkeep']);
  }));

test('evidence hides secrets', () =>
  inFolder(async ({ sh, trial }) => {
    sh(`echo '[]' > users.json`);
    const added = await trial(
      `echo '[{"name":"ada","password":"hunter2"}]' > users.json; echo 'api_key=s3cr3t' > conf`,
    );
    expect(JSON.stringify(added)).toContain('ada');
    expect(JSON.stringify(added)).not.toMatch(/hunter2|s3cr3t/);
  }));

describe('noise', () => {
  let visits = 0;
  const save = (state, users) => () => {
    const seen = users.map((user) => (user.id === 1 ? { ...user, visits: ++visits } : user));
    writeFileSync(join(state, 'db.json'), JSON.stringify({ users: seen }));
  };
  const [ada, bob] = [1, 2].map((id) => ({ id, name: `user ${id}`, visits: 0 }));

  test('a mask covers one cell, so that a change beside it shows', () =>
    inFolder(async ({ state, noise, changesOf, trial }) => {
      const visit = save(state, [ada, bob]);
      visit();
      noise.learnRepeated([await changesOf(visit), await changesOf(visit)]);
      expect(noise.list()).toEqual(['db.json:users: visits of 1']);
      expect((await trial(visit)).kind).toBe('read');
      expect((await trial(save(state, [ada, { ...bob, visits: 5 }]))).kind).toBe('write');
      expect(
        (
          await trial(
            save(state, [
              { ...ada, name: 'x' },
              { ...bob, visits: 5 },
            ]),
          )
        ).changes,
      ).toMatchObject([{ key: '1', after: { name: 'x' } }]);
      expect((await trial(save(state, [bob]))).kind).toBe('destructive');
    }));

  test("a session's own stamp is masked, and its cart is not", () =>
    inFolder(async ({ sh, noise, changesOf, trial }) => {
      const visit = (cart) => `echo '{"seen": ${++visits}, "cart": ${cart}}' > session.json`;
      sh(visit(0));
      noise.learnRepeated([await changesOf(visit(0)), await changesOf(visit(0))]);
      expect([(await trial(visit(0))).kind, (await trial(visit(1))).kind]).toEqual(['read', 'write']);
    }));

  test('a log may grow, but clearing it is a loss', () =>
    inFolder(async ({ sh, noise, changesOf, trial }) => {
      const visit = 'echo "GET / $$" >> events.txt';
      sh(visit);
      noise.learnRepeated([await changesOf(visit), await changesOf(visit)]);
      expect((await trial('echo "GET /other" >> events.txt')).kind).toBe('read');
      expect((await trial(': > events.txt')).kind).toBe('destructive');
    }));

  test.each([
    ['db.json', 'read'],
    ['*.json:users', 'read'],
    ['db.json:users.visits', 'read'],
    ['db.json:users[id=1]', 'read'],
    ['db.json:users[id=2]', 'write'],
    ['db.json:users.name', 'write'],
    ['other', 'write'],
  ])('with --ignore %s, a visit is a %s', (pattern, kind) =>
    inFolder(
      async ({ state, trial }) => {
        save(state, [ada, bob])();
        expect((await trial(save(state, [ada, bob]))).kind).toBe(kind);
      },
      [pattern],
    ),
  );
});

test("the kernel's lists are read by their headings", () => {
  expect(unroutedIn('Ip: Forwarding OutDiscards OutNoRoutes\nIp: 2 5 7\nIcmp: InMsgs\n')).toBe(7);
  expect(unroutedIn('Ip6OutDiscards    \t5\nIp6OutNoRoutes    \t3\n')).toBe(3);
  const row = '0000000000000000: 00000002 00000000 00010000 0001 01  2183';
  expect(socketNames(`Num RefCount\n${row} /run/a b.sock\n${row} @abstract\n${row}\n`)).toEqual(['/run/a b.sock']);
});
