import { Agent, buildConnector, fetch } from 'undici';
import { connectGuarded, type GuardOptions } from './guard.js';

/** A `fetch` whose every connection passes the guard, and is closed when its signal aborts. */
export function guardedFetch(options: GuardOptions): (url: string, init: FetchInit) => Promise<Response> {
  const startTls = buildConnector({ timeout: 0 });
  return async (url, init) => {
    const dispatcher = new Agent({
      connect(target, done) {
        const secure = target.protocol === 'https:';
        connectGuarded(target.hostname, Number(target.port) || (secure ? 443 : 80), init.signal, options)
          .then((socket) => (secure ? startTls({ ...target, httpSocket: socket }, done) : done(null, socket)))
          .catch((error: Error) => done(error, null));
      },
    });
    init.signal.addEventListener('abort', () => dispatcher.destroy(), { once: true });
    return (await fetch(url, { ...init, dispatcher })) as unknown as Response;
  };
}

export interface FetchInit {
  method: 'GET';
  redirect: 'manual';
  headers: Record<string, string>;
  signal: AbortSignal;
}
