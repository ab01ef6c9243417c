// A mac that shares no code with the reference, and has none of its departures. It follows level `required`, or with
// its quirks level `original`, and asks the host as fsq-mac does.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { quote } from '../../../../../src/platform/shell-word.js';
import { DESKTOP_COMMANDS } from './commands.js';
import { Desktop, Refusal, refuse } from './desktop.js';
import { now, record, TRACE_COMMANDS } from './traces.js';

const SWITCHES = 'pretty allow-dangerous verbose debug version first-match';
const VALUES = 'session strategy timeout id role name label xpath input-method element rect output';
const options = Object.fromEntries([
  ...SWITCHES.split(' ').map((name) => [name, { type: 'boolean', ...(name === 'verbose' && { short: 'v' }) }]),
  ...VALUES.split(' ').map((name) => [name, { type: 'string', ...(name === 'output' && { short: 'o' }) }]),
]);
const RETRYABLE = /BACKEND_|TIMEOUT|(WINDOW|ELEMENT)_NOT_FOUND|STALE/;

const SESSION_COMMANDS = {
  'session.start': [
    '',
    (daemon) => {
      const remembered = { frontmost_app: null, frontmost_window: null, last_element_refs: {}, last_error: null };
      const backend = { backend_type: 'appium_mac2', backend_connection: null };
      daemon.active = {
        session_id: `s${++daemon.started}`,
        ...remembered,
        ...backend,
        created_at: now(),
        updated_at: now(),
      };
      daemon.sessions.push(daemon.active);
      return daemon.active;
    },
  ],
  'session.get': ['', (daemon, args) => daemon.sessionOf(args) ?? refuse('SESSION_NOT_FOUND')],
  'session.list': ['', ({ sessions }) => ({ sessions })],
  'session.end': [
    '',
    async (daemon, args) => {
      const ended = daemon.sessionOf(args) ?? refuse('SESSION_NOT_FOUND');
      daemon.sessions = daemon.sessions.filter((session) => session !== ended);
      if (daemon.active === ended) daemon.active = daemon.sessions.at(daemon.quirks ? 0 : -1);
      if (ended.frontmost_app) await daemon.desktop.close();
      return { ended: ended.session_id };
    },
  ],
};
const OWN_COMMANDS = { ...SESSION_COMMANDS, ...TRACE_COMMANDS };

/** Throws if the command line cannot be parsed. */
function parse(argv: string[], quirks: boolean) {
  const { values, positionals } = parseArgs({ args: argv, options, strict: !quirks, allowPositionals: true });
  const [command, words] = [positionals.slice(0, 2).join('.'), positionals.slice(2)];
  const [signature] = OWN_COMMANDS[command] ?? DESKTOP_COMMANDS[command];
  const all = signature.match(/\S+/g) ?? [];
  const names = words.length < all.length && all[1] === 'text' ? ['text'] : all;
  if (names.slice(words.length).some((name) => !name.endsWith('?')) || /\D/.test(values.timeout ?? '')) throw Error();
  const entries = [...Object.entries(values), ...words.map((word, index) => [names[index], word])];
  return {
    command,
    args: Object.fromEntries(entries.map(([key, value]) => [key.replace('-', '_').replace('?', ''), value])),
  };
}

class Daemon {
  sessions = [];
  started = 0;
  active;
  trace;

  constructor(
    readonly desktop: Desktop,
    readonly quirks: boolean,
  ) {}

  sessionOf({ session }) {
    return session ? this.sessions.find(({ session_id }) => session_id === session) : this.active;
  }

  async perform(command: string, args) {
    if (OWN_COMMANDS[command]) return OWN_COMMANDS[command][1](this, args);
    if (command === 'app.terminate' && !args.allow_dangerous) refuse('ACTION_BLOCKED');
    const session = command.startsWith('doctor') || (this.sessionOf(args) ?? refuse('SESSION_NOT_FOUND'));
    const run = async () => DESKTOP_COMMANDS[command][1](this.desktop, args, session);
    return this.trace ? record(this, command, args, run) : run();
  }

  async answer({ command, args }): Promise<[status: number, text: string]> {
    const [{ value, reason }] = await Promise.allSettled([this.perform(command, args)]);
    if (reason && !(reason instanceof Refusal)) return [3, reason.stack];
    if (typeof value === 'string') return [0, value];
    const { code, details, data = value } = reason ?? {};
    if (args.pretty) return code ? [1, `ERROR [${code}]: `] : [0, `OK  ${command}`];
    const hasNone = /^(session\.(list|end)|doctor)/.test(command) || code === 'ACTION_BLOCKED';
    const { session_id = null, frontmost_app = null } = (hasNone ? undefined : this.sessionOf(args)) ?? {};
    const next = code === 'SESSION_NOT_FOUND' ? 'mac session start' : 'mac element inspect';
    const error = {
      code,
      message: '',
      retryable: RETRYABLE.test(code),
      details,
      suggested_next_action: next,
      doctor_hint: null,
    };
    const envelope = {
      ...{ ok: !code, command: command.replace(/^doctor\.(permissions|backend)/, 'doctor'), session_id, data },
      error: code ? error : null,
      meta: { backend: 'appium_mac2', duration_ms: 0, timestamp: now(), frontmost_app, frontmost_window: null },
    };
    return [code ? 1 : 0, JSON.stringify(envelope)];
  }
}

/** Its daemon lives in this process. `command` and `stop` are what `--impl` and `--stop` take. */
export async function startSmallMac(level: 'required' | 'original') {
  const quirks = level === 'original';
  let daemon: Daemon | undefined;
  async function serve([home, PATH, ...argv]: string[]) {
    if (argv[0] === '--version') return [0, '0.0.1'];
    if (argv[0] === 'stop') {
      await daemon?.desktop.close();
      daemon = undefined;
      return [0, ''];
    }
    daemon ??= new Daemon(
      new Desktop(JSON.parse(readFileSync(join(home, '.fsq-mac/config.json'), 'utf8')), PATH, quirks),
      quirks,
    );
    try {
      return daemon.answer(parse(argv, quirks));
    } catch {
      return [2, 'usage: mac DOMAIN ACTION'];
    }
  }
  const server = createServer((socket) => {
    let received = '';
    socket.setEncoding('utf8').on('data', async (chunk) => {
      received += chunk;
      const [count, ...words] = received.split('\0').slice(0, -1);
      if (words.length === Number(count) + 2) socket.end(`${(await serve(words)).join('\n')}\n`);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const command = `bash ${quote(join(import.meta.dirname, 'client.sh'))} ${server.address().port}`;
  return { command, stop: `${command} stop`, close: () => server.close() };
}
