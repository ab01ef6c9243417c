import { UiElement } from './element.js';
import { isEmpty, NOWHERE, type Point, type Rect, rect, SCREEN } from './geometry.js';

export interface MenuEntry {
  title: string;
  /** The key that chooses it together with Command. */
  shortcut?: string;
  /** An entry with neither an action nor a submenu is disabled. */
  action?: () => void;
  submenu?: MenuEntry[];
  /** Shown only while Option is held. */
  alternate?: true;
}

const ITEM = { width: 200, height: 22 };
const BAR_HEIGHT = 24;

/** A menu of one of these stays in the tree when it closes. Any other is a context menu. */
const KEEPERS = ['MenuItem', 'MenuBarItem', 'StatusItem', 'PopUpButton', 'MenuButton', 'ComboBox'];

const menuOf = (owner: UiElement): UiElement | undefined => owner.children.find(({ type }) => type === 'Menu');
const captionOf = ({ title, label }: UiElement): string => title || label;
const rowAt = ({ x, y }: Point, row: number): Rect => rect(x, y + row * ITEM.height, ITEM.width, ITEM.height);

function build(entries: MenuEntry[], origin: Point): UiElement {
  let rows = 0;
  const items = entries.map(({ title, action, submenu, alternate }) => {
    const frame = alternate ? NOWHERE : rowAt(origin, rows++);
    const inner = submenu ? [build(submenu, { x: frame.x + ITEM.width, y: frame.y })] : [];
    return new UiElement(
      'MenuItem',
      frame,
      { title, enabled: Boolean(action ?? submenu), on: { click: action } },
      inner,
    );
  });
  return new UiElement('Menu', rect(origin.x, origin.y, ITEM.width, rows * ITEM.height), {}, items);
}

/** Some systems give a closed menu no size at all, so it is laid out as it opens. Gives the way back. */
function layOut(menu: UiElement): () => void {
  const frames = [menu, ...menu.children].map((element) => [element, element.frame] as const);
  const { x, y, height } = menu.parent?.frame ?? NOWHERE;
  if (menu.children.every(({ frame }) => isEmpty(frame))) {
    const origin = menu.parent?.type === 'MenuItem' ? { x: x + ITEM.width, y } : { x, y: y + height };
    for (const [row, item] of menu.children.entries()) item.frame = rowAt(origin, row);
  }
  const shown = menu.children.map(({ frame }) => frame).filter((frame) => !isEmpty(frame));
  const [first = NOWHERE, last = first] = [shown[0], shown.at(-1)];
  if (isEmpty(menu.frame)) menu.frame = { ...first, height: last.y + last.height - first.y };
  return () => {
    for (const [element, frame] of frames) element.frame = frame;
  };
}

/** An app's menu bar, status items and context menu. As on macOS, closed menus stay in the tree, with their frames. */
export class Menus {
  private readonly opened = new Map<UiElement, () => void>();
  private readonly shortcuts = new Map<string, () => void>();

  constructor(
    private readonly root: UiElement,
    private readonly onChoice: (path: string) => void,
  ) {
    for (const owner of root.subtree()) {
      const menu = owner.type === 'MenuItem' ? undefined : menuOf(owner);
      if (menu && KEEPERS.includes(owner.type)) this.wire(owner, [captionOf(owner) || owner.name]);
      else if (menu && !isEmpty(menu.frame)) this.present(menu);
    }
  }

  /** Outermost first. */
  get open(): UiElement[] {
    return [...this.opened.keys()];
  }

  get bars(): UiElement[] {
    return this.root.children.filter(({ type }) => type === 'MenuBar' || type === 'StatusItem');
  }

  private get owners(): UiElement[] {
    return this.bars.flatMap((bar) => (bar.type === 'MenuBar' ? bar.children : [bar]));
  }

  /** The item at a path of titles. */
  itemAt([first, ...rest]: string[]): UiElement | undefined {
    const named = (items: UiElement[] = [], title?: string): UiElement | undefined =>
      items.find((item) => captionOf(item) === title);
    return rest.reduce((item, title) => item && named(menuOf(item)?.children, title), named(this.owners, first));
  }

  /** Adds a menu to the bar, or replaces the entries of the one with this title. */
  set(title: string, entries: MenuEntry[]): void {
    const bar = this.bars[0] ?? this.root.insert(new UiElement('MenuBar', rect(0, 0, SCREEN.width, BAR_HEIGHT)));
    const last = bar.children.at(-1)?.frame;
    const frame = rect(last ? last.x + last.width : 10, 0, 20 + 10 * title.length, BAR_HEIGHT);
    this.fill(this.itemAt([title]) ?? bar.insert(new UiElement('MenuBarItem', frame, { title })), entries);
  }

  addStatusItem(title: string, entries: MenuEntry[]): void {
    const frame = rect(SCREEN.width - ITEM.width, 0, 80, BAR_HEIGHT);
    this.fill(this.root.insert(new UiElement('StatusItem', frame, { title })), entries);
  }

  popUp(owner: UiElement, at: Point, entries: MenuEntry[]): void {
    this.present(owner.insert(build(entries, { x: Math.round(at.x), y: Math.round(at.y) })));
  }

  /** Opens the menus on the way to an item, as XCTest does before it clicks one. */
  reveal(item: UiElement): void {
    for (const menu of item.lineage().reverse()) {
      if (menu.type === 'Menu' && menu.parent?.responds && !this.opened.has(menu)) this.show(menu);
    }
  }

  /** Closes all but the menus in `kept`. */
  close(kept: UiElement[] = []): void {
    for (const [menu, restore] of [...this.opened].filter(([other]) => !kept.includes(other))) {
      this.opened.delete(menu);
      restore();
      if (menu.parent && KEEPERS.includes(menu.parent.type)) menu.parent.selected = false;
      else menu.remove();
    }
  }

  /** Without a `path`, the choice is not logged. */
  addShortcuts(entries: MenuEntry[], path?: string[]): void {
    for (const { title, shortcut, action, submenu = [] } of entries) {
      const here = path && [...path, title];
      if (shortcut) this.shortcuts.set(shortcut, () => (here ? this.choose(here, action) : action?.()));
      this.addShortcuts(submenu, here);
    }
  }

  pressShortcut(key: string): void {
    this.shortcuts.get(key)?.();
  }

  private fill(owner: UiElement, entries: MenuEntry[]): void {
    menuOf(owner)?.remove();
    owner.insert(build(entries, { x: owner.frame.x, y: BAR_HEIGHT }));
    this.wire(owner, [owner.title]);
    this.addShortcuts(entries, [owner.title]);
  }

  private choose(path: string[], action?: () => void): void {
    this.close();
    this.onChoice(path.join(' > '));
    action?.();
  }

  private present(contextMenu: UiElement): void {
    this.wireItems(contextMenu, []);
    this.show(contextMenu);
  }

  private show(menu: UiElement): void {
    this.close(menu.lineage());
    if (!this.opened.has(menu)) this.opened.set(menu, layOut(menu));
    if (menu.parent?.isControl && !menu.parent.buffer) menu.parent.selected = true;
  }

  private wire(owner: UiElement, path: string[]): void {
    const menu = menuOf(owner);
    if (!menu) return;
    const show = (): void => this.show(menu);
    const toggle = (): void => (this.opened.has(menu) ? this.close() : show());
    owner.on = owner.type === 'MenuItem' ? { click: show, hover: show } : { click: toggle };
    this.wireItems(menu, path);
    if (owner.selected) show();
  }

  private wireItems(menu: UiElement, path: string[]): void {
    for (const item of menu.children) {
      const [here, { click }] = [[...path, captionOf(item)], item.on];
      item.on = { click: () => this.choose(here, () => click?.(item.frame)) };
      this.wire(item, here);
    }
  }
}
