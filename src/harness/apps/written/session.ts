import { CookieJar } from 'tough-cookie';
import { PortproofError } from '../../../platform/error.js';

const MAX_REDIRECTS = 10;
const TIMEOUT_MS = 60_000;

export interface Submission {
  method: string;
  url: string;
  body?: URLSearchParams | FormData;
}

/** Where a request ended, after its redirects. */
export interface Page {
  url: string;
  status: number;
  html: string;
}

/** A browser's cookies and redirects, confined to one origin. */
export class Session {
  readonly jar: CookieJar;
  readonly #origin: string;
  readonly #transport: typeof fetch;

  constructor(origin: string, transport: typeof fetch = fetch, jar: CookieJar = new CookieJar()) {
    this.#origin = origin;
    this.#transport = transport;
    this.jar = jar;
  }

  copy(): Session {
    return new Session(this.#origin, this.#transport, this.jar.cloneSync());
  }

  open(path: string): Promise<Page> {
    return this.send({ method: 'GET', url: path });
  }

  /** `from` is the address of the page that sends it, which some apps check against forgery. */
  async send(first: Submission, from?: string): Promise<Page> {
    let request = first;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const url = new URL(request.url, this.#origin);
      if (url.origin !== this.#origin) {
        throw new PortproofError('portproof_app_left', `refused to call ${url.origin}, which is not the app`);
      }
      url.hash = '';
      const response = await this.#exchange({ ...request, url: url.href }, from);
      const page = { url: url.href, status: response.status, html: await response.text() };
      const location = response.headers.get('location');
      if (location === null || ![301, 302, 303, 307, 308].includes(page.status)) return page;
      request = { ...(page.status >= 307 ? request : { method: 'GET' }), url: new URL(location, url).href };
    }
    throw new PortproofError('portproof_app_failed', `more than ${MAX_REDIRECTS} redirects from ${first.url}`);
  }

  async #exchange({ method, url, body }: Submission, from: string | undefined): Promise<Response> {
    const response = await this.#transport(url, {
      method,
      body,
      headers: {
        accept: 'text/html,*/*',
        'accept-language': 'en',
        // Some apps hide their links from anything that does not look like a browser.
        'user-agent': 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 portproof',
        cookie: this.jar.getCookieStringSync(url),
        ...(from && { referer: from }),
        ...(method !== 'GET' && { origin: this.#origin }),
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    for (const header of response.headers.getSetCookie()) this.jar.setCookieSync(header, url, { ignoreError: true });
    return response;
  }
}
