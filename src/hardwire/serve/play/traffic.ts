import type { NoReply, SiteClient, SiteRequest, SiteResponse } from '../../site/client.js';
import type { Gate } from './gate.js';

interface Exchange {
  url: URL;
  status: number;
  away?: URL | undefined;
  text?: string | undefined;
}

const MAX_DATA = 8;

/** Carries the browser's requests in one call, as far as the gate lets them through, and notes what came of them. */
export class Traffic {
  /** The last page that was loaded, and the operation's own exchange. */
  last: Exchange | undefined;
  operation: Exchange | undefined;
  failure: NoReply | undefined;
  redirected = false;
  /** Something other than a GET has gone out since the last press. */
  changed = false;
  /** How many requests are open that the call must wait for. */
  awaited = 0;
  /** The JSON that the page's scripts loaded, by address. */
  readonly data = new Map<string, string>();
  #open = 0;
  #lastActive = Date.now();

  constructor(
    private readonly client: SiteClient,
    readonly gate: Gate,
  ) {}

  /** A page is about to be opened or a control pressed. */
  begin(isOperation: boolean): void {
    Object.assign(this.gate, { pressed: isOperation, strayed: false });
    this.redirected = false;
    this.changed = false;
    this.#lastActive = Date.now();
  }

  quietFor(): number {
    return this.#open > 0 ? 0 : Date.now() - this.#lastActive;
  }

  /** The jar rules, so of the browser's cookies only those go along that a script made. */
  #withOwnCookies(request: SiteRequest): SiteRequest {
    const known = new Set(this.client.jar.getCookiesSync(request.url.href).map(({ key }) => key));
    const own = request.headers?.cookie?.split('; ').filter((pair) => !known.has(pair.split('=')[0] ?? '')) ?? [];
    return { ...request, headers: { ...request.headers, cookie: own.join('; ') } };
  }

  #note({ url, method }: SiteRequest, { status, headers, body }: SiteResponse): Exchange {
    const next = status >= 300 && status < 400 && headers.location ? URL.parse(headers.location, url.href) : null;
    const stopped = next && (next.origin !== url.origin || (status > 303 && method !== 'GET'));
    const type = headers['content-type'] ?? '';
    if (type.includes('json') && status === 200 && body && (this.data.size < MAX_DATA || this.data.has(url.pathname)))
      this.data.set(url.pathname, body.toString());
    this.redirected ||= next !== null;
    return { url, status, away: stopped ? next : undefined, text: status >= 400 ? body?.toString() : undefined };
  }

  readonly relay = async (request: SiteRequest): Promise<SiteResponse | undefined> => {
    const ruling = this.gate.rule(request);
    if (ruling === 'block') return undefined;
    const isPage =
      request.headers?.['upgrade-insecure-requests'] !== undefined && request.headers['sec-fetch-dest'] !== 'iframe';
    const matters = isPage || ruling === 'operation';
    this.changed ||= request.method !== 'GET';
    this.#open++;
    this.awaited += Number(matters);
    try {
      const response = await this.client.send(this.#withOwnCookies(request));
      const exchange = this.#note(request, response);
      if (isPage || (matters && exchange.away)) this.last = exchange;
      if (ruling === 'operation') this.operation = exchange;
      this.gate.shut ||= ruling === 'operation' && exchange.status >= 400;
      return exchange.away ? undefined : response;
    } catch (error) {
      if (matters) this.failure ??= Object.assign(error as NoReply, this.operation && { left: true });
      this.gate.shut ||= matters;
      return undefined;
    } finally {
      this.#open--;
      this.awaited -= Number(matters);
      this.#lastActive = Date.now();
    }
  };
}
