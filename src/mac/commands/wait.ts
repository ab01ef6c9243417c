import type { Fields } from '../contract/error.js';
import { MacError, toMacError } from '../contract/error.js';
import { BUNDLE, SEARCH } from '../contract/params.js';
import { locatorOf } from '../elements/locator.js';
import { checkCouldMatch, present } from '../elements/search.js';
import { windowsOf } from '../tree/tree.js';
import { stateOf } from './app.js';
import { type Command, type Context, command } from './definition.js';
import { keepTrying } from './polling.js';

const WAIT = { safety: 'SAFE', leastTimeoutMs: 1000 } as const;
const GONE = { gone: { type: 'boolean', description: 'Wait until it is no longer so.' } } as const;

interface Awaited {
  gone?: boolean;
  /** What is the case while it is there, and while it is not. */
  there: string;
  missing: string;
  details?: Fields;
}

/** `look` gives the reply's data if the thing is there. */
async function waitFor(context: Context, awaited: Awaited, look: () => Promise<Fields | undefined>): Promise<Fields> {
  const { gone = false, there, missing, details } = awaited;
  const attempt = async (): Promise<Fields> => {
    const data = await look();
    if (gone === (data === undefined)) return { found: !gone, ...data };
    throw new MacError('ASSERTION_FAILED', gone ? there : missing);
  };
  return keepTrying(context, ['ASSERTION_FAILED'], attempt).catch((cause: unknown) => {
    const { code, message } = toMacError(cause);
    if (code !== 'ASSERTION_FAILED') throw cause;
    throw new MacError('TIMEOUT', `${message} Waited ${context.deadline.totalMs} ms.`, { details });
  });
}

export const WAIT_COMMANDS: Command[] = [
  command({
    ...WAIT,
    name: 'wait.element',
    summary: 'Wait until an element exists.',
    params: { ...SEARCH, ...GONE },
    returns: 'found',
    async onDesktop(desktop, args, context) {
      const locator = locatorOf({ ...args, ref: args.locator });
      if (args.gone) checkCouldMatch(desktop, locator);
      const { query } = locator;
      const [there, missing] = [
        `An element still matches ${JSON.stringify(query)}.`,
        `No element matches ${JSON.stringify(query)}.`,
      ];
      return waitFor(context, { gone: args.gone, there, missing, details: { query } }, async () => {
        const {
          tree,
          nodes: [node],
        } = await present(desktop, locator);
        if (node) desktop.located.set('ref', { tree, node });
        return node && {};
      });
    },
  }),
  command({
    ...WAIT,
    name: 'wait.window',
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
      ...GONE,
    },
    returns: 'found, title',
    async onDesktop(desktop, { title, gone }, context) {
      if (gone) desktop.needApp();
      const [there, missing] = [
        `A window still has "${title}" in its title.`,
        `No window has "${title}" in its title.`,
      ];
      return waitFor(context, { gone, there, missing }, async () => {
        const window = windowsOf(await desktop.tree()).find((node) =>
          node.title.toLowerCase().includes(title.toLowerCase()),
        );
        return window && { title: window.title };
      });
    },
  }),
  command({
    ...WAIT,
    name: 'wait.app',
    summary: 'Wait until an app runs.',
    params: { ...BUNDLE, ...GONE },
    returns: 'found, bundle_id',
    onDesktop: (desktop, { bundle_id, gone }, context) =>
      waitFor(
        context,
        { gone, there: `${bundle_id} still runs.`, missing: `${bundle_id} is not running.` },
        async () => ((await stateOf(desktop, bundle_id)) === 'stopped' ? undefined : { bundle_id }),
      ),
  }),
];
