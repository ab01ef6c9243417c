import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { onTestFinished } from 'vitest';

/** In a public range. It is only ever handed to the transport below, which does not dial it. */
export const PUBLIC = '172.32.0.1';

export type Reply = [type: string, body: string | Buffer] | RequestListener;

/**
 * A server for one test, and a network on which every connection ends at that server, whatever its address.
 * Names resolve only through `names`. So nothing else can be reached or looked up, even past a broken guard.
 */
export async function loopbackSite(routes: Record<string, Reply>, names: Record<string, () => string[]> = {}) {
  const requests: string[] = [];
  const lookups: string[] = [];
  const dialled: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const reply = routes[request.url];
    if (typeof reply === 'function') reply(request, response);
    else if (reply) response.writeHead(200, { 'content-type': reply[0] }).end(reply[1]);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const network = {
    async resolve(name: string) {
      lookups.push(name);
      if (!names[name]) throw Object.assign(new Error('unknown name'), { code: 'ENOTFOUND' });
      return names[name]();
    },
    async connect(addresses: string[], _port: number, signal: AbortSignal) {
      dialled.push(...addresses);
      const socket = connect({ host: '127.0.0.1', port, signal });
      await once(socket, 'connect');
      return socket;
    },
  };
  return { server, port, origin: `http://127.0.0.1:${port}`, network, requests, lookups, dialled };
}

export const redirectTo =
  (location: string): RequestListener =>
  (_request, response) =>
    response.writeHead(302, { location }).end();
