import { UiElement } from './element.js';
import { isEmpty, NOWHERE, type Point, rect, SCREEN } from './geometry.js';

export interface MenuEntry {
  title: string;
  /** The key that chooses it together with Command. */
  shortcut?: string;
  /** An entry with neither an action nor a submenu is disabled. */
  action?: () => void;
  submenu?: MenuEntry[];
}

const ITEM = { width: 200, height: 22 };
const BAR_HEIGHT = 24;

export function isOpen(menu: UiElement): boolean {
  return !isEmpty(menu.frame);
}

/**
 * An app's menu bar and context menu. Like macOS, it keeps every menu in the tree: a closed Menu has an empty frame,
 * while its items keep theirs.
 */
export class Menus {
  readonly bar: UiElement = new UiElement('MenuBar', rect(0, 0, SCREEN.width, BAR_HEIGHT));
  /** Outermost first. */
  open: UiElement[] = [];
  private readonly shortcuts = new Map<string, UiElement>();

  constructor(private readonly onChoice: (path: string) => void) {}

  /** Adds a menu to the bar, or replaces the entries of the one with this title. */
  set(title: string, entries: MenuEntry[]): void {
    const last = this.bar.children.at(-1)?.frame;
    const frame = rect(last ? last.x + last.width : 10, 0, 20 + 10 * title.length, BAR_HEIGHT);
    const item =
      this.bar.children.find((child) => child.title === title) ??
      this.bar.insert(new UiElement('MenuBarItem', frame, { title }));
    item.children[0]?.remove();
    const menu = item.insert(this.build(entries, { x: item.frame.x, y: BAR_HEIGHT }, [title]));
    item.on = { click: () => (isOpen(menu) ? this.close() : this.show(menu)) };
  }

  popUp(owner: UiElement, at: Point, entries: MenuEntry[]): void {
    this.show(owner.insert(this.build(entries, { x: Math.round(at.x), y: Math.round(at.y) }, [])));
  }

  close(): void {
    for (const menu of this.open.splice(0)) {
      menu.frame = NOWHERE;
      if (menu.parent) menu.parent.selected = false;
      if (!menu.closest('MenuBar') && menu.parent?.type !== 'MenuItem') menu.remove();
    }
  }

  pressShortcut(key: string): void {
    const item = this.shortcuts.get(key);
    item?.on.click?.(item.frame);
  }

  private show(menu: UiElement): void {
    const chain = menu.lineage().filter(({ type }) => type === 'Menu');
    this.open = this.open.filter((other) => !chain.includes(other));
    this.close();
    this.open = chain.reverse();
    const { x, y } = menu.children[0]?.frame ?? NOWHERE;
    menu.frame = rect(x, y, ITEM.width, ITEM.height * menu.children.length);
    if (menu.parent?.type.startsWith('Menu')) menu.parent.selected = true;
  }

  private build(entries: MenuEntry[], origin: Point, path: string[]): UiElement {
    const items = entries.map(({ title, shortcut, action, submenu }, index) => {
      const frame = rect(origin.x, origin.y + index * ITEM.height, ITEM.width, ITEM.height);
      const item = new UiElement('MenuItem', frame, { title, enabled: Boolean(action ?? submenu) });
      if (submenu) {
        const menu = item.insert(this.build(submenu, { x: frame.x + ITEM.width, y: frame.y }, [...path, title]));
        item.on = { click: () => this.show(menu), hover: () => this.show(menu) };
      } else if (action) {
        item.on.click = () => {
          this.close();
          this.onChoice([...path, title].join(' > '));
          action();
        };
      }
      if (shortcut) this.shortcuts.set(shortcut, item);
      return item;
    });
    return new UiElement('Menu', NOWHERE, {}, items);
  }
}
