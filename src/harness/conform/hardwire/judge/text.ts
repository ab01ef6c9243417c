import { createHash } from 'node:crypto';
import { isMembers } from './findings.js';

/** CANON-1 to CANON-5, which leave numbers and strings to ECMAScript. */
export function canonicalText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText).join(',')}]`;
  if (!isMembers(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalText(value[key])}`);
  return `{${members.join(',')}}`;
}

/** NORM-6. */
export function digestOf(value: unknown): string {
  return `sha256:${createHash('sha256').update(canonicalText(value), 'utf8').digest('hex')}`;
}

/** Infinite for what is too deep, or has no canonical form. */
function countValues(value: unknown, depth: number): number {
  if (depth > 32 || (typeof value === 'number' && !Number.isFinite(value))) return Number.POSITIVE_INFINITY;
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce<number>((sum, member) => sum + countValues(member, depth + 1), 1);
}

/** CANON-8. What becomes of a larger value depends on the level. */
export function isWithinLimits(value: unknown): boolean {
  return countValues(value, 0) <= 10_000 && Buffer.byteLength(JSON.stringify(value) ?? '') <= 65_536;
}
