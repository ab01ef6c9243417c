import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { hostname } from 'node:os';
import dns from 'dns-packet';
import { SMTPServer } from 'smtp-server';

/** An attempt to send mail, or to reach another host. */
export interface Sent {
  type: 'mail' | 'request';
  /** A recipient, or a host. */
  to: string;
}

/** The kernel counts packets that have no route, but does not say where they were going. */
export const BY_NUMBER = 'an IP address';

const NAME_ERROR = 3;
const LOCAL = /(^|\.)(localhost|localdomain|in-addr\.arpa|ip6\.arpa)$|^(127\.[\d.]+|\[::1\])$/i;

/** `OutNoRoutes` of the text of `/proc/net/snmp`, and `Ip6OutNoRoutes` of `/proc/net/snmp6`. */
export function unroutedIn(snmp: string): number {
  const [names = [], values = []] = [...snmp.matchAll(/^Ip: .*/gm)].map(([line]) => line.split(' '));
  return Number(values[names.indexOf('OutNoRoutes')] ?? /^Ip6OutNoRoutes\s+(\d+)/m.exec(snmp)?.[1] ?? 0);
}

async function listen(server: Server, port: number = 0): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** The mail sink, the proxy and the resolver. They record each attempt, and pass nothing on. */
export class Outbound {
  /** The variables that point a program at them. */
  readonly env: Record<string, string> = {};
  readonly #counters: string[];
  #sent: Sent[] = [];
  #unrouted = 0;

  private constructor(counters: string[]) {
    this.#counters = counters;
  }

  /** A browser in the namespace probes for IPv6 by itself, so those packets count only without one. */
  static async open({ contained, browser }: { contained: boolean; browser: boolean }): Promise<Outbound> {
    const outbound = new Outbound(contained ? ['snmp', ...(browser ? [] : ['snmp6'])] : []);
    outbound.env.SMTP_PORT = String(await listen(outbound.#mailSink()));
    const proxy = `http://127.0.0.1:${await listen(outbound.#proxy())}`;
    const variables = { http_proxy: proxy, https_proxy: proxy, no_proxy: 'localhost,127.0.0.1,::1' };
    for (const [name, value] of Object.entries(variables))
      Object.assign(outbound.env, { [name]: value, [name.toUpperCase()]: value });
    if (contained)
      await Promise.all([outbound.#resolver(), ...[25, 587].map((port) => listen(outbound.#mailSink(), port))]);
    return outbound;
  }

  /** The attempts since the last call, each once. */
  take(): Sent[] {
    const unrouted = this.#counters.reduce((sum, name) => sum + unroutedIn(readCounter(name)), 0);
    if (unrouted > this.#unrouted) this.#sent.push({ type: 'request', to: BY_NUMBER });
    const sent = new Map(this.#sent.map((one) => [`${one.type} ${one.to}`, { ...one }]));
    [this.#sent, this.#unrouted] = [[], unrouted];
    return [...sent.values()];
  }

  #note(sent: Sent): Sent {
    if (this.#sent.length < 1000) this.#sent.push(sent);
    return sent;
  }

  #request(host: string): void {
    if (!LOCAL.test(host) && host !== hostname()) this.#note({ type: 'request', to: host.toLowerCase() });
  }

  #mailSink(): Server {
    // A client that insists on TLS gets no further than connecting, and that is an attempt too.
    const opened = new WeakMap<object, Sent>();
    const sink = new SMTPServer({
      authOptional: true,
      allowInsecureAuth: true,
      disableReverseLookup: true,
      disabledCommands: ['STARTTLS'],
      onAuth: (_auth, _session, done) => done(null, { user: 'anyone' }),
      onConnect: (session, done) => {
        opened.set(session, this.#note({ type: 'mail', to: 'the mail server' }));
        done();
      },
      onRcptTo: ({ address }, session, done) => {
        Object.assign(opened.get(session) ?? {}, this.#note({ type: 'mail', to: address }));
        done();
      },
      onData: (stream, _session, done) => stream.on('end', done).resume(),
    });
    return sink.on('error', () => {}).server;
  }

  #proxy(): Server {
    const note = (url: string): void => this.#request(URL.canParse(url) ? new URL(url).hostname : BY_NUMBER);
    return createServer((request, response) => {
      note(request.url ?? '');
      response.writeHead(502, { connection: 'close' }).end();
    }).on('connect', (request, socket) => {
      note(`http://${request.url}`);
      socket.on('error', () => {}).end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    });
  }

  async #resolver(): Promise<void> {
    const socket = createSocket('udp4').on('message', (message, { port, address }) => {
      try {
        const { id, questions = [] } = dns.decode(message);
        for (const { name } of questions) this.#request(name);
        const flags = dns.RECURSION_DESIRED | dns.RECURSION_AVAILABLE | NAME_ERROR;
        socket.send(dns.encode({ type: 'response', id, flags, questions }), port, address);
      } catch {
        // Not a query.
      }
    });
    await once(socket.bind(53, '127.0.0.1'), 'listening');
  }
}

function readCounter(name: string): string {
  try {
    return readFileSync(`/proc/net/${name}`, 'utf8');
  } catch {
    // A kernel without IPv6.
    return '';
  }
}
