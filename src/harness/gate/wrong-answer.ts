import { createHash } from 'node:crypto';
import { isObject } from '../../hardwire/format/values.js';

const MAX_NAME_UNITS = 300;
const DAY_MS = 86_400_000;
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)?/g;

/** What differs between two runs that went wrong in the same way. */
const INCIDENTAL = [
  // An error's own message.
  /(?<=got [A-Z_]+) \(.*\)(?=, expected )/gs,
  TIME,
  /(?<![\w.])\/[^\s"']*\/[^\s"']*/g,
  /\b[0-9a-f]{8,}(?:-[0-9a-f]{4,})*\b/gi,
  // Refs, session names, durations, ports and process ids.
  /\b[a-z]\d+\b|\d+\.\d+|\d{4,}|(?<=_ms"?:? ?(?:is )?)\d+/g,
];

/** A message about a failure, as a name that a baseline can list. */
export function problemName(message: string): string {
  return INCIDENTAL.reduce((text, pattern) => text.replace(pattern, '#'), message).slice(0, MAX_NAME_UNITS);
}

function sortedJson(answer: unknown): string {
  try {
    return JSON.stringify(answer ?? null, (key, value) => {
      if (key === 'error' && value?.code !== undefined) return [value.code, value.path ?? ''];
      return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
    });
  } catch {
    return 'nested too deeply';
  }
}

/** A short digest of a JSON answer. The wording of errors is left out, and so is whatever follows from the clock. */
export function answerDigest(answer: unknown): string {
  const text = sortedJson(answer);
  const timeless = text.replace(TIME, (time) => (Math.abs(Date.parse(time) - Date.now()) < DAY_MS ? '' : time));
  const steady = timeless === text ? text : timeless.replace(/[0-9a-f]{64}/g, '');
  return createHash('sha256').update(steady).digest('hex').slice(0, 12);
}
