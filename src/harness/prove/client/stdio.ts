import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { Program } from '../../../effects/index.js';
import { lineOf, linesOf } from '../../../platform/lines.js';

const MAX_MESSAGE_BYTES = 32 * 1024 ** 2;

/** MCP over the stdio of a program that is already running in the sandbox. */
export class ProgramTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** With `pid`, this tells the SDK to negotiate as over stdio. */
  readonly stderr = null;
  readonly pid: number;
  readonly #program: Program;

  /** `onBytes` is told the size of all that the program prints. */
  constructor(program: Program, onBytes: (count: number) => void) {
    [this.#program, this.pid] = [program, program.pid];
    void this.#read(onBytes);
  }

  async #read(onBytes: (count: number) => void): Promise<void> {
    async function* counted(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      for await (const chunk of stream) {
        onBytes(chunk.length);
        yield chunk;
      }
    }
    try {
      for await (const line of linesOf(counted(this.#program.stdout), MAX_MESSAGE_BYTES)) {
        const message = line?.includes('"jsonrpc"') ? parse(line.toString()) : undefined;
        if (message) this.onmessage?.(message);
      }
    } catch {
      // The program was stopped.
    }
    this.onclose?.();
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    this.#program.stdin.write(lineOf(JSON.stringify(message)));
  }

  /** The program stays, since another client may try another protocol on it. */
  async close(): Promise<void> {
    this.onclose?.();
    [this.onclose, this.onmessage] = [undefined, undefined];
  }
}

/** Anything else that a server prints to stdout is passed over. */
function parse(line: string): JSONRPCMessage | undefined {
  try {
    return JSON.parse(line.slice(line.indexOf('{')));
  } catch {
    return undefined;
  }
}
