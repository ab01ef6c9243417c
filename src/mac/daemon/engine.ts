import { isObject } from '../../hardwire/format/values.js';
import { SESSION_LOST } from '../backend/appium-errors.js';
import type { Command, Context, Services } from '../commands/definition.js';
import { findCommand } from '../commands/table.js';
import type { Caller } from '../contract/caller.js';
import { Deadline } from '../contract/deadline.js';
import { type Envelope, failure, success, timestamp } from '../contract/envelope.js';
import { type Fields, invalid, MacError, toMacError } from '../contract/error.js';
import { checkArgs, type GlobalArgs } from '../contract/params.js';
import type { Args } from '../contract/signature.js';
import { wordsOf } from '../contract/signature.js';
import { Desktop } from '../desktop/desktop.js';
import { Queue } from '../desktop/queue.js';
import { Sessions } from '../desktop/sessions.js';
import { type Setup, SetupLoader } from '../desktop/setup.js';
import { stateFiles } from '../state/state-files.js';
import wire from '../state/wire.cjs';
import type { CommandFinder } from '../trace/plan.js';
import type { Recording } from '../trace/recording.js';

/** What running a command turns up, for its envelope. */
interface Progress {
  sessionId?: string;
  desktop?: Desktop;
  record?: (envelope: Envelope) => Promise<void>;
}

function withDelivery(error: MacError, desktop: Desktop | undefined): MacError {
  const delivery = desktop?.delivery ?? 'not_sent';
  // A backend fault invites a retry, which would repeat what was sent before it.
  const interrupted = delivery === 'sent' && error.code.startsWith('BACKEND_');
  if (delivery !== 'unknown' && !interrupted) return error.with({ details: { delivery } });
  const warned = new MacError(
    error.code,
    `${error.message.replace(/\.?$/, '.')} The action may have landed, and was not sent again.`,
  );
  return warned.with(error.options).with({ details: { delivery }, next: 'mac element inspect' });
}

/** Runs commands, however they arrive. It holds all state of the daemon. */
export class Engine implements Services {
  readonly sessions: Sessions;
  readonly loader: SetupLoader;
  readonly #queue = new Queue();
  readonly find: CommandFinder = findCommand;
  recording: Recording | undefined;

  constructor(readonly folder: string) {
    const files = stateFiles(folder);
    this.sessions = new Sessions(files.sessions);
    this.loader = new SetupLoader(files.config);
  }

  setup(deadline: Deadline): Promise<Setup> {
    return deadline.bound(() => this.loader.current(), 'TIMEOUT', 'the config and its plugins');
  }

  /** Never rejects: every failure is an envelope. */
  async call(name: string, input: unknown, caller: Caller): Promise<Envelope> {
    const command = findCommand(name);
    if (!command) return failure(name, invalid(`There is no command ${name}.`));
    try {
      if (command.safety === 'DANGEROUS' && !(isObject(input) && input.allow_dangerous === true)) {
        throw new MacError('ACTION_BLOCKED', `${command.name} is dangerous, and needs --allow-dangerous.`, {
          next: `mac ${wordsOf(command).join(' ')} --help`,
          details: { delivery: 'not_sent' },
        });
      }
      return await this.#run(command, checkArgs(command, input), caller);
    } catch (cause) {
      return failure(command.reportsAs ?? command.name, toMacError(cause));
    }
  }

  async #run(command: Command, args: Args & GlobalArgs, caller: Caller): Promise<Envelope> {
    const started = performance.now();
    const timeoutMs = Math.max(args.timeout ?? wire.DEFAULT_TIMEOUT_MS, command.leastTimeoutMs ?? 0);
    const deadline = new Deadline(Math.min(timeoutMs, caller.limitMs ?? timeoutMs), caller.signal);
    const context = { engine: this, caller, deadline, turn: this.#queue.turn(deadline) };
    const name = command.reportsAs ?? command.name;
    const progress: Progress = {};
    try {
      const envelope = await this.#handle(command, args, context, progress).then(
        (data) => success(name, data),
        (cause: unknown) => {
          const isMutation = 'onDesktop' in command && command.safety !== 'SAFE';
          return failure(name, isMutation ? withDelivery(toMacError(cause), progress.desktop) : toMacError(cause));
        },
      );
      this.#annotate(envelope, progress, performance.now() - started, args.verbose);
      await progress.record?.(envelope);
      return envelope;
    } finally {
      context.turn.leave();
    }
  }

  async #handle(
    command: Command,
    args: Args & GlobalArgs,
    context: Context,
    progress: Progress,
  ): Promise<Fields | null> {
    if ('inDaemon' in command) {
      const [domain] = wordsOf(command);
      if (domain === 'trace') progress.sessionId = args.session;
      if (domain === 'doctor') progress.record = await this.recording?.begin(command, args);
      const data = await command.inDaemon(context, args);
      if (typeof data?.session_id === 'string') progress.sessionId = data.session_id;
      return data;
    }
    await this.setup(context.deadline);
    const session = this.sessions.get(args.session);
    progress.sessionId = session.id;
    await context.turn.take();
    // The config may have changed during the wait.
    const desktop = new Desktop(await this.setup(context.deadline), context.deadline, session, this.sessions);
    progress.desktop = desktop;
    progress.record = await this.recording?.begin(command, args, desktop);
    try {
      return await command.onDesktop(desktop, args, context);
    } catch (cause) {
      // A restarted Appium has forgotten the session. While nothing has reached the app, starting over is safe.
      if (toMacError(cause).options.details?.reason !== SESSION_LOST || desktop.delivery !== 'not_sent') throw cause;
      return command.onDesktop(desktop, args, context);
    }
  }

  #annotate(envelope: Envelope, { sessionId, desktop }: Progress, elapsedMs: number, verbose = false): void {
    const { meta } = envelope;
    envelope.session_id = sessionId ?? null;
    meta.duration_ms = Math.round(elapsedMs);
    if (verbose) {
      meta.timing = { daemon_ms: elapsedMs, backend_ms: desktop?.backendMs ?? 0, requests: desktop?.requests ?? 0 };
    }
    const session = this.sessions.all.find(({ id }) => id === sessionId);
    if (!session) return;
    meta.backend = session.backend;
    meta.frontmost_app = session.app ?? null;
    meta.frontmost_window = session.window ?? null;
    if (!desktop) return;
    if (desktop.delivery !== 'not_sent') session.updatedAt = timestamp();
    session.lastError = envelope.error?.code ?? session.lastError;
  }
}
