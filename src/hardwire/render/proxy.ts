import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { HardwireError } from '../format/error.js';
import { connectGuarded, type GuardOptions } from '../network/guard.js';

// SOCKS 5 (RFC 1928), as far as Chromium speaks it: no authentication, CONNECT only, and the host always as text.
const NO_AUTHENTICATION = Buffer.from([5, 0]);
const CONNECT_BY_NAME = Buffer.from([5, 1, 0, 3]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
const MAX_RECEIVED_BYTES = 64 * 1024 * 1024;

export interface GuardedProxy {
  port: number;
  /** The guard's refusals, by host. */
  refused: Map<string, HardwireError>;
  /** Whether the page has drawn more than 64 MiB, after which nothing more is delivered. */
  overdrawn(): boolean;
}

async function take(socket: Socket, size: number, signal: AbortSignal): Promise<Buffer> {
  for (;;) {
    const bytes: Buffer | null = socket.read(size);
    if (bytes) return bytes;
    await once(socket, 'readable', { signal });
  }
}

async function readDestination(client: Socket, signal: AbortSignal): Promise<{ host: string; port: number }> {
  await take(client, (await take(client, 2, signal)).readUInt8(1), signal);
  client.write(NO_AUTHENTICATION);
  const head = await take(client, 5, signal);
  if (!head.subarray(0, 4).equals(CONNECT_BY_NAME)) throw new Error('not a request to connect to a named host');
  const rest = await take(client, head.readUInt8(4) + 2, signal);
  return { host: rest.subarray(0, -2).toString('latin1'), port: rest.readUInt16BE(rest.length - 2) };
}

/** A loopback proxy that puts every connection through the guard. It stops, with its connections, on `signal`. */
export async function startGuardedProxy(options: GuardOptions, signal: AbortSignal): Promise<GuardedProxy> {
  const refused = new Map<string, HardwireError>();
  let received = 0;
  const overdrawn = (): boolean => received > MAX_RECEIVED_BYTES;

  async function* metered(source: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    for await (const chunk of source) {
      received += chunk.length;
      if (overdrawn()) return;
      yield chunk;
    }
  }

  async function relay(client: Socket): Promise<void> {
    const { host, port } = await readDestination(client, signal);
    const upstream = await connectGuarded(host, port, signal, options).catch((error: unknown) => {
      if (error instanceof HardwireError) refused.set(host, error);
      throw error;
    });
    client.write(CONNECTED);
    client.pipe(upstream).on('error', () => client.destroy());
    client.on('close', () => upstream.destroy());
    await pipeline(upstream, metered, client, { signal });
  }

  const server = createServer((client) => {
    const drop = (): void => void client.destroy();
    signal.addEventListener('abort', drop);
    client.on('error', drop).on('close', () => signal.removeEventListener('abort', drop));
    relay(client).catch(drop);
  });
  await once(server.listen({ host: '127.0.0.1', port: 0, signal }), 'listening');
  return { port: (server.address() as AddressInfo).port, refused, overdrawn };
}
