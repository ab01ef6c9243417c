import type { LogEntry } from '../../../simulator/index.js';
import { Failure } from '../../station/failure.js';
import { valueAt } from '../../station/pattern.js';
import type { Envelope } from '../../station/reply.js';

/** Commands that cannot succeed without a gesture or a key. Typing can: its text may be empty. */
const GESTURES = /^(element\.((right-|double-)?click|hover|scroll|drag)|input\.(key|hotkey|click-at)|menu\.click)$/;
/** What a command may do on the way to its action. */
const PREPARATIONS: LogEntry['action'][] = ['activate', 'clipboard'];

/**
 * Holds a reply to the simulator's log. A scenario that allows several endings and several effects
 * would otherwise pass the ending of one with the effects of another. `swallowed`: the agent ignored the input.
 */
export function checkHonesty(envelope: Envelope, effects: LogEntry[], swallowed: boolean): void {
  const acted = effects.some(({ action }) => !PREPARATIONS.includes(action));
  if (envelope.ok && GESTURES.test(envelope.command) && !acted && !swallowed) {
    throw new Failure('the reply is ok, but nothing was done to the app', { actual: effects });
  }
  // A replay's delivery is that of its failing step alone.
  if (acted && envelope.command !== 'trace.replay' && valueAt(envelope, 'error.details.delivery') === 'not_sent') {
    throw new Failure('the reply says not_sent, but the action reached the app', { actual: effects });
  }
}
