import type { CookieJar } from 'tough-cookie';
import { isToken } from '../../bindings/looks.js';
import { REDACTED } from '../../format/params.js';
import type { Json, Schema } from '../../format/types.js';
import { isObject } from '../../format/values.js';
import { attribute } from '../../infer/page/element.js';
import type { ServedPage } from '../../site/served-page.js';

/** A shorter secret is hidden only in its own call, or every page would lose its numbers and small words. */
const MIN_LASTING = 6;
const MIN_TOKEN = 8;

/** The values of the `writeOnly` arguments. */
export function secretsIn({ writeOnly, items, properties = {} }: Schema, value: Json | undefined): string[] {
  if (writeOnly) return value === undefined ? [] : [typeof value === 'string' ? value : JSON.stringify(value)];
  if (Array.isArray(value)) return items ? value.flatMap((item) => secretsIn(items, item)) : [];
  return isObject(value) ? Object.entries(properties).flatMap(([key, schema]) => secretsIn(schema, value[key])) : [];
}

export type Mask = (text: string) => string;

/** Knows what no reply may hold, should a page repeat it: secret arguments, session cookies and tokens. */
export class Secrets {
  readonly #given = new Set<string>();

  constructor(private readonly jar: CookieJar) {}

  remember(secrets: string[]): void {
    for (const secret of secrets) if (secret.length >= MIN_LASTING) this.#given.add(secret);
  }

  /** For one call, with its own secrets and the pages that it saw. */
  mask(own: string[], pages: (ServedPage | undefined)[]): Mask {
    const cookies = (this.jar.serializeSync()?.cookies ?? [])
      .filter(
        ({ key = '', value = '', httpOnly }) => httpOnly || /sess|auth|sid|login/i.test(key) || isToken(key, value),
      )
      .map(({ value = '' }) => value);
    const hidden = pages.flatMap((page) => page?.scan.controls ?? []).filter(({ type }) => type === 'hidden');
    const named = hidden.flatMap(({ name, element }) =>
      isToken(name, 'a-token-1') ? [attribute(element, 'value') ?? ''] : [],
    );
    const tokens = [...new Set([...cookies, ...named])].filter(({ length }) => length >= MIN_TOKEN);
    const spellings = [...this.#given, ...own].flatMap((secret) => {
      const inQuery = new URLSearchParams({ _: secret }).toString().slice(2);
      return [
        secret,
        secret.trim().replace(/\s+/g, ' '),
        inQuery,
        encodeURIComponent(Buffer.from(secret).toString()),
        JSON.stringify(secret).slice(1, -1),
      ];
    });
    const all = [...new Set([...spellings, ...tokens])].filter(Boolean).sort((a, b) => b.length - a.length);
    if (all.length === 0) return (text) => text;
    const pattern = new RegExp(
      all.map((secret) => secret.slice(0, 2000).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'),
      'g',
    );
    return (text) => text.replace(pattern, REDACTED);
  }
}
