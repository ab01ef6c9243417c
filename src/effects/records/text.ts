import type { Change } from './change.js';
import { diffJson, parseDocument } from './json.js';
import { diffLines } from './lines.js';

/** Compares what a query printed, as JSON or as lines. It may list the same records in another order. */
export function diffText(store: string, before: string, after: string): Change[] {
  if (before === after) return [];
  const [a, b] = [parseDocument(before), parseDocument(after)];
  const changes = a && b ? diffJson({ store }, a, b) : diffLines({ store }, before, after);
  return changes.filter(({ after: { order } }) => order !== 'changed');
}
