import { fitsAddress, relativeTo } from '../../bindings/address.js';
import { fits, sentKeys, stepKeys, type Values } from '../../bindings/template.js';
import type { Binding } from '../../bindings/types.js';
import type { SiteRequest } from '../../site/client.js';

function bodyValue({ body = '', headers = {} }: SiteRequest, name: string): string | undefined {
  const text = Buffer.from(body).toString();
  if (headers['content-type']?.startsWith('multipart/'))
    return text.split(`name="${name}"\r\n\r\n`)[1]?.split('\r\n')[0];
  try {
    const value: unknown = JSON.parse(text)?.[name];
    return value === undefined ? undefined : String(value);
  } catch {
    return new URLSearchParams(text).get(name) ?? undefined;
  }
}

/** Whether only the request that a script sends tells which record a control is for. */
export function isBlind(binding: Binding): boolean {
  const shown = new Set(binding.steps.flatMap(stepKeys));
  return sentKeys(binding).some((key) => !shown.has(key) && !binding.page.includes(`{${key}}`));
}

export type Ruling = 'pass' | 'operation' | 'block';

/** Decides which of a page's requests reach the site in one call: the operation's once, and only for its record. */
export class Gate {
  /** Whether the last press has been made. */
  pressed = false;
  /** The script asked for the operation on another record. */
  strayed = false;
  /** The operation's outcome is unknown, so whatever a script sends next may be a second try. */
  shut = false;
  #operation: SiteRequest | undefined;

  constructor(
    private readonly binding: Binding,
    private readonly args: Values,
  ) {}

  #fits(request: SiteRequest, args: Values): boolean {
    const { sends } = this.binding;
    if (
      sends?.method !== request.method ||
      !fitsAddress(sends.url, args, relativeTo(request.url.origin, request.url.href))
    )
      return false;
    return (sends.values ?? []).every(({ name, value }) => {
      const sent = bodyValue(request, name);
      return sent !== undefined && fits(value, args, sent);
    });
  }

  rule(request: SiteRequest): Ruling {
    const { sends, kind, steps } = this.binding;
    const safe = request.method === 'GET' || request.method === 'HEAD';
    if (kind === 'read')
      return this.pressed && !this.#operation && this.#fits(request, this.args) ? this.#take(request) : 'pass';
    const keyed = sentKeys(this.binding).length > 0;
    const alike = this.#fits(request, {});
    if (!this.pressed) return alike && keyed && !safe ? 'block' : 'pass';
    if (this.#operation) {
      const { method, url, body = '' } = this.#operation;
      const same =
        method === request.method &&
        url.href === request.url.href &&
        Buffer.from(body).equals(Buffer.from(request.body ?? ''));
      return same || (alike && keyed) || (this.shut && !safe) ? 'block' : 'pass';
    }
    if (this.#fits(request, this.args)) return this.#take(request);
    this.strayed ||= alike;
    if (alike || (!safe && isBlind(this.binding))) return 'block';
    const link = steps.at(-1);
    const followed =
      link?.method === 'GET' &&
      fitsAddress(link.url ?? '', this.args, relativeTo(request.url.origin, request.url.href));
    return !sends && (!safe || followed) ? this.#take(request) : 'pass';
  }

  #take(request: SiteRequest): Ruling {
    this.#operation = request;
    return 'operation';
  }
}
