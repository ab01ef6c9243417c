import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { restore } from '../../../../src/effects/files/restore.js';
import { inFolder } from '../../support/effects/folder.js';

/** The oracle: a plain walk that shares nothing with the code under test. */
function listing(folder, prefix = '') {
  const entries = fs.readdirSync(folder).flatMap((name) => {
    const [path, stats] = [join(folder, name), fs.lstatSync(join(folder, name))];
    if (stats.isSymbolicLink()) return [[prefix + name, `link ${fs.readlinkSync(path)}`]];
    if (stats.isFile()) return [[prefix + name, `file ${stats.mode} ${fs.readFileSync(path, 'hex')}`]];
    return [[prefix + name, `folder ${stats.mode}`], ...Object.entries(listing(path, `${prefix}${name}/`))];
  });
  return Object.fromEntries(entries);
}

const path = fc.array(fc.constantFrom('a', 'b', 'é c'), { minLength: 1, maxLength: 2 }).map((parts) => parts.join('/'));
const bytes = fc.oneof(
  fc.uint8Array({ maxLength: 6 }).map((data) => Buffer.from([255, ...data])),
  fc.array(fc.constantFrom('x', 'y', '\n', '\r\n', '1'), { maxLength: 6 }).map((parts) => Buffer.from(parts.join(''))),
  fc.nat(139_999).map((at) => Buffer.alloc(140_000).fill(1, at, at + 1)),
);
const EDITS = {
  write: (place, { data }) => fs.writeFileSync(place, data),
  append: (place, { data }) => fs.appendFileSync(place, data),
  // The same size and time, as a lazy snapshot would want them.
  forge(place) {
    const { atime, mtime } = fs.statSync(place);
    fs.writeFileSync(place, fs.readFileSync(place).reverse());
    fs.utimesSync(place, atime, mtime);
  },
  folder: (place) => fs.mkdirSync(place, { recursive: true }),
  remove: (place) => fs.rmSync(place, { recursive: true }),
  chmod: (place) => fs.chmodSync(place, fs.statSync(place).mode ^ 0o010),
  link: (place, { other }) => fs.symlinkSync(`${other}-nowhere`, place),
  move: (place, { other }) => fs.renameSync(place, other),
};
const edits = fc.array(fc.record({ name: fc.constantFrom(...Object.keys(EDITS)), path, other: path, data: bytes }), {
  size: 'medium',
  maxLength: 25,
});

function apply(state, { name, path, other, data }) {
  const place = join(state, path);
  try {
    if (!fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() || /remove|move/.test(name))
      EDITS[name](place, { data, other: join(state, other) });
  } catch {
    // An edit that the tree does not allow changes nothing, which must be seen too.
  }
}

test('any edit to a tree is seen at exactly the paths where it differs', async () => {
  const property = fc.asyncProperty(edits, (all) =>
    inFolder(async ({ state, changesOf }) => {
      for (const edit of all) {
        const before = listing(state);
        const changes = await changesOf(() => apply(state, edit));
        const after = listing(state);
        const differing = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
        expect(new Set(changes.map(({ store }) => store))).toEqual(new Set(differing));
      }
    }),
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a reset gives back exactly the seed', async () => {
  const property = fc.asyncProperty(edits, fc.array(edits, { minLength: 2, maxLength: 2 }), (planting, rounds) =>
    inFolder(async ({ state, tree }) => {
      for (const edit of planting) apply(state, edit);
      const [seed, wanted] = [await tree.look(), listing(state)];
      for (const round of rounds) {
        for (const edit of round) apply(state, edit);
        restore(tree, await tree.look(), seed);
        expect(listing(state)).toEqual(wanted);
      }
    }),
  );
  await fc.assert(property, { seed: 2, numRuns: 60 });
});

test('a link that leads out of the copy is neither read nor written through', () =>
  inFolder(({ state: outside, sh: there }) =>
    inFolder(async ({ tree, sh, trial }) => {
      there('echo theirs > note; echo theirs > other');
      sh(`mkdir docs; echo ours > docs/note; echo ours > file; echo ours > hard; ln -s '${outside}' out`);
      const seed = await tree.look();
      expect((await trial(() => there('echo new > new'))).kind).toBe('read');
      const theirs = listing(outside);
      sh(`rm -r docs file hard out; ln -s '${outside}' docs; ln -s '${outside}/note' file; ln '${outside}/other' hard`);
      restore(tree, await tree.look(), seed);
      expect(listing(outside)).toEqual(theirs);
      expect(sh('cat docs/note file hard')).toBe('ours\n'.repeat(3));
    }),
  ));

test('in a tree too large to walk at each look, an edit deep down is still seen', () =>
  inFolder(async ({ state, trial, sh }) => {
    sh('mkdir -p x/y/z; echo kept > x/y/z/small');
    for (let at = 0; at < 700; at++) fs.writeFileSync(join(state, `x/${at}`), 'longer than the small one');
    expect((await trial('true')).kind).toBe('read');
    expect((await trial('echo more >> x/y/z/small')).kind).toBe('write');
    expect((await trial('mkdir -p x/y/new/er; echo 1 > x/y/new/er/f')).changes).toHaveLength(3);
    expect((await trial('rm x/y/new/er/f')).kind).toBe('destructive');
  }));

test.each([
  ['a touch', 'touch a.txt', 'read'],
  ['the same bytes again', 'cp a.txt t; mv t a.txt', 'read'],
  ['JSON laid out anew', `echo '{ "b": 2, "a": 1 }' > s.json`, 'read'],
  ['a mode', 'chmod 700 a.txt', 'write'],
  ['an empty folder', 'mkdir empty', 'write'],
  ['a byte of a blob', String.raw`printf '\0\2' > blob`, 'write'],
  ['an edited line', String.raw`printf 'one\n2\n' > a.txt`, 'write'],
  ['a move to a trash', 'mkdir trash; mv a.txt trash/1', 'write'],
  ['a packed copy', 'gzip a.txt', 'write'],
  ['a lock let go', 'rm a.lock', 'write'],
  ['a removed line', 'echo one > a.txt', 'destructive'],
  ['an emptied file', ': > a.txt', 'destructive'],
  ['a removed file', 'rm blob', 'destructive'],
  ['a move onto another file', 'mv blob a.txt', 'destructive'],
])('%s has its kind', (_, script, kind) =>
  inFolder(async ({ sh, trial }) => {
    sh(String.raw`printf 'one\ntwo\n' > a.txt; printf '\0\1' > blob; echo '{"a":1,"b":2}' > s.json; echo 7 > a.lock`);
    expect((await trial(script)).kind).toBe(kind);
  }),
);
