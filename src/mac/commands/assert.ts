import { type Fields, MacError } from '../contract/error.js';
import { BUNDLE, TARGET } from '../contract/params.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { type LocatorArgs, locatorOf } from '../elements/locator.js';
import { locate } from '../elements/search.js';
import { wholeValue } from '../elements/target.js';
import { SECURE_FIELD } from '../tree/roles.js';
import { textOf } from '../tree/tree.js';
import { stateOf } from './app.js';
import { type Command, command } from './definition.js';

const failed = (message: string, details: Fields): MacError => new MacError('ASSERTION_FAILED', message, { details });
const find = (desktop: Desktop, args: LocatorArgs): Promise<Located> => locate(desktop, locatorOf(args));

function state(property: 'visible' | 'enabled', summary: string): Command {
  return command({
    name: `assert.${property}`,
    safety: 'SAFE',
    summary,
    params: TARGET,
    returns: 'nothing',
    async onDesktop(desktop, args) {
      const { node } = await find(desktop, args);
      if (!node[property]) throw failed(`The element is not ${property}.`, { element_bounds: node.frame });
      return {};
    },
  });
}

function content(property: 'text' | 'value', summary: string): Command {
  return command({
    name: `assert.${property}`,
    safety: 'SAFE',
    summary,
    params: {
      expected: {
        type: 'string',
        positional: true,
        required: true,
        secret: true,
        metavar: 'EXPECTED',
        description: 'Compared exactly.',
      },
      ...TARGET,
    },
    returns: 'nothing',
    async onDesktop(desktop, args) {
      const { expected } = args;
      const located = await find(desktop, args);
      const value = await wholeValue(desktop, located);
      const actual = property === 'text' ? textOf({ ...located.node, value }) : (value ?? '');
      if (actual === expected) return {};
      if (located.node.role === SECURE_FIELD) throw failed('A secure field does not give away its text.', {});
      const message = `Expected ${property} ${JSON.stringify(expected)}, but found ${JSON.stringify(actual)}.`;
      throw failed(message, { expected, actual });
    },
  });
}

export const ASSERT_COMMANDS: Command[] = [
  state('visible', 'Check that an element shows in its window and scroll views, and is in no closed menu.'),
  state('enabled', 'Check that an element is enabled.'),
  content('text', "Check an element's text: the first of value, label, placeholder and title."),
  content('value', "Check an element's value."),
  command({
    name: 'assert.app-running',
    safety: 'SAFE',
    summary: 'Check that an app runs.',
    params: BUNDLE,
    returns: 'bundle_id, running',
    async onDesktop(desktop, { bundle_id }) {
      const data = { bundle_id, running: (await stateOf(desktop, bundle_id)) !== 'stopped' };
      if (!data.running) throw failed(`${bundle_id} is not running.`, data);
      return data;
    },
  }),
  command({
    name: 'assert.app-frontmost',
    safety: 'SAFE',
    summary: 'Check that an app is in front.',
    params: BUNDLE,
    returns: 'name, bundle_id',
    async onDesktop(desktop, { bundle_id: expected }) {
      const front = await desktop.askHost('frontmost-app');
      if (front.bundle_id === expected) return front;
      throw failed(`${front.bundle_id} is in front, not ${expected}.`, { expected, actual: front.bundle_id });
    },
  }),
];
