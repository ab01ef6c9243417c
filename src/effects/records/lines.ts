import { type Change, changeOf, type Place } from './change.js';
import { pairBy } from './pairing.js';
import { shapeOf } from './words.js';

export const LINES = 'lines';

/** Compares two texts line by line. Lines that only come are added, and lines that only go are removed. */
export function diffLines(place: Place, before: string, after: string): Change[] {
  if (before === after) return [];
  const within = { ...place, table: LINES };
  const [gone, come] = [before, after].map((text): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []) as [
    string[],
    string[],
  ];
  const bare = (line: string): string => line.replace(/\n$/, '');
  pairBy(gone, come, bare);
  if (gone.length + come.length === 0) return changeOf(within, undefined, { order: 'as it was' }, { order: 'changed' });
  const sort = (line: string): string => shapeOf(bare(line).slice(0, 200));
  const edits = pairBy(gone, come, sort).flatMap(([a, b]) => changeOf(within, sort(a), { text: a }, { text: b }));
  // Blank lines take the place of nothing.
  const emptied = gone.join('').trim() !== '' && come.join('').trim() === '';
  const [old, now] = [gone, emptied ? [] : come].map((lines) =>
    lines.length > 0 ? { text: lines.join('') } : undefined,
  );
  return [...edits, ...changeOf(within, old && now && sort(old.text), old, now)];
}
