import { type Command, wordsOf } from '../commands/definition.js';
import { findCommand } from '../commands/table.js';
import type { Fields } from '../error.js';
import type { Step } from './manifest.js';
import { holdsRef, locatorQuery, usesRef } from './portable.js';

/** A step as it can be run again, or why it cannot. */
export type Plan = { command: Command; args: Fields } | { obstacle: string };

/** The recorded session is gone, and a recorded permission is not the caller's. */
export function planOf(step: Step): Plan {
  const command = findCommand(step.command);
  if (!command || ['session', 'trace'].includes(wordsOf(command)[0]))
    return { obstacle: 'it is no command that replays' };
  const { session, allow_dangerous, ...recorded } = { ...step.locator_query, ...step.args };
  const args = Object.fromEntries(Object.entries(recorded).filter(([, value]) => value !== null));
  // fsq-mac keeps a ref beside locator flags, though the ref means nothing in another run.
  if (holdsRef(args.ref) && Object.keys(locatorQuery(args)).length > 0) delete args.ref;
  if (!step.replayable || usesRef(args)) return { obstacle: 'it names its element by a ref of the recorded session' };
  return { command, args };
}
