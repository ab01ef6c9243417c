// The whole of a warm client. Its start-up is most of a command's cost, so it is CommonJS and loads two built-ins.
import fs = require('node:fs');
import net = require('node:net');

/** Relative: both ends work from the state folder, since a socket's path may have only about 100 bytes. */
const SOCKET = 'daemon.sock';
const SECRET_PREFIX = 'MAC_SECRET_';
const DEFAULT_TIMEOUT_MS = 120_000;
/** How long after a command's own timeout the client gives up on the daemon. */
const GRACE_MS = 2000;
const READ_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

const VERSION: string = JSON.parse(fs.readFileSync(`${__dirname}/../../../package.json`, 'utf8')).version;
/** Differs after an upgrade or a rebuild, so that an older daemon is noticed. */
const BUILD = `${VERSION}+${Math.floor(fs.statSync(__filename).mtimeMs)}`;

namespace wire {
  /** A command line for the daemon to parse, a parsed command, or a word with the daemon itself. */
  export type Ask =
    | { argv: string[] }
    | { command: string; args: unknown; confined?: boolean }
    | { control: 'ping' | 'status' | 'stop' | 'retire' };

  export type Request = Ask & { build: string; cwd: string; secrets: Record<string, string | undefined> };

  /** The first line of a reply. `bytes` of output follow it. */
  export interface Header {
    /** `declined`: the command line is for the client itself. `outdated`: another build. Neither has run anything. */
    outcome: 'ok' | 'failed' | 'declined' | 'outdated';
    bytes: number;
  }

  /** `absent`: nothing was sent. `lost` and `silent`: the command was sent, and may have run. */
  export interface Reply {
    outcome: Header['outcome'] | 'absent' | 'lost' | 'silent';
    output: Buffer;
  }
}

function stateFolder(): string {
  return `${process.env.HOME || require('node:os').homedir()}/.fsq-mac`;
}

function secrets(): Record<string, string | undefined> {
  const names = Object.keys(process.env).filter((name) => name.startsWith(SECRET_PREFIX));
  return Object.fromEntries(names.map((name) => [name, process.env[name]]));
}

/** Collects the chunks of a reply, and gives it once it is whole. */
function replyReader(): (chunk: Buffer) => wire.Reply | undefined {
  let chunks: Buffer[] = [];
  let header: wire.Header | undefined;
  let length = 0;
  return (chunk) => {
    const end = header ? -1 : chunk.indexOf(NEWLINE);
    if (end >= 0) {
      header = JSON.parse(Buffer.concat([...chunks, chunk.subarray(0, end)]).toString());
      chunks = [];
      length = 0;
    }
    chunks.push(chunk.subarray(end + 1));
    length += chunk.length - end - 1;
    return header?.bytes === length ? { outcome: header.outcome, output: Buffer.concat(chunks) } : undefined;
  };
}

/** Sends one request, once. Closing the connection, as `signal` does, cancels the command. */
function exchange(ask: wire.Ask, timeoutMs: number, signal?: AbortSignal): Promise<wire.Reply> {
  const cwd = process.cwd();
  return new Promise((resolve) => {
    let failure: wire.Reply['outcome'] = 'absent';
    let socket: net.Socket | undefined;
    const finish = (reply: wire.Reply = { outcome: failure, output: Buffer.alloc(0) }): void => {
      resolve(reply);
      // Later, since a client that has its reply exits first, and so saves the work.
      queueMicrotask(() => {
        clearTimeout(timer);
        socket?.destroy();
      });
    };
    const timer = setTimeout(() => finish({ outcome: 'silent', output: Buffer.alloc(0) }), timeoutMs + GRACE_MS);
    const read = replyReader();
    // `onread` bypasses the stream machinery, which is slow on first use.
    const callback = (length: number, buffer: Uint8Array): boolean => {
      const reply = read(Buffer.from(buffer.subarray(0, length)));
      if (reply) finish(reply);
      return true;
    };
    try {
      process.chdir(stateFolder());
      socket = net.connect({ path: SOCKET, signal, onread: { buffer: Buffer.allocUnsafe(READ_BYTES), callback } });
    } catch {
      return finish();
    } finally {
      process.chdir(cwd);
    }
    socket.on('error', () => finish()).on('close', () => finish());
    socket.on('connect', () => {
      failure = 'lost';
      socket.write(`${JSON.stringify({ ...ask, build: BUILD, cwd, secrets: secrets() })}\n`);
    });
  });
}

const wire = { SOCKET, SECRET_PREFIX, DEFAULT_TIMEOUT_MS, VERSION, BUILD, stateFolder, exchange };
export = wire;
