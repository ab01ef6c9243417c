import { Bytes } from '../files/bytes.js';
import type { Files } from '../files/entry.js';
import { type Change, identityOf, type Value } from '../records/change.js';
import { pairBy } from '../records/pairing.js';
import { isTime, wordsOf } from '../records/words.js';
import { STATE } from '../stores/file-stores.js';
import { survivors } from './survival.js';

const KINDS = ['read', 'write', 'destructive'] as const;
export type Kind = (typeof KINDS)[number];

export function worstKind(...kinds: Kind[]): Kind {
  return KINDS.findLast((kind) => kinds.includes(kind)) ?? 'read';
}

/** From the worst: data is gone; something that was there is replaced or moved; something is added; housekeeping. */
export const WEIGHTS = ['lost', 'replaced', 'added', 'upkeep'] as const;
export type Weight = (typeof WEIGHTS)[number];

export interface Weighed {
  change: Change;
  weight: Weight;
  /** Where a removed record's data is now. */
  survives?: string;
}

const COUNTER = / (next|last|max|seq|sequence|serial|counter|count|num|total|rev|revision|version) |^ (next|last)id /;

/** Files that hold nothing of the user's, so that their going is no loss. */
const PASSING = /\.(lock|lck|pid|cache)$|(^|\/)(\.?cache|__pycache__)\//;

const isBlank = (value: Value | undefined): boolean =>
  (value ?? '') === '' || value === '[]' || value === '{}' || (value instanceof Bytes && value.size === 0);

/** An edit overwrites nothing if it fills a blank, renews a stamp, or counts what was added with it. */
function editWeight({ key, before, after, fields }: Change, adds: boolean): Weight {
  const weights = fields.map((field): Weight => {
    const [a, b, name] = [before[field], after[field], field === 'value' || field === 'text' ? (key ?? field) : field];
    if (isTime(name, a) && isTime(name, b) && /updat|modif|chang|touch|last|sav|mtime/i.test(name)) return 'upkeep';
    if (adds && Number(b) > Number(a) && COUNTER.test(wordsOf(name))) return 'upkeep';
    const appended =
      typeof a === 'string' &&
      typeof b === 'string' &&
      b.startsWith(a) &&
      /^\s|\s$/.test(b.slice(a.length - 1, a.length + 1));
    return isBlank(a) || appended ? 'added' : 'replaced';
  });
  return WEIGHTS.find((weight) => weights.includes(weight)) ?? 'upkeep';
}

/** The files whose whole content is now that of a removed file. What they held has gone, though the name has not. */
function movedOnto(changes: readonly Change[], files: Files): Map<Change, string> {
  const targets = new Map<string, string>();
  const removed = changes.filter(({ type, before }) => type === 'removed' && before.content instanceof Bytes);
  const arrived = new Set(
    changes.flatMap(({ type, after }) => (type === 'added' && after.content ? identityOf(after.content) : [])),
  );
  const contentAt = (store: string): Bytes | undefined => files.get(`${STATE}/${store}`)?.bytes;
  for (const { store, type, after } of removed.length > 0 ? changes : [])
    if (contentAt(store)?.size && !(type === 'added' && 'mode' in after))
      targets.set(identityOf(contentAt(store)), store);
  return new Map(
    removed.flatMap((change): [Change, string][] => {
      const content = identityOf(change.before.content);
      return targets.has(content) && !arrived.has(content) ? [[change, targets.get(content) as string]] : [];
    }),
  );
}

/** Git's reflog says that a branch only moved on, with the commit that it left still in its history. */
function isNewCommit({ store, before }: Change, changes: readonly Change[]): boolean {
  const entry = changes.find((other) => other.store === store.replace('git/refs/', 'git/logs/refs/'))?.after.text;
  return String(entry).startsWith(String(before.text).trim()) && /\tcommit( \(merge\))?: /.test(String(entry));
}

/** The rows that were written again as they were, but for their own id and stamps. */
function renumberedIn(changes: readonly Change[]): Set<Change> {
  const rows = (type: Change['type']): Change[] => changes.filter((one) => one.type === type && one.key !== undefined);
  const label = ({ store, table, before, after }: Change): string | undefined => {
    const all = Object.entries({ ...before, ...after });
    const data = all.filter(([name, value]) => name !== 'id' && !(isTime(name, value) && /creat|updat/i.test(name)));
    const numbered = data.length > 0 && all.some(([name]) => name === 'id');
    return numbered ? JSON.stringify([store, table, data.map(([name, value]) => name + identityOf(value))]) : undefined;
  };
  return new Set(pairBy(rows('removed'), rows('added'), label).flat());
}

/** Weighs each real change, the worst first. `files` is the state that they led to. */
export function weigh(changes: readonly Change[], files: Files): Weighed[] {
  const own = changes.filter(({ derived }) => !derived);
  const moves = movedOnto(own, files);
  const [homes, overwritten] = [new Map([...survivors(own, files), ...moves]), new Set(moves.values())];
  const renumbered = renumberedIn(own);
  const adds = own.some(({ type }) => type === 'added');
  const weightOf = (change: Change): Weight => {
    if (change.derived || (change.type === 'removed' && PASSING.test(change.store))) return 'upkeep';
    // VACUUM drops SQLite's own tables when they are empty.
    if (change.type === 'removed' && change.table === 'schema' && change.key?.startsWith('sqlite_')) return 'upkeep';
    if (renumbered.has(change)) return 'upkeep';
    if (change.type === 'added') return 'added';
    if (change.type === 'removed') return homes.has(change) ? 'replaced' : 'lost';
    if (overwritten.has(change.store)) return 'lost';
    return change.store.includes('git/refs/') && isNewCommit(change, changes) ? 'added' : editWeight(change, adds);
  };
  return changes
    .map((change) => ({ change, weight: weightOf(change), survives: homes.get(change) }))
    .sort((a, b) => WEIGHTS.indexOf(a.weight) - WEIGHTS.indexOf(b.weight));
}

export function kindOf(weighed: readonly Weighed[], sent: number): Kind {
  if (weighed.some(({ weight }) => weight === 'lost')) return 'destructive';
  return weighed.length + sent > 0 ? 'write' : 'read';
}
