import { type Fields, invalid, MacError } from '../contract/error.js';
import type { GlobalArgs } from '../contract/params.js';
import { BUNDLE, LOCATOR_FLAGS, TARGET } from '../contract/params.js';
import type { ArgsOf, Params, Signature } from '../contract/signature.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { type LocatorArgs, locatorOf } from '../elements/locator.js';
import { wholeValue } from '../elements/long-text.js';
import { checkCouldMatch, locate, present } from '../elements/search.js';
import { SECURE_FIELD } from '../tree/roles.js';
import { textOf } from '../tree/tree.js';
import { stateOf } from './app.js';
import { type Command, command } from './definition.js';
import { keepTrying } from './polling.js';

const GROUP = { ref: { ...TARGET.ref, description: 'Locator text.' }, ...LOCATOR_FLAGS } as const;

const failed = (message: string, details: Fields): MacError => new MacError('ASSERTION_FAILED', message, { details });
const find = (desktop: Desktop, args: LocatorArgs): Promise<Located> => locate(desktop, locatorOf(args));

interface Assertion<P extends Params> extends Omit<Signature<P>, 'safety'> {
  check(desktop: Desktop, args: ArgsOf<P> & GlobalArgs): Promise<Fields>;
}

/** It is judged once, unless the caller gives a timeout. */
function assertion<const P extends Params>({ check, ...signature }: Assertion<P>): Command {
  return command<P>({
    ...signature,
    safety: 'SAFE',
    onDesktop: (desktop, args, context) =>
      args.timeout === undefined
        ? check(desktop, args)
        : keepTrying(context, ['ASSERTION_FAILED', 'ELEMENT_NOT_FOUND', 'ELEMENT_AMBIGUOUS'], () =>
            check(desktop, args),
          ),
  });
}

async function checkCount(desktop: Desktop, args: LocatorArgs, expected: number): Promise<Fields> {
  const locator = locatorOf(args);
  checkCouldMatch(desktop, locator);
  const actual = (await present(desktop, locator)).nodes.length;
  if (actual === expected) return {};
  const { query } = locator;
  throw failed(`Expected ${expected} elements to match ${JSON.stringify(query)}, but found ${actual}.`, {
    query,
    expected,
    actual,
  });
}

function state(property: 'visible' | 'enabled', summary: string): Command {
  return assertion({
    name: `assert.${property}`,
    summary,
    params: TARGET,
    returns: 'nothing',
    async check(desktop, args) {
      const { node } = await find(desktop, args);
      if (!node[property]) throw failed(`The element is not ${property}.`, { element_bounds: node.frame });
      return {};
    },
  });
}

function content(property: 'text' | 'value', summary: string): Command {
  return assertion({
    name: `assert.${property}`,
    summary,
    params: {
      expected: {
        type: 'string',
        positional: true,
        required: true,
        secret: true,
        metavar: 'EXPECTED',
        description: 'Compared exactly, and whole unless --contains is given.',
      },
      ...TARGET,
      contains: { type: 'boolean', description: 'Pass if EXPECTED is any part of it.' },
    },
    returns: 'nothing',
    async check(desktop, args) {
      const { expected, contains } = args;
      if (contains && expected === '') throw invalid('Every text contains the empty one, so that could not fail.');
      const located = await find(desktop, args);
      const value = await wholeValue(desktop, located);
      const actual = property === 'text' ? textOf({ ...located.node, value }) : (value ?? '');
      if (contains ? actual.includes(expected) : actual === expected) return {};
      if (located.node.role === SECURE_FIELD) throw failed('A secure field does not give away its text.', {});
      const message = `Expected ${property} ${contains ? 'containing ' : ''}${JSON.stringify(expected)}, but found ${JSON.stringify(actual)}.`;
      throw failed(message, { expected, actual });
    },
  });
}

export const ASSERT_COMMANDS: Command[] = [
  state('visible', 'Check that an element shows in its window and scroll views, and is in no closed menu.'),
  state('enabled', 'Check that an element is enabled. Only a control can fail this.'),
  content('text', "Check an element's text: the first of value, label, placeholder and title."),
  content('value', "Check an element's value."),
  assertion({
    name: 'assert.absent',
    summary:
      'Check that no element matches. One that is scrolled away counts; one in a closed menu only with --role MenuItem.',
    params: GROUP,
    returns: 'nothing',
    check: (desktop, args) => checkCount(desktop, args, 0),
  }),
  assertion({
    name: 'assert.count',
    summary: 'Check how many elements match, counted as by assert absent.',
    params: {
      count: {
        type: 'integer',
        positional: true,
        required: true,
        range: [0, 1_000_000],
        metavar: 'COUNT',
        description: 'The exact number.',
      },
      ...GROUP,
    },
    returns: 'nothing',
    check: (desktop, args) => checkCount(desktop, args, args.count),
  }),
  assertion({
    name: 'assert.app-running',
    summary: 'Check that an app runs.',
    params: BUNDLE,
    returns: 'bundle_id, running',
    async check(desktop, { bundle_id }) {
      const data = { bundle_id, running: (await stateOf(desktop, bundle_id)) !== 'stopped' };
      if (!data.running) throw failed(`${bundle_id} is not running.`, data);
      return data;
    },
  }),
  assertion({
    name: 'assert.app-frontmost',
    summary: 'Check that an app is in front.',
    params: BUNDLE,
    returns: 'name, bundle_id',
    async check(desktop, { bundle_id: expected }) {
      const front = await desktop.askHost('frontmost-app');
      if (front.bundle_id === expected) return front;
      throw failed(`${front.bundle_id} is in front, not ${expected}.`, { expected, actual: front.bundle_id });
    },
  }),
];
