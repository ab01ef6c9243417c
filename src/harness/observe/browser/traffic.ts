// The browser's only way out is this proxy, so that every request is known without asking the page.
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const KEPT_BYTES = 1024 * 1024;
const ASSET = /^(script|style|font|image|manifest|audio|video|track|worker|sharedworker|serviceworker)$/;
const STATIC_FILE = /\.(m?js|css|woff2?|ttf|png|jpe?g|gif|svg|ico|webp)$/;
const SHOWN_TYPE = /html|^text\/plain|json|^image\//;
/** A script's GET that stays open this long is waiting for news, and the page is not waiting for it. */
const LONG_POLL_MS = 5000;

/** A page load or a script's request, with its answer. */
export interface Exchange {
  method: string;
  url: string;
  /** It loads a page, or a step towards one. */
  document: boolean;
  sent: { type: string; body: string };
  /** 0 if the app gave no answer. */
  status: number;
  type: string;
  body: string;
  /** The answer is a file to save. */
  download: boolean;
  /** It was sent as the fields were filled in, before the press. */
  early?: true;
}

export class Traffic {
  /** Since `begin`. */
  exchanges: Exchange[] = [];
  /** How many requests of any sort have started, and how many bytes a socket has carried to the app. */
  count = 0;
  socketBytes = 0;
  /** How many answers have set a cookie. */
  cookiesSet = 0;
  readonly #allows: (url: URL) => boolean;
  readonly #server = createServer((incoming, reply) => void this.#relay(incoming, reply).catch(() => reply.destroy()));
  readonly #open = new Map<ServerResponse, { until: number }>();
  readonly #polls = new Set<string>();
  readonly #events = new EventEmitter();
  #headers: IncomingHttpHeaders = {};

  constructor(allows: (url: URL) => boolean) {
    this.#allows = allows;
    this.#server.on('connect', ({ url }, client, head) => this.#tunnel(`http://${url}`, client as Socket, head));
  }

  async listen(): Promise<number> {
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    return (this.#server.address() as AddressInfo).port;
  }

  /** How many requests have no whole answer yet. */
  get open(): number {
    return this.#open.size;
  }

  begin(): void {
    this.exchanges = [];
    this.socketBytes = 0;
  }

  /** Resolves once no answer is awaited. */
  async idle(signal: AbortSignal): Promise<void> {
    while ([...this.#open.values()].some(({ until }) => until > Date.now())) {
      const turn = new AbortController();
      const options = { signal: AbortSignal.any([signal, turn.signal]) };
      await Promise.race([once(this.#events, 'closed', options), sleep(250, undefined, options)]).finally(() =>
        turn.abort(),
      );
    }
  }

  /** Asks for a page as the browser last did, since some sessions are tied to its headers. No redirect is followed. */
  async get(url: string, cookie: string): Promise<{ status: number; location: string; body: string }> {
    const { 'user-agent': agent = '', accept = '*/*', 'accept-language': language = '' } = this.#headers;
    const headers = { 'user-agent': agent, accept, 'accept-language': language, cookie };
    const asked = request(url, { headers, agent: false, signal: AbortSignal.timeout(30_000) }).end();
    const [answer] = (await once(asked, 'response')) as [IncomingMessage];
    const body = (await buffer(answer)).subarray(0, KEPT_BYTES).toString();
    return { status: answer.statusCode ?? 0, location: answer.headers.location ?? '', body };
  }

  #tunnel(address: string, client: Socket, head: Buffer): void {
    const url = URL.parse(address);
    client.on('error', () => {});
    if (!url || !this.#allows(url)) return void client.end('HTTP/1.1 502 Outside the run\r\n\r\n');
    const upstream = connect(Number(url.port), '127.0.0.1').on('error', () => client.destroy());
    client.write('HTTP/1.1 200 Connected\r\n\r\n');
    upstream.write(head);
    client.on('data', (chunk: Buffer) => {
      this.socketBytes += chunk.length;
    });
    client.pipe(upstream).pipe(client);
  }

  async #relay(incoming: IncomingMessage, reply: ServerResponse): Promise<void> {
    const url = new URL(incoming.url ?? '');
    const { method = 'GET' } = incoming;
    // 204 leaves the browser on its page.
    if (!this.#allows(url)) return void reply.writeHead(204).end();
    const destination = String(incoming.headers['sec-fetch-dest'] ?? 'empty');
    const [document, asset] = [destination === 'document', ASSET.test(destination)];
    const polls = method === 'GET' && !document;
    const waiting = { until: polls ? Date.now() + (this.#polls.has(url.pathname) ? 0 : LONG_POLL_MS) : Infinity };
    this.count += 1;
    this.#open.set(reply, waiting);
    reply.on('close', () => {
      if (!reply.writableEnded && waiting.until < Date.now()) this.#polls.add(url.pathname);
      this.#open.delete(reply);
      this.#events.emit('closed');
    });

    const { 'accept-encoding': _, 'proxy-connection': __, ...headers } = incoming.headers;
    if (document) this.#headers = headers;
    // A page or an answer from the cache would be a press that the app never saw.
    for (const name of asset ? [] : ['if-none-match', 'if-modified-since']) delete headers[name];
    const payload = await buffer(incoming);
    const sent = { type: headers['content-type'] ?? '', body: payload.subarray(0, KEPT_BYTES).toString() };
    const exchange: Exchange = {
      method,
      url: url.href,
      document,
      sent,
      status: 0,
      type: '',
      body: '',
      download: false,
    };
    if (!asset && !headers['sec-purpose']) this.exchanges.push(exchange);
    else if (!asset) return void reply.writeHead(503).end();

    const path = url.pathname + url.search;
    const asked = request({ host: '127.0.0.1', port: url.port, path, method, headers, agent: false }).end(payload);
    reply.on('close', () => method === 'GET' && asked.destroy());
    const [answer] = (await once(asked, 'response')) as [IncomingMessage];
    asked.on('error', () => reply.destroy());
    const { statusCode: status = 0 } = answer;
    const type = answer.headers['content-type'] ?? '';
    if (answer.headers['set-cookie'] || answer.headers['clear-site-data']) this.cookiesSet += 1;
    const saved =
      /^attachment/i.test(answer.headers['content-disposition'] ?? '') || (type !== '' && !SHOWN_TYPE.test(type));
    Object.assign(exchange, { status, type, download: document && status === 200 && saved });
    if (type.includes('event-stream')) waiting.until = 0;

    const { connection: ___, 'keep-alive': ____, ...passed } = answer.headers;
    const lasting = status === 200 && asset && (destination !== 'image' || STATIC_FILE.test(url.pathname));
    if (lasting || !asset) passed['cache-control'] = lasting ? 'max-age=86400, immutable' : 'no-store';
    if (!exchange.download) reply.writeHead(status, passed);
    const kept: Buffer[] = [];
    let size = 0;
    for await (const chunk of answer as AsyncIterable<Buffer>) {
      if (!asset && size < KEPT_BYTES) kept.push(chunk);
      size += chunk.length;
      if (!exchange.download) reply.write(chunk);
    }
    exchange.body = Buffer.concat(kept).toString();
    if (exchange.download) reply.writeHead(204);
    reply.end();
  }
}
