import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport, type Tool, type Transport } from '@modelcontextprotocol/client';
import { isListening, type Program, type Ready } from '../../../effects/index.js';
import { messageOf, PortproofError } from '../../../platform/error.js';
import { VERSION } from '../../../platform/package.js';
import { type Arguments, type Reply, replyOf } from './reply.js';
import { ProgramTransport } from './stdio.js';

export interface ServerInfo {
  name: string;
  version: string;
  protocol: string;
  transport: 'stdio' | 'http';
}

export interface ConnectionOptions {
  /** For each call, in milliseconds. */
  timeout: number;
  /** Of an HTTP server's endpoint. */
  path?: string;
}

/** More than this in answer to one call is a flood. */
const MAX_BYTES = 64 * 1024 ** 2;
const NEVER = 2 ** 31 - 1;
/** A server of 2026 refuses `initialize`, while one of 2025 may not survive `server/discover`. So the older goes first. */
const MODES = ['legacy', 'auto'] as const;

/** The official client, connected anew at each start of the server, by stdio or by HTTP, whichever answers. */
export class Connection {
  info!: ServerInfo;
  readonly #options: ConnectionOptions;
  #client: Client | undefined;
  #program!: Program;
  #modes: readonly (typeof MODES)[number][] = MODES;
  #paths: string[];
  #bytes = 0;
  #interrupt: ((reason: string) => void) | undefined;

  constructor(options: ConnectionOptions) {
    this.#options = options;
    this.#paths = options.path ? [options.path] : ['/mcp', '/'];
  }

  readonly ready: Ready = async (program, { port, signal }) => {
    void this.#client?.close().catch(() => {});
    this.#program = program;
    const stdio = new ProgramTransport(program, (count) => this.#count(count));
    const overStdio = async (): Promise<Client> => {
      if (this.info?.transport === 'http') return new Promise(() => {});
      return this.#connect(() => stdio, 'stdio');
    };
    const overHttp = async (): Promise<Client> => {
      while (this.info?.transport === 'stdio' || !(await isListening(port)))
        await sleep(this.info?.transport === 'stdio' ? NEVER : 10, 0, { signal });
      const faults: string[] = [];
      for (const path of this.#paths) {
        const url = new URL(path, `http://127.0.0.1:${port}`);
        try {
          const client = await this.#connect(
            () => new StreamableHTTPClientTransport(url, { fetch: this.#fetch }),
            'http',
          );
          this.#paths = [path];
          return client;
        } catch (error) {
          faults.push(`${path}: ${messageOf(error).slice(0, 200)}`);
        }
      }
      // It may speak on stdio, and listen for another purpose.
      await sleep(2000, 0, { signal });
      throw new Error(`${faults.join('; ')}. Name its endpoint with --path`);
    };
    try {
      this.#client = await Promise.race([overStdio(), overHttp()]);
    } catch (error) {
      // If it has ended, its own last words say more.
      await sleep(500, 0, { signal }).catch(() => {});
      throw new PortproofError('portproof_subject_not_started', `--start does not speak MCP: ${messageOf(error)}`);
    }
  };

  async #connect(open: () => Transport, transport: ServerInfo['transport']): Promise<Client> {
    let fault: unknown;
    for (const mode of this.#modes) {
      const options = { versionNegotiation: { mode }, listMaxPages: 10_000 };
      const client = new Client({ name: 'portproof', version: VERSION }, options);
      client.fallbackRequestHandler = async ({ method }) => {
        if (/^(elicitation|sampling)\//.test(method)) this.#interrupt?.('it asked for input');
        throw new Error(`${method} is not supported`);
      };
      try {
        const channel = open();
        await client.connect(channel, { timeout: NEVER }).catch(async (error) => {
          await channel.close();
          throw error;
        });
      } catch (error) {
        fault ??= error;
        continue;
      }
      const { name = 'unnamed', version = '' } = client.getServerVersion() ?? {};
      this.info = { name, version, protocol: client.getNegotiatedProtocolVersion() ?? '', transport };
      this.#modes = [mode];
      return client;
    }
    throw fault;
  }

  #count(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > MAX_BYTES) this.#interrupt?.('it flooded the client');
  }

  readonly #fetch = async (url: string | URL, init?: RequestInit): Promise<Response> => {
    const response = await fetch(url, { ...init, redirect: 'follow' });
    const counted = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, control) => {
        this.#count(chunk.length);
        if (this.#bytes > MAX_BYTES) control.error(new Error('flood'));
        else control.enqueue(chunk);
      },
    });
    return response.body ? new Response(response.body.pipeThrough(counted), response) : response;
  };

  /** Every page of the list. */
  async tools(): Promise<Tool[]> {
    this.#bytes = 0;
    try {
      return (await (this.#client as Client).listTools(undefined, { cacheMode: 'bypass', timeout: 60_000 })).tools;
    } catch (error) {
      throw new PortproofError('portproof_tools_unlisted', `tools/list failed: ${messageOf(error).slice(0, 1000)}`);
    }
  }

  /** The protocol of 2026 has no ping. */
  async ping(): Promise<void> {
    await this.#client?.ping({ timeout: 1000 }).catch(() => {});
  }

  /** Whether the server is still in working order. */
  async answers(): Promise<boolean> {
    if (!this.#program.alive || this.#bytes > MAX_BYTES / 8) return false;
    const listing = this.#client?.listTools(undefined, { cacheMode: 'bypass', timeout: this.#options.timeout });
    return Boolean(await listing?.catch(() => undefined));
  }

  /** Never throws: whatever the server does is the outcome of this call. */
  async call({ outputSchema: _unchecked, ...tool }: Tool, args: Arguments): Promise<Reply> {
    const [{ timeout }, program, control] = [this.#options, this.#program, new AbortController()];
    this.#bytes = 0;
    const interrupted = new Promise<string>((resolve) => {
      this.#interrupt = resolve;
    });
    const timer = setTimeout(() => this.#interrupt?.(`it did not answer in ${timeout / 1000} s`), timeout);
    // The client would throw for a reply that breaks the output schema, though the call has run.
    const options = { toolDefinition: tool, timeout: NEVER, signal: control.signal };
    try {
      const answer = (this.#client as Client).callTool({ name: tool.name, arguments: args }, options);
      const result = await Promise.race([answer, interrupted]);
      return typeof result === 'string' ? { outcome: 'broken', text: result } : replyOf(result);
    } catch (error) {
      const [text, code] = [messageOf(error), (error as { code?: unknown }).code];
      if (/input.required|elicit|sampling/i.test(text)) return { outcome: 'refused', text: 'it asked for input' };
      if (typeof code === 'number' && code < 0) return { outcome: 'refused', text };
      const ended = await Promise.race([program.ended, sleep(300)]);
      return ended ? { outcome: 'broken', text: `the server ended (${ended})` } : { outcome: 'broken', text };
    } finally {
      clearTimeout(timer);
      this.#interrupt = undefined;
      control.abort();
    }
  }
}
