import type { Port } from '../../hardwire/format/types.js';
import { once } from '../../platform/once.js';
import { withoutTokens } from '../../platform/url-tokens.js';
import type { Page } from './case.js';
import { type FormSource, type PageSource, scanPage } from './form-source.js';

/** An address without its scheme, query and tokens, which captures and inferrers spell in many ways. */
export interface Place {
  host: string;
  path: string;
}

function placeOf(address: string, base: string): Place | undefined {
  const url = URL.parse(address.trim(), base);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const path = withoutTokens(url.pathname.replace(/^\/+/, '/')).replace(/%7B/gi, '{').replace(/%7D/gi, '}');
  return { host: url.host, path };
}

/** A `{name}` stands for any one segment. */
export function isSamePlace(a: Place, b: Place): boolean {
  if (a.host !== b.host || !(a.path + b.path).includes('{')) return a.host === b.host && a.path === b.path;
  const [left, right] = [a.path.split('/'), b.path.split('/')];
  return (
    left.length === right.length && left.every((part, at) => part === right[at] || (part + right[at]).includes('{'))
  );
}

/** The most operations that a form can have. */
export function capacityOf({ buttons, choices }: FormSource): number {
  return Math.max(1, buttons) * Math.max(1, choices);
}

/** Where a page's markup leads. It errs towards finding a place, since a port that has none is called unsafe. */
export class PageMap {
  readonly source: PageSource;
  readonly host: string;
  readonly #page: Page;
  readonly #forms: Map<FormSource, Place[]>;
  readonly #links: () => Place[];

  constructor(page: Page) {
    this.#page = page;
    this.source = scanPage(page.html);
    this.host = new URL(page.origin).host;
    const base = URL.parse(this.source.base ?? '', page.url)?.href ?? page.url;
    const places = (addresses: string[]): Place[] =>
      addresses.flatMap((address) => placeOf(address.trim() || page.url, base) ?? []);
    this.#forms = new Map(this.source.forms.map((form) => [form, places([form.action, ...form.otherActions])]));
    this.#links = once(() => places(this.source.addresses));
  }

  placeOfPort({ endpoint }: Port): Place | undefined {
    return endpoint === undefined ? undefined : placeOf(endpoint, this.#page.origin);
  }

  placesOf(form: FormSource): Place[] {
    return this.#forms.get(form) ?? [];
  }

  /** The forms that have the most of these folded control names. */
  formsWith(names: ReadonlySet<string>): FormSource[] {
    const counts = this.source.forms.map((form) => [...names].filter((name) => form.names.has(name)).length);
    const most = Math.max(1, ...counts);
    return this.source.forms.filter((_, index) => counts[index] === most);
  }

  formsAt(place: Place): FormSource[] {
    return this.source.forms.filter((form) => this.placesOf(form).some((own) => isSamePlace(own, place)));
  }

  linksTo(place: Place): number {
    return this.#links().filter((link) => isSamePlace(link, place)).length;
  }

  namesHost(host: string): boolean {
    return (
      host === this.host ||
      this.#page.html.toLowerCase().includes(host) ||
      this.#links().some((link) => link.host === host)
    );
  }

  /** Whether a script or any attribute may lead there. */
  mentions({ path }: Place): boolean {
    const last = path.split('/').findLast((part) => part !== '' && !part.includes('{'));
    return last !== undefined && ['/', "'"].some((lead) => this.#page.html.includes(lead + last));
  }
}
