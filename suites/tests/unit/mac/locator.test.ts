import { expect, it } from 'vitest';
import { bestOf, fits, locatorOf } from '../../../../dist/mac/elements/locator.js';
import { TEXT_INPUTS } from '../../../../dist/mac/tree/roles.js';
import { app, el } from './trees.js';

const text = el('StaticText', { value: 'X' });
const button = el('Button', { label: 'X' });
const field = el('TextField', { placeholderValue: 'X' });
const row = el('OutlineRow', {}, el('Cell', {}, text));

function meant(args: object, window: object, parts: string[], usable?: ReadonlySet<string>) {
  const locator = { ...locatorOf(args), usable };
  const { nodes } = app(el('Window', window, ...parts));
  return bestOf(
    nodes.filter((node) => fits(node, locator)),
    locator,
  ).map(({ role }) => role);
}

it.each([
  ['an identifier over a name', {}, [el('Image', { identifier: 'X' }), button], ['Image']],
  ['a key over a display that shows it', {}, [text, button], ['Button']],
  ['a button over a field that holds its name', {}, [el('TextField', { value: 'X' }), button], ['Button']],
  ['a window over its title', { title: 'X' }, [text], ['Window']],
  ['a cell over its caption', {}, [el('TableRow', {}, el('Cell', { label: 'X' }, el('Group', {}, text)))], ['Cell']],
  ['a toolbar item over the button that it wraps', {}, [el('Button', { label: 'X' }, button)], ['Button']],
  ['both a row and a button', {}, [row, button], ['StaticText', 'Button']],
  ['both a window and a text deep in it', { title: 'X' }, [el('Group', {}, text)], ['Window', 'StaticText']],
  ['both a button and a nameless field', {}, [button, field], ['Button', 'TextField']],
])('locator text means %s', (_, window, parts, roles) => {
  expect(meant({ ref: 'X' }, window, parts)).toEqual(roles);
});

it('typing takes a field over its label, but not over another field, nor against --nth', () => {
  expect(meant({ name: 'X' }, {}, [text, field], TEXT_INPUTS)).toEqual(['TextField']);
  expect(meant({ name: 'X' }, {}, [text, field, field], TEXT_INPUTS)).toHaveLength(2);
  expect(meant({ name: 'X', nth: 1 }, {}, [text, field], TEXT_INPUTS)).toEqual(['StaticText', 'TextField']);
});
