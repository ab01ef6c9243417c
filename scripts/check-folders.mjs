// Fails if folders of src/ import each other, at any depth. Biome sees cycles only between files.
// Inside each folder, every subfolder is one party and the folder's own files are another.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.[^'"]*)['"]/g;
const root = process.argv[2] ?? join(import.meta.dirname, '..', 'src');

/** The two parties that an import joins, in the deepest folder that holds both files. */
function parties(from, to) {
  const [a, b] = [from, to].map((file) => file.split('/').slice(0, -1));
  let depth = 0;
  while (depth < a.length && a[depth] === b[depth]) depth++;
  return [a, b].map((folders) => join(...folders.slice(0, depth + 1), depth < folders.length ? '/' : '*'));
}

const imports = new Map();
for (const file of readdirSync(root, { recursive: true }).filter((name) => /\.c?ts$/.test(name))) {
  for (const [, specifier] of readFileSync(join(root, file), 'utf8').matchAll(IMPORT)) {
    const [from, to] = parties(file, join(dirname(file), specifier));
    if (from !== to) imports.set(from, (imports.get(from) ?? new Map()).set(to, `${file} imports ${specifier}`));
  }
}

const finished = new Set();
function visit(party, trail) {
  if (trail.includes(party)) {
    const ring = [...trail.slice(trail.indexOf(party)), party];
    console.error(`Folders import each other: ${ring.join(' -> ')}`);
    for (const [index, to] of ring.slice(1).entries()) console.error(`  ${imports.get(ring[index]).get(to)}`);
    process.exitCode = 1;
  } else if (!finished.has(party)) {
    for (const next of imports.get(party)?.keys() ?? []) visit(next, [...trail, party]);
    finished.add(party);
  }
}
for (const party of imports.keys()) visit(party, []);
