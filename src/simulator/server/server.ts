import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from '../agent/agent.js';
import { AgentError } from '../agent/error.js';
import { Fields } from '../agent/fields.js';
import type { Settings } from '../agent/settings.js';
import { matchRoute, type RouteMatch } from '../routes/index.js';
import type { RequestKind } from '../routes/route.js';
import type { Desktop } from '../ui/desktop.js';
import { type Fault, Faults } from './faults.js';

/** One request that reached the agent. */
export interface RequestRecord {
  /** Method and path pattern, without the session prefix: `POST /element/:uuid/click`. */
  route: string;
  kind: RequestKind;
  /** The HTTP status, or null while there is none and if the connection was dropped. */
  status: number | null;
  treeReads: number;
  elementsRead: number;
  /** From taking the request up to answering it, delays included. */
  ms: number;
  fault?: Fault['kind'];
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  const body = Buffer.from(JSON.stringify(value ?? null));
  response.writeHead(status, { 'content-type': 'application/json;charset=UTF-8', 'content-length': body.length });
  response.end(body);
}

/** The agent's HTTP side: one request at a time, each counted, and subject to the injected faults. */
export class AgentServer {
  agent: Agent;
  requests: RequestRecord[] = [];
  readonly faults: Faults = new Faults();
  private downUntil: number = 0;
  private queue: Promise<void> = Promise.resolve();
  private waits: AbortController = new AbortController();

  constructor(
    private readonly desktop: Desktop,
    private readonly settings: Settings,
  ) {
    this.agent = new Agent(desktop);
  }

  accept(request: IncomingMessage, response: ServerResponse): void {
    // Like the agent, this takes a body that is not JSON for an empty one.
    const body = request.method === 'POST' ? json(request).catch(() => undefined) : undefined;
    this.queue = this.queue
      .then(async () => this.serve(request, await body, response))
      .catch(() => void response.destroy());
  }

  /** Resolves once the requests accepted so far are done. */
  idle(): Promise<void> {
    return this.queue;
  }

  /** Loses the session, and drops every connection for `ms`. The apps live on. */
  crash(ms: number): void {
    this.agent = new Agent(this.desktop);
    this.downUntil = performance.now() + ms;
  }

  /** Disarms the faults, cuts short any wait, and brings a crashed agent back. */
  async heal(): Promise<void> {
    this.faults.clear();
    this.downUntil = 0;
    this.waits.abort();
    await this.idle();
    this.waits = new AbortController();
  }

  private async wait(ms: number): Promise<void> {
    if (ms > 0) await sleep(ms, undefined, { signal: this.waits.signal }).catch(() => {});
  }

  private async serve(request: IncomingMessage, body: unknown, response: ServerResponse): Promise<void> {
    const started = performance.now();
    if (started < this.downUntil) return void response.destroy();
    const url = new URL(request.url ?? '/', 'http://agent');
    const match = matchRoute(request.method ?? '', url);
    const { name: route = `${request.method} ${url.pathname}`, kind = 'other' } = match?.route ?? {};
    const record: RequestRecord = { route, kind, status: null, treeReads: 0, elementsRead: 0, ms: 0 };
    this.requests.push(record);
    const { kind: fault, ms = 0 } = this.faults.take(record) ?? {};
    if (fault) record.fault = fault;
    if (fault === 'crash') {
      this.crash(ms);
      return void response.destroy();
    }
    if (!match && this.servePlainText(route, response)) return;

    if (fault === 'delay') await this.wait(ms);
    const { agent } = this;
    agent.reads = [];
    agent.stallMs = 0;
    const [status, value] = outcomeOf(() => {
      if (fault === 'error') throw new AgentError('unknown error', 'An injected fault');
      if (!match) throw new AgentError('unknown command', `Unhandled endpoint: ${route}`);
      return fault === 'ignore' ? null : this.call(match, body);
    });
    record.treeReads = agent.reads.length;
    record.elementsRead = agent.reads.reduce((sum, size) => sum + size, 0);
    await this.wait(
      agent.stallMs + record.elementsRead * this.settings.elementDelayMs + (fault === 'late-reply' ? ms : 0),
    );
    if (fault === 'drop') response.destroy();
    else {
      record.status = status;
      sendJson(response, status, { value: value ?? null, sessionId: agent.session?.id ?? null });
    }
    record.ms = performance.now() - started;
  }

  private servePlainText(route: string, response: ServerResponse): boolean {
    const text = { 'GET /health': 'I-AM-ALIVE', 'DELETE /': 'Shutting down' }[route];
    if (route === 'DELETE /') this.crash(Number.POSITIVE_INFINITY);
    if (text) response.end(text);
    return text !== undefined;
  }

  private call({ route, params }: RouteMatch, body: unknown): unknown {
    const { agent, desktop, settings } = this;
    if (route.inSession && params.sessionId !== agent.session?.id) {
      throw new AgentError('invalid session id', 'Session does not exist');
    }
    const session = route.inSession ? agent.session : undefined;
    if (route.kind === 'input' && desktop.prompt && session?.useDefaultUiInterruptionsHandling) {
      desktop.record('answer', desktop.app(desktop.prompt), { target: "Don't Allow" });
      desktop.prompt = undefined;
    }
    return route.handle({ agent, desktop, session, params, body: new Fields(body), settings });
  }
}

function outcomeOf(run: () => unknown): [status: number, value: unknown] {
  try {
    return [200, run()];
  } catch (thrown) {
    const { status, error, message } =
      thrown instanceof AgentError ? thrown : new AgentError('unknown error', String(thrown));
    return [status, { error, message, traceback: '' }];
  }
}
