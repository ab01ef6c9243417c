import { parseTree } from '../../../../dist/mac/tree/tree.js';

// The unit tests of mac import the build, because Vite cannot compile its CommonJS client.

const escaped = (text: unknown) => String(text).replace(/[&<>"\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** An element of Mac2's page source. Its frame is 100 by 20 at the origin, unless given. */
export function el(type: string, attributes: object = {}, ...children: string[]) {
  const all = Object.entries({ enabled: true, x: 0, y: 0, width: 100, height: 20, ...attributes });
  const written = all.map(([name, value]) => ` ${name}="${escaped(value)}"`).join('');
  return `<XCUIElementType${type}${written}>${children.join('')}</XCUIElementType${type}>`;
}

export const app = (...children: string[]) => parseTree(el('Application', { width: 0, height: 0 }, ...children));

/** Ways in which apps lay out a text with a button beside it. */
export const LAYOUTS = {
  rows: (text: string, button: string) => el('TableRow', {}, el('Cell', {}, text), el('Cell', {}, button)),
  groups: (text: string, button: string) => el('Group', {}, text, el('Group', {}, button)),
};

/** A list whose buttons are all titled Delete. */
export function list(layout: keyof typeof LAYOUTS, items: string[]) {
  const rows = items.map((value) => LAYOUTS[layout](el('StaticText', { value }), el('Button', { title: 'Delete' })));
  const tree = app(el('Window', { title: 'List' }, el('Table', {}, ...rows)));
  return { tree, buttons: tree.nodes.filter(({ role }) => role === 'Button') };
}
