import type { Caller } from '../contract/caller.js';
import type { Deadline } from '../contract/deadline.js';
import type { Fields } from '../contract/error.js';
import type { GlobalArgs } from '../contract/params.js';
import type { ArgsOf, Params, Signature } from '../contract/signature.js';
import type { Desktop } from '../desktop/desktop.js';
import type { Turn } from '../desktop/queue.js';
import type { Setup } from '../desktop/setup.js';
import type { Recording } from '../trace/recording.js';
import type { Player } from '../trace/replay.js';

/** What the daemon lends a command. */
export interface Services extends Player {
  /** The state folder. */
  readonly folder: string;
  recording: Recording | undefined;
  setup(deadline: Deadline): Promise<Setup>;
}

export interface Context {
  engine: Services;
  caller: Caller;
  deadline: Deadline;
  turn: Turn;
}

type Result = Promise<Fields | null>;

interface DesktopCommand<P extends Params> extends Signature<P> {
  /** Runs in a session, with the desktop to itself. */
  onDesktop(desktop: Desktop, args: ArgsOf<P> & GlobalArgs, context: Context): Result;
}

interface DaemonCommand<P extends Params> extends Signature<P> {
  inDaemon(context: Context, args: ArgsOf<P> & GlobalArgs): Result;
}

/** One row of the command table. */
export type Command<P extends Params = Params> = DesktopCommand<P> | DaemonCommand<P>;

/** Types a handler's arguments from its params. `checkArgs` makes that true at run time. */
export function command<const P extends Params>(definition: Command<P>): Command {
  return definition as unknown as Command;
}
