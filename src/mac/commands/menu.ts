import { SNAPSHOT } from '../contract/params.js';
import { clickMenuItem, itemsOf, menuItems, parseMenuPath, titleOf } from '../elements/menus.js';
import { withSnapshot } from '../elements/snapshot.js';
import { type Command, command } from './definition.js';

export const MENU_COMMANDS: Command[] = [
  command({
    name: 'menu.click',
    safety: 'GUARDED',
    summary: 'Choose an item of the menu bar.',
    params: {
      path: {
        type: 'string',
        positional: true,
        required: true,
        metavar: 'PATH',
        description: 'Such as "File > Save".',
      },
      ...SNAPSHOT,
    },
    returns: 'nothing',
    async onDesktop(desktop, { path, snapshot }) {
      const titles = parseMenuPath(path);
      await clickMenuItem(desktop, await desktop.tree(), titles);
      return withSnapshot(desktop, snapshot, {});
    },
  }),
  command({
    name: 'menu.list',
    safety: 'SAFE',
    summary: 'List the items of a menu without opening it. Snapshots leave closed menus out.',
    params: {
      path: {
        type: 'string',
        positional: true,
        metavar: 'PATH',
        description: 'Such as "File > Open Recent". Default: the menu bar.',
      },
    },
    returns: 'items: [{title, enabled, submenu}]',
    async onDesktop(desktop, { path }) {
      const titles = path === undefined ? [] : parseMenuPath(path);
      const tree = await desktop.tree();
      const items = itemsOf(menuItems(tree, titles).at(-1) ?? tree.root);
      return {
        items: items.map((item) => ({
          title: titleOf(item),
          enabled: item.enabled,
          submenu: item.children.length > 0,
        })),
      };
    },
  }),
];
