import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../../platform/error.js';
import { parseJson } from '../../platform/json-text.js';
import { configError } from '../backend/config.js';
import { failure } from '../contract/envelope.js';
import { invalid } from '../contract/error.js';
import { saveFile } from '../desktop/files.js';
import { stateFiles } from '../state/state-files.js';
import type { Engine } from './engine.js';

const MAX_BODY_BYTES = 8 * 1024 * 1024;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** fsq-mac's HTTP interface. It is off unless the config has `http_port`, and then on loopback, behind a token. */
export class HttpRoute {
  readonly #token = randomBytes(32).toString('hex');
  #server: Server | undefined;
  #wanted: number | undefined;
  #port: Promise<number | undefined> = Promise.resolve(undefined);

  constructor(
    readonly folder: string,
    readonly call: Engine['call'],
  ) {}

  /** Opens, moves or closes the route as the config says. Gives the port. */
  listenOn(wanted: number | undefined): Promise<number | undefined> {
    if (wanted !== this.#wanted) {
      this.close();
      this.#wanted = wanted;
      this.#port = wanted === undefined ? Promise.resolve(undefined) : this.#open(wanted);
    }
    return this.#port;
  }

  close(): void {
    if (!this.#server) return;
    this.#server.close().closeAllConnections();
    this.#server = undefined;
    const { port, token } = stateFiles(this.folder);
    for (const file of [port, token]) rmSync(file, { force: true });
  }

  async #open(wanted: number): Promise<number> {
    const files = stateFiles(this.folder);
    const server = createServer((request, response) => {
      this.#respond(request, response).then(
        ([status, body]) =>
          response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
        () => response.destroy(),
      );
    });
    this.#server = server;
    await once(server.listen(wanted, '127.0.0.1'), 'listening').catch((cause: unknown) => {
      this.#wanted = undefined;
      throw configError(files.config, 'http_port', `cannot be used: ${messageOf(cause)}`);
    });
    const { port } = server.address() as AddressInfo;
    await saveFile(files.token, this.#token, { mode: 0o600 });
    await saveFile(files.port, String(port));
    return port;
  }

  async #respond(request: IncomingMessage, response: ServerResponse): Promise<[status: number, body: unknown]> {
    const { method, url = '', headers } = request;
    const refuse = (status: number, message: string): [number, unknown] => [status, failure('http', invalid(message))];
    if (!timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${this.#token}`))) {
      return refuse(401, 'Send "Authorization: Bearer" and the content of ~/.fsq-mac/daemon.token.');
    }
    if (method === 'GET' && url === '/health') return [200, { status: 'ok', pid: process.pid }];
    const [, domain, action] = /^\/api\/([a-z]+)\/([a-z-]+)$/.exec(url) ?? [];
    if (method !== 'POST' || !action) return refuse(404, 'The routes are GET /health and POST /api/<domain>/<action>.');
    if (headers['transfer-encoding']) return refuse(411, 'Send a Content-Length.');
    if (Number(headers['content-length']) > MAX_BODY_BYTES)
      return refuse(413, `The body exceeds ${MAX_BODY_BYTES} bytes.`);

    const body = await buffer(request);
    let args: unknown;
    try {
      args = body.length > 0 ? parseJson(body, 'the body') : {};
    } catch (cause) {
      return refuse(400, messageOf(cause));
    }
    const gone = new AbortController();
    response.on('close', () => gone.abort(null));
    return [200, await this.call(`${domain}.${action}`, args, { cwd: this.folder, secrets: {}, signal: gone.signal })];
  }
}
