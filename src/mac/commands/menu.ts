import { invalid } from '../contract/error.js';
import { SNAPSHOT } from '../contract/params.js';
import { clickMenuItems, menuItems } from '../elements/menus.js';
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
      const titles = path.split('>').map((title) => title.trim());
      if (titles.includes('')) throw invalid('A menu path is titles joined by ">", none of them empty.');
      const tree = await desktop.tree();
      await clickMenuItems(desktop, tree, menuItems(tree, titles));
      return withSnapshot(desktop, snapshot, {});
    },
  }),
];
