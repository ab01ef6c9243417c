import { MacError } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';
import { nameOf, type Tree, type UiNode } from '../tree/tree.js';
import { keystroke } from './keyboard.js';
import { handleOf, notActionable } from './target.js';

const itemsOf = (owner: UiNode): UiNode[] =>
  owner.children.flatMap((child) => (child.role === 'Menu' || child.role === 'MenuBar' ? child.children : []));

/** People type three dots for the ellipsis of "Save As…". */
const plain = (title: string): string => title.replaceAll('…', '...').trim();

/** The items along a menu path. The whole menu is in the tree, so a wrong path is known before any click. */
export function menuItems(tree: Tree, titles: string[]): UiNode[] {
  let owner = tree.root;
  return titles.map((title) => {
    const items = itemsOf(owner);
    const item = items.find((node) => plain(node.title || node.label) === plain(title));
    if (!item) {
      throw new MacError('ELEMENT_NOT_FOUND', `There is no menu item "${title}".`, {
        details: { available: items.map(nameOf).filter(Boolean) },
      });
    }
    if (!item.enabled) throw notActionable(item, 'is disabled', 'Do what the app needs to enable it.');
    owner = item;
    return item;
  });
}

/** Opens each menu on the way and clicks the last item. A menu left open by a failure is closed. */
export async function clickMenuItems(desktop: Desktop, tree: Tree, items: UiNode[]): Promise<void> {
  let opened = false;
  try {
    for (const node of items) {
      // A click on an open menu would close it.
      if (node.selected && itemsOf(node).length > 0) continue;
      const handle = await handleOf(desktop, { tree, node }, false);
      await desktop.act((backend) => backend.pointer('click', { handle }));
      opened = true;
    }
  } catch (error) {
    // If the last click may have landed, Escape could dismiss what it brought up.
    // After a lost backend session, it would go to Finder.
    if (opened && desktop.delivery === 'sent' && desktop.setup.currentApp === desktop.app) {
      await desktop.cleanUp((backend) => backend.keys([keystroke('escape')]));
    }
    throw error;
  }
}
