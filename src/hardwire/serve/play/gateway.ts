import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { TLSSocket, type TLSSocketOptions } from 'node:tls';
import type { SiteRequest, SiteResponse } from '../../site/client.js';

/** Answers one of the browser's requests, or refuses it with nothing. */
export type Relay = (request: SiteRequest) => Promise<SiteResponse | undefined>;

const HOP_BY_HOP =
  /^(host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|content-length|accept-encoding|user-agent|expect|alt-svc)$/;

const endToEnd = <T>(headers: NodeJS.Dict<T>): Record<string, T> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name))) as Record<string, T>;

/** The browser is told to accept it. The site's own certificate is checked where the request is sent on. */
async function throwawayCertificate(): Promise<TLSSocketOptions> {
  const { generate } = await import('selfsigned');
  const { private: key, cert } = await generate(undefined, { keyType: 'ec', algorithm: 'sha256' });
  return { key, cert, isServer: true };
}

/**
 * A loopback proxy that is a browser's only way out, and leads to one origin. Chromium sends a request again when a
 * connection drops, so it never gets one of its own to the site. Only a browser that sends `secret` as its user agent is served.
 */
export async function startGateway(
  origin: string,
  secret: string,
  relay: Relay,
): Promise<{ port: number; close(): void }> {
  const { protocol, hostname, port } = new URL(origin);
  const tls = protocol === 'https:' ? await throwawayCertificate() : undefined;

  async function answer(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const url = new URL(incoming.url ?? '', origin);
    const headers = endToEnd(incoming.headers) as Record<string, string>;
    const body = await buffer(incoming);
    const own =
      url.origin === origin &&
      incoming.headers['user-agent']?.endsWith(secret) &&
      headers.accept !== 'text/event-stream';
    const response = own
      ? await relay({ method: incoming.method ?? 'GET', url, headers, body: body.length > 0 ? body : undefined })
      : undefined;
    if (response?.body) outgoing.writeHead(response.status, endToEnd(response.headers)).end(response.body);
    // On this status a browser stays on its page.
    else outgoing.writeHead(headers['upgrade-insecure-requests'] ? 204 : 503).end();
  }

  const server = createServer(
    (incoming, outgoing) => void answer(incoming, outgoing).catch(() => outgoing.writeHead(502).end()),
  );
  server.keepAliveTimeout = 0;
  server.on('connect', ({ url }: IncomingMessage, socket: Socket) => {
    socket.on('error', () => socket.destroy());
    if (!tls || url !== `${hostname}:${port || 443}`) socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    else socket.write('HTTP/1.1 200 OK\r\n\r\n', () => server.emit('connection', new TLSSocket(socket, tls)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close: () => server.close().closeAllConnections(),
  };
}
