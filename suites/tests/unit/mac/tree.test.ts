import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Refs } from '../../../../dist/mac/desktop/refs.js';
import { stableLocator } from '../../../../dist/mac/trace/portable.js';
import { sameElement } from '../../../../dist/mac/tree/fingerprint.js';
import { listed, outline } from '../../../../dist/mac/tree/listing.js';
import { pairTrees } from '../../../../dist/mac/tree/pairing.js';
import { literal } from '../../../../dist/mac/tree/xpath.js';
import { app, el, list } from './trees.js';

describe('visible', () => {
  it('means a frame inside the window and its scroll views, in no closed menu', () => {
    const button = (title: string, frame = {}) => el('Button', { title, ...frame });
    const menu = (title: string, selected: boolean) =>
      el('MenuBarItem', { selected }, el('Menu', {}, el('MenuItem', { title })));
    const tree = app(
      el(
        'Window',
        { width: 200, height: 200 },
        button('plain'),
        button('empty', { width: 0 }),
        button('nowhere', { x: 'inf', y: 'inf' }),
        button('outside', { x: 200 }),
        el('ScrollView', { height: 50 }, button('half', { y: 40 }), button('scrolled', { y: 50 })),
        el('Popover', { x: 300 }, button('floating', { x: 300 })),
      ),
      el('MenuBar', {}, menu('closed', false), menu('open', true)),
    );
    const shown = tree.nodes.filter(({ title, visible }) => title && visible).map(({ title }) => title);
    expect(shown).toEqual(['plain', 'half', 'floating', 'open']);
  });
});

describe('among identical buttons', () => {
  const items = fc.shuffledSubarray(['a', 'b', 'c', 'd', 'e'], { minLength: 1 });
  const layout = fc.constantFrom('rows', 'groups');

  it("a ref never comes to mean another item's button", () => {
    const property = fc.property(
      layout,
      fc.shuffledSubarray(['a', 'b', 'c'], { minLength: 2 }),
      items,
      (kind, a, b) => {
        const [before, after] = [list(kind, a), list(kind, b)];
        for (const [position, button] of before.buttons.entries()) {
          const same = sameElement(before.tree, button, after.tree);
          if (same) expect(b[after.buttons.indexOf(same)]).toBe(a[position]);
          else expect(b[position]).not.toBe(a[position]);
        }
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it('a diff maps exactly the buttons of the rows that remain', () => {
    const property = fc.property(items, items, (a, b) => {
      const [before, after] = [list('rows', a), list('rows', b)];
      const origins = pairTrees(before.tree, after.tree);
      expect(after.buttons.map((button) => before.buttons.indexOf(origins.get(button)))).toEqual(
        b.map((item) => a.indexOf(item)),
      );
    });
    fc.assert(property, { seed: 2 });
  });

  it('identical rows are in doubt once their list changes', () => {
    const before = list('rows', ['a', 'a', 'a']);
    expect(sameElement(before.tree, before.buttons[1], list('rows', ['a', 'a']).tree)).toBeUndefined();
    expect(sameElement(before.tree, before.buttons[1], list('rows', ['a', 'a', 'a']).tree)).toBeDefined();
  });

  it("the only one is stale when its group's text changes", () => {
    const before = list('groups', ['a']);
    const after = list('groups', ['b']);
    expect(sameElement(before.tree, before.buttons[0], after.tree)).toBeUndefined();
    expect(pairTrees(before.tree, after.tree).get(after.buttons[0])).toBeUndefined();
  });
});

it('a ref survives a moved window and a ticking clock, but not a new question in its sheet', () => {
  const window = (x: number, time: string, question: string) =>
    app(
      el(
        'Window',
        { x },
        el('StaticText', { value: time }),
        el('Button', { title: 'Help', x }),
        el('Sheet', {}, el('StaticText', { value: question }), el('Button', { title: 'OK' })),
      ),
    );
  const [then, now] = [window(0, '9:00', 'Delete a?'), window(50, '9:01', 'Delete b?')];
  const survivors = then.nodes.filter((node) => node.role === 'Button' && sameElement(then, node, now));
  expect(survivors.map(({ title }) => title)).toEqual(['Help']);
});

it('refs are never reused, and old ones expire', () => {
  const refs = new Refs();
  const { tree, buttons } = list('rows', ['a', 'b']);
  const firsts = Array.from({ length: 100 }, () => refs.issue('app', tree, buttons).first);
  expect(firsts).toEqual(firsts.map((_, issue) => 2 * issue));
  expect(refs.claim('e197')(tree)).toBe(buttons[1]);
  expect(() => refs.claim('e0')).toThrow(/too old/);
  expect(() => refs.claim('e200')).toThrow(/never issued/);
  refs.outdate('another app');
  expect(refs.claim('e199')(tree)).toBe(buttons[1]);
  refs.outdate('app');
  expect(() => refs.claim('e199')).toThrow(/an action has been taken/);
});

it("a recorded locator is the plainest unique one, and never one of AppKit's numbered ids", () => {
  const tree = app(
    el('Button', { identifier: 'save', title: 'Save' }),
    el('Button', { identifier: '_NS:17', title: 'Open' }),
    el('Button', { identifier: '_NS:18', label: 'Help' }),
    el('Image', { identifier: '_NS:19' }),
    el('Image', { identifier: '_NS:20' }),
  );
  expect(tree.nodes.map((node) => stableLocator({ tree, node }))).toEqual([
    { id: 'save' },
    { role: 'Button', name: 'Open' },
    { role: 'Button', label: 'Help' },
    { xpath: './*[4][self::XCUIElementTypeImage]' },
    { xpath: './*[5][self::XCUIElementTypeImage]' },
  ]);
});

it('text stays text in an XPath and in a compact line', () => {
  expect(['a"b', "a'b", `a"b'c`].map(literal)).toEqual([`'a"b'`, `"a'b"`, `concat("a", '"', "b'c")`]);
  const tree = app(el('Button', { title: `x'\ne9 Button "y\\` }), el('SecureTextField', { value: 'abc' }));
  expect(outline(listed(tree), () => 'e1').split('\n')).toEqual([
    String.raw`e1 Button 'x\'\ne9 Button "y\\'`,
    "e1 SecureTextField ='•••'",
  ]);
});
