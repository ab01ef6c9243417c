import { invalid, MacError } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';
import { isEmpty } from '../tree/geometry.js';
import type { Tree, UiNode } from '../tree/tree.js';
import { keystroke } from './keyboard.js';
import { notActionable } from './readiness.js';
import { handleOf, hasOpenMenu } from './target.js';

export const titleOf = ({ title, label }: UiNode): string => title || label;

/** People type three dots for the ellipsis of "Save As…". */
const plain = (title: string): string => title.replaceAll('…', '...').trim();

/** Without the separators. Under the root, these are the menu bar's titles and the status items. */
function allItemsOf(owner: UiNode): UiNode[] {
  return owner.children
    .flatMap((child) =>
      child.role === 'Menu' || child.role === 'MenuBar' ? child.children : child.role === 'StatusItem' ? child : [],
    )
    .filter(titleOf);
}

/** An item that shows only with Option has no size. That tells nothing where the whole menu has none. */
export function itemsOf(owner: UiNode): UiNode[] {
  const all = allItemsOf(owner);
  const sized = all.filter(({ frame }) => !isEmpty(frame));
  return sized.length > 0 ? sized : all;
}

export function parseMenuPath(path: string): string[] {
  const titles = path.split('>').map((title) => title.trim());
  if (titles.includes('')) throw invalid('A menu path is titles joined by ">", none of them empty.');
  return titles;
}

function itemTitled(owner: UiNode, title: string): UiNode {
  const isMeant = (node: UiNode): boolean => plain(titleOf(node)) === plain(title);
  const [item, ...namesakes] = itemsOf(owner).filter(isMeant);
  if (namesakes.length > 0) {
    throw new MacError(
      'ELEMENT_AMBIGUOUS',
      `${namesakes.length + 1} menu items are titled "${title}". Open the menu, and click one by its ref.`,
    );
  }
  if (item) return item;
  const alternate = allItemsOf(owner).find(isMeant);
  if (alternate)
    throw notActionable(alternate, 'is hidden, as an item that shows only with Option is', 'Use its shortcut.');
  throw new MacError('ELEMENT_NOT_FOUND', `There is no menu item "${title}".`, {
    details: { available: itemsOf(owner).map(titleOf) },
  });
}

/** The items along a menu path. The whole menu is in the tree, so a wrong path is known before any click. */
export function menuItems({ root }: Tree, titles: string[]): UiNode[] {
  const items: UiNode[] = [];
  for (const title of titles) items.push(itemTitled(items.at(-1) ?? root, title));
  return items;
}

/** Clicks the last item alone, since XCTest opens its parents itself. */
export async function clickMenuItem(desktop: Desktop, tree: Tree, titles: string[]): Promise<void> {
  const items = menuItems(tree, titles);
  const disabled = items.find(({ enabled }) => !enabled);
  if (disabled) throw notActionable(disabled, 'is disabled', 'Do what the app needs to enable it.');
  const node = items.at(-1) as UiNode;
  // A click on an open menu would close it.
  if (node.selected && itemsOf(node).length > 0) return;
  // A menu that is open already can stall XCTest for ten seconds.
  const mustClose = !node.visible && (await hasOpenMenu(desktop, tree));
  const handle = await handleOf(desktop, { tree, node }, false);
  if (mustClose) await desktop.act((backend) => backend.keys([keystroke('escape')]));
  await desktop.act((backend) => backend.pointer('click', { handle }));
}
