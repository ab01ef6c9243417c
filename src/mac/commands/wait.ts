import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorCode, MacError, toMacError } from '../contract/error.js';
import { BUNDLE, SEARCH } from '../contract/params.js';
import { locatorOf } from '../elements/locator.js';
import { search } from '../elements/search.js';
import { windowsOf } from '../tree/tree.js';
import { stateOf } from './app.js';
import { type Command, type Context, command } from './definition.js';

const LEAST_WAIT_MS = 1000;

/** Polls until `attempt` stops failing with `missing`. Other commands run in between: one may bring what is awaited. */
async function waitFor<T>({ deadline, turn }: Context, missing: ErrorCode, attempt: () => Promise<T>): Promise<T> {
  const pause = async (ms: number): Promise<void> => {
    turn.leave();
    await sleep(ms);
    await turn.take();
  };
  try {
    return await deadline.poll(attempt, { forMs: Infinity, retryOn: [missing], pause });
  } catch (cause) {
    const { code, message, options } = toMacError(cause);
    if (code !== missing) throw cause;
    throw new MacError('TIMEOUT', `${message} Waited ${deadline.totalMs} ms.`, { details: options.details });
  }
}

export const WAIT_COMMANDS: Command[] = [
  command({
    name: 'wait.element',
    safety: 'SAFE',
    leastTimeoutMs: LEAST_WAIT_MS,
    summary: 'Wait until an element exists.',
    params: SEARCH,
    returns: 'found',
    async onDesktop(desktop, args, context) {
      const locator = locatorOf({ ...args, ref: args.locator });
      await waitFor(context, 'ELEMENT_NOT_FOUND', () => search(desktop, locator));
      return { found: true };
    },
  }),
  command({
    name: 'wait.window',
    safety: 'SAFE',
    leastTimeoutMs: LEAST_WAIT_MS,
    summary: 'Wait until the app has a window with this in its title.',
    params: {
      title: {
        type: 'string',
        positional: true,
        required: true,
        nonEmpty: true,
        metavar: 'TITLE',
        description: 'In any letter case.',
      },
    },
    returns: 'found, title',
    onDesktop: (desktop, { title }, context) =>
      waitFor(context, 'WINDOW_NOT_FOUND', async () => {
        const windows = windowsOf(await desktop.tree());
        const window = windows.find((node) => node.title.toLowerCase().includes(title.toLowerCase()));
        if (!window) throw new MacError('WINDOW_NOT_FOUND', `No window has "${title}" in its title.`);
        return { found: true, title: window.title };
      }),
  }),
  command({
    name: 'wait.app',
    safety: 'SAFE',
    leastTimeoutMs: LEAST_WAIT_MS,
    summary: 'Wait until an app runs.',
    params: BUNDLE,
    returns: 'found, bundle_id',
    onDesktop: (desktop, { bundle_id }, context) =>
      waitFor(context, 'APP_NOT_FOUND', async () => {
        if ((await stateOf(desktop, bundle_id)) !== 'stopped') return { found: true, bundle_id };
        throw new MacError('APP_NOT_FOUND', `${bundle_id} is not running.`);
      }),
  }),
];
