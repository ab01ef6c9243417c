import type { IncomingHttpHeaders } from 'node:http';
import type { CookieJar } from 'tough-cookie';
import { buildConnector, Pool } from 'undici';
import { readUpTo } from '../../platform/bounded-read.js';
import { messageOf } from '../../platform/error.js';
import { HardwireError } from '../format/error.js';
import { PAGE_LIMITS } from '../infer/page/limits.js';
import { connectGuarded, type GuardOptions } from '../network/guard.js';

export interface SiteRequest {
  method: string;
  url: URL;
  headers?: Record<string, string>;
  body?: string | Uint8Array | undefined;
}

export interface SiteResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** Absent if it is larger than a page may be. */
  body: Buffer | undefined;
}

/** No whole reply came. If the request `left`, the site may have acted on it. */
export class NoReply extends Error {
  constructor(
    message: string,
    readonly left: boolean,
  ) {
    super(message);
  }
}

const HEADERS = { 'user-agent': 'hardwire', accept: 'text/html, application/json;q=0.9, */*;q=0.1' };

/** Talks to one origin and no other, with its cookies. It never follows a redirect, and never sends a request again. */
export class SiteClient {
  readonly #pool: Pool;
  readonly #closing = new AbortController();

  constructor(
    readonly origin: string,
    readonly jar: CookieJar,
    readonly timeoutMs: number,
    guard: GuardOptions,
  ) {
    const startTls = buildConnector({ timeout: timeoutMs });
    const unreached = (error: Error): NoReply => {
      const why =
        error instanceof HardwireError
          ? 'it is not a public address, and --origin does not name it'
          : ((error as NodeJS.ErrnoException).code ?? error.message);
      return new NoReply(`${origin} could not be reached: ${why}`, false);
    };
    this.#pool = new Pool(origin, {
      connections: 6,
      connect: (target, done) => {
        const secure = target.protocol === 'https:';
        const signal = AbortSignal.any([this.#closing.signal]);
        connectGuarded(target.hostname, Number(target.port) || (secure ? 443 : 80), signal, guard).then(
          (socket) => {
            if (!secure) return done(null, socket.setNoDelay());
            startTls({ ...target, httpSocket: socket }, (error, tls) =>
              error ? done(unreached(error), null) : done(null, tls),
            );
          },
          (error: Error) => done(unreached(error), null),
        );
      },
    });
  }

  /** `headers.cookie` adds to the jar's cookies. */
  async send({ method, url, headers = {}, body }: SiteRequest): Promise<SiteResponse> {
    if (url.origin !== this.origin) throw new NoReply(`${url.origin} is another origin`, false);
    const cookie = [this.jar.getCookieStringSync(url.href), headers.cookie].filter(Boolean).join('; ');
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), this.timeoutMs);
    try {
      const response = await this.#pool.request({
        method,
        path: url.pathname + url.search,
        headers: { ...HEADERS, ...headers, cookie: cookie || undefined },
        body,
        idempotent: false,
        signal: late.signal,
      });
      for (const line of [response.headers['set-cookie'] ?? []].flat())
        this.jar.setCookieSync(line, url.href, { ignoreError: true });
      return {
        status: response.statusCode,
        headers: response.headers,
        body: await readUpTo(response.body, PAGE_LIMITS.bytes),
      };
    } catch (error) {
      if (error instanceof NoReply) throw error;
      throw new NoReply(
        late.signal.aborted
          ? `no reply came within ${this.timeoutMs} ms`
          : `the connection was lost (${messageOf(error)})`,
        true,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#closing.abort();
    this.#pool.destroy().catch(() => {});
  }
}
