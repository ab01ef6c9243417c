// What the name or the look of a value says about it.
import type { Value } from './change.js';

/** `updatedAt`, `updated-at` and `UPDATED_AT` all become ` updated at `. */
export function wordsOf(name: string): string {
  const words = name.replace(/(?<=[a-z0-9])(?=[A-Z])/g, ' ').replace(/[^A-Za-z0-9]+/g, ' ');
  return ` ${words.toLowerCase().trim()} `;
}

export const isIdName = (name: string): boolean => / (id|uid|uuid|guid|oid|pk|rowid) $/.test(wordsOf(name));

export const isSecretName = (name: string): boolean =>
  /pass(word|wd|phrase|code)|secret|token|credential|cookie|csrf|nonce| (pass|pwd?|pin|otp|totp|salt|rands|hash|sid|jwt|auth|authorization|cvv|cvc|card number|apikey|(api|private|access|session|signing|activation|license|encryption) key|session (id|data)|(recovery|backup) codes?) /.test(
    wordsOf(name),
  );

/** A moment written as ISO 8601, or as seconds or milliseconds since 1970 under a name that says so. */
export function isTime(name: string, value: Value | undefined): boolean {
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*( ?(Z|UTC|[+-][\d:]+))?$/.test(value))
    return true;
  const named = /time|date| (at|on|ts|unix|when|created|modified|seen|deleted|trashed|expires?) /.test(wordsOf(name));
  return named && /^\d{10}(\d{3})?(\.\d+)?$/.test(String(value));
}

/** A text with its random tokens as `*` and its numbers as `#`, so that two of one sort are equal. */
export function shapeOf(text: string): string {
  const random = (run: string): boolean => /\d[A-Za-z]+\d|[a-z][A-Z]+[a-z]+[A-Z]|^[A-Za-z\d]{20,}$/.test(run);
  return text
    .replace(/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '*')
    .replace(/[A-Za-z\d]{8,}/g, (run) => (random(run) || /^(?=.*\d)(?=.*[a-f])[\da-f]+$/.test(run) ? '*' : run))
    .replace(/\d+(\.\d+)?/g, '#');
}
