import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';

/** The address that an implementation is given for Appium. It shows who is really using it, and can be cut. */
export interface Relay {
  url: string;
  requests: number;
  /** While this is set, every connection is dropped, as if Appium were not there. */
  down: boolean;
  close(): Promise<unknown>;
}

/** One request and its answer, timed by `performance.now()`. */
export interface Exchange {
  path: string;
  start: number;
  end: number;
}

export async function startRelay(appiumUrl: string, watch?: (exchange: Exchange) => void): Promise<Relay> {
  const { request } = new URL(appiumUrl).protocol === 'https:' ? https : http;
  const server = http.createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const start = performance.now();
    relay.requests++;
    if (relay.down) return void outgoing.destroy();
    const { host: _host, connection: _connection, ...headers } = incoming.headers;
    // Unless it is being timed, each request has a new connection, so none is found closed after Appium restarts.
    const options = { method: incoming.method, headers, agent: watch ? undefined : false };
    const forwarded = request(appiumUrl.replace(/\/$/, '') + incoming.url, options, (answer) => {
      const { connection: _hop, ...kept } = answer.headers;
      answer.on('end', () => watch?.({ path: incoming.url ?? '', start, end: performance.now() }));
      answer.on('error', () => outgoing.destroy()).pipe(outgoing.writeHead(answer.statusCode ?? 502, kept));
    });
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const relay: Relay = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: 0,
    down: false,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return relay;
}
