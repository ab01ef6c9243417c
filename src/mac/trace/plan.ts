import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import { checkArgs } from '../contract/params.js';
import { type Args, type Signature, wordsOf } from '../contract/signature.js';
import type { Step, Trace } from './manifest.js';
import { holdsRef, locatorQuery, usesRef } from './portable.js';

export type CommandFinder = (name: string) => Signature | undefined;

export interface Runnable {
  command: Signature;
  args: Args;
}

/** A step as it can be run again, or why it cannot. */
export type Plan = (Runnable | { obstacle: string }) & {
  step: Step;
  /** The app to activate first, where the recording moved to another session's. */
  switchTo?: string;
};

function deliveryOf({ ok, error }: Step): unknown {
  return ok ? 'sent' : isObject(error?.details) && error.details.delivery;
}

/** The recorded session is gone, and a recorded permission is not the caller's. */
function runnable(step: Step, find: CommandFinder): Runnable | { obstacle: string } {
  // Running it could do the action twice, and leaving it out not at all.
  if (deliveryOf(step) === 'unknown') return { obstacle: 'the trace does not say whether it reached the app' };
  const command = find(step.command);
  if (!command || ['session', 'trace'].includes(wordsOf(command)[0])) return { obstacle: 'no such command replays' };
  const { session, allow_dangerous, ...args } = { ...step.locator_query, ...step.args };
  // fsq-mac keeps a ref beside locator flags, though the ref means nothing in another run.
  if (holdsRef(args.ref) && Object.keys(locatorQuery(args)).length > 0) delete args.ref;
  if (!step.replayable || usesRef(args)) return { obstacle: 'it names its element by a ref of the recorded session' };
  try {
    return { command, args: checkArgs(command, args) };
  } catch (cause) {
    return { obstacle: messageOf(cause).replace(/\.$/, '') };
  }
}

/** A step that failed may still have changed the app, as when a field took only part of its text. */
export function mayHaveActed(step: Step): boolean {
  return deliveryOf(step) === 'sent' || deliveryOf(step) === 'unknown';
}

/** The app that must be open before the steps run. A recording that began without one may have used a session's. */
export function firstApp({ frontmost_app, steps }: Trace): string | undefined {
  return frontmost_app ?? (steps[0] && 'bundle_id' in steps[0].args ? undefined : steps[0]?.app);
}

/** Plans the steps that are to be run, out of those of a trace. */
export function planSteps({ frontmost_app }: Trace, steps: Step[], find: CommandFinder): Plan[] {
  let current = frontmost_app ?? undefined;
  return steps.map((step) => {
    const { app, ok, command, args } = step;
    const opens = ['app.launch', 'app.activate'].includes(command);
    const switchTo = current !== undefined && app !== current && !('bundle_id' in args) ? app : undefined;
    current = ok && opens ? String(args.bundle_id) : (switchTo ?? current ?? app);
    return { ...runnable(step, find), step, switchTo };
  });
}
