import { Bytes } from '../files/bytes.js';
import type { Change, Fields, Value } from '../records/change.js';
import { isSecretName, shapeOf, wordsOf } from '../records/words.js';
import { textOf } from '../stores/file-stores.js';
import type { Weighed, Weight } from './kinds.js';

export const HIDDEN = '[secret]';
const [LONGEST, MOST_FIELDS] = [200, 16];

export type Shown = Record<string, string | number | boolean | null>;

/** One changed record, fit for a report. Of an edit, only the fields that changed are shown. */
export interface Evidence {
  /** A path under `$STATE`, a database or `dump`. */
  store: string;
  table?: string;
  key?: string;
  type: Change['type'];
  weight: Weight;
  before?: Shown;
  after?: Shown;
  /** Where a removed record's data is now. */
  survives?: string;
}

/** Makes a text safe to show. */
export type Redact = (text: string) => string;

/** Hides the given secrets, however they are escaped, and what is set or written like one. Paths get their names. */
export function redactor(secrets: readonly string[], paths: Record<string, string> = {}): Redact {
  const spellings = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    new URLSearchParams({ _: secret }).toString().slice(2),
    JSON.stringify(secret).slice(1, -1),
  ]);
  const hidden = [...new Set(spellings)].filter(Boolean).sort((a, b) => b.length - a.length);
  const setting =
    /([\w.-]{2,40})(\\?["']?(?:[ \t]{0,8}(?:=>|[:=])[ \t]{0,8}|;s:\d+:|\|s:\d+:))(?=(\\?"[^"\n]*"?|'[^'\n]*'?|[^\n&,;}]+))/g;
  return (text) => {
    let safe = Object.entries(paths).reduce((rest, [name, path]) => rest.replaceAll(path, name), text);
    safe = safe
      .split(HIDDEN)
      .map((part) => hidden.reduce((rest, secret) => rest.replaceAll(secret, '\0'), part))
      .join('\0');
    let [result, done] = ['', 0];
    for (const { 0: whole, 1: name = '', 3: value = '', index } of safe.matchAll(setting))
      if (index >= done && isSecretName(name))
        [result, done] = [`${result}${safe.slice(done, index + whole.length)}\0`, index + whole.length + value.length];
    return (result + safe.slice(done))
      .replace(/\$(2[aby]|argon2\w*|[156yP])\$[\w./$=,+-]{8,}|pbkdf2\w*[$:][\w./$:=+-]+|\beyJ[\w-]{8,}\.[\w.-]+/g, '\0')
      .replace(/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*/, '\0')
      .replaceAll('\0', HIDDEN);
  };
}

function show(value: Value, redact: Redact): Shown[string] {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  const text = value instanceof Bytes ? (value.size < 2 ** 20 ? textOf(value) : undefined) : value;
  if (text === undefined) return `${(value as Bytes).size} bytes, sha256 ${(value as Bytes).digest().slice(0, 12)}`;
  if (typeof text !== 'string') return text;
  const safe = redact(text.slice(0, 20 * LONGEST));
  return safe.length > LONGEST ? `${safe.slice(0, LONGEST).replace(/\p{Cs}/u, '')}…` : safe;
}

export function evidenceOf({ change, weight, survives }: Weighed, redact: Redact): Evidence {
  const { store, table, key, type, fields } = change;
  const place = `${store} ${table ?? ''}`;
  // In a store of sessions or tokens, the random names are the secrets.
  const guarded = isSecretName(place) || / (sess|sessions?|keys) /.test(wordsOf(place)) || isSecretName(key ?? '');
  const name = (text: string): string =>
    redact(guarded ? text.replace(/[\w-]{12,}/g, (run) => (shapeOf(run).includes('*') ? HIDDEN : run)) : text);
  // A row of settings names its secret in one column, and holds it in another.
  const row = Object.entries({ ...change.before, ...change.after });
  const labels = row.flatMap(([field, value]) => (/ (name|key) $/.test(wordsOf(field)) ? String(value) : []));
  const holdsSecret = isSecretName(
    [key, ...labels, table === 'lines' || !table ? store.split('/').at(-1) : ''].join(' '),
  );
  const side = (values: Fields): Shown =>
    Object.fromEntries(
      fields.slice(0, MOST_FIELDS).flatMap((field) => {
        const value = values[field];
        if (value === undefined) return [];
        const secret = isSecretName(field) || (holdsSecret && /value|text|content|data/i.test(field));
        return [[name(field), secret && value !== null && value !== '' ? HIDDEN : show(value, name)]];
      }),
    );
  return {
    store: name(store),
    ...(table !== undefined && { table: name(table) }),
    ...(key !== undefined && { key: name(key).slice(0, LONGEST) }),
    type,
    weight,
    ...(type !== 'added' && { before: side(change.before) }),
    ...(type !== 'removed' && { after: side(change.after) }),
    ...(survives !== undefined && { survives: name(survives) }),
  };
}

/** Such as `edited app.db:notes 3: title "Old" → "New"`. */
export function describeChange({ store, table, key, type, before, after, survives }: Evidence): string {
  const text = (value: unknown): string => JSON.stringify(value) ?? 'nothing';
  const details = Object.keys({ ...before, ...after }).map((field) =>
    before && after
      ? `${field} ${text(before[field])} → ${text(after[field])}`
      : `${field} ${text((before ?? after)?.[field])}`,
  );
  const where = `${store}${table ? `:${table}` : ''}${key ? ` ${key}` : ''}`;
  return `${type} ${where}${survives && survives !== store ? ` (now in ${survives})` : ''}: ${details.join(', ')}`;
}
