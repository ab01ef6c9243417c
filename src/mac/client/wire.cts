// The whole of a warm client. Its start-up is most of a command's cost, so it is CommonJS and loads two built-ins.
import fs = require('node:fs');
import net = require('node:net');

/** Relative: both ends work from the state folder, since a socket's path may have only about 100 bytes. */
const SOCKET = 'daemon.sock';
const SECRET_PREFIX = 'MAC_SECRET_';
const DEFAULT_TIMEOUT_MS = 120_000;
/** How long after a command's own timeout the client gives up on the daemon. */
const GRACE_MS = 2000;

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

function parseReply(bytes: Buffer): wire.Reply | undefined {
  const end = bytes.indexOf('\n');
  if (end < 0) return undefined;
  const header: wire.Header = JSON.parse(bytes.toString('utf8', 0, end));
  const output = bytes.subarray(end + 1);
  return output.length === header.bytes ? { outcome: header.outcome, output } : undefined;
}

/** Sends one request, once. Closing the connection, as `signal` does, cancels the command. */
function exchange(ask: wire.Ask, timeoutMs: number, signal?: AbortSignal): Promise<wire.Reply> {
  const cwd = process.cwd();
  let failure: wire.Reply['outcome'] = 'absent';
  let socket: net.Socket;
  try {
    process.chdir(stateFolder());
    socket = net.connect({ path: SOCKET, signal });
  } catch {
    return Promise.resolve({ outcome: failure, output: Buffer.alloc(0) });
  } finally {
    process.chdir(cwd);
  }
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const timer = setTimeout(() => {
      failure = 'silent';
      socket.destroy();
    }, timeoutMs + GRACE_MS);
    const finish = (): void => {
      clearTimeout(timer);
      resolve(parseReply(Buffer.concat(chunks)) ?? { outcome: failure, output: Buffer.alloc(0) });
    };
    socket.on('connect', () => {
      failure = 'lost';
      socket.write(`${JSON.stringify({ ...ask, build: BUILD, cwd, secrets: secrets() })}\n`);
    });
    socket.on('data', (chunk: Buffer) => chunks.push(chunk));
    socket.on('end', finish).on('close', finish).on('error', finish);
  });
}

const wire = { SOCKET, SECRET_PREFIX, DEFAULT_TIMEOUT_MS, VERSION, BUILD, stateFolder, exchange };
export = wire;
