import { UiElement } from './element.js';
import { WINDOWS } from './element-types.js';
import { NOWHERE, type Rect, rect } from './geometry.js';
import type { LogEntry } from './log.js';
import { type MenuEntry, Menus } from './menus.js';
import type { Pasteboard } from './pasteboard.js';
import { button } from './widgets.js';

export type AppState = Record<string, unknown>;

/** What an app can ask of the desktop. */
export interface Surroundings {
  readonly pasteboard: Pasteboard;
  readonly prompt: string | undefined;
  activate(bundleId: string): unknown;
  terminate(bundleId: string): boolean;
  record(action: LogEntry['action'], app: App | undefined, details?: Partial<LogEntry>): void;
  later(ms: number, change: () => void): void;
}

export interface AppDefinition {
  bundleId: string;
  name: string;
  /** The whole tree, for an app that is made from a page source. It then gets no standard menus. */
  tree?(): UiElement;
  /** Builds the windows and menus, and returns a reader of the app's own data. */
  start(app: App): () => AppState;
}

/** A running app: what AppKit gives every one of them, around the content of its definition. */
export class App {
  readonly root: UiElement;
  readonly menus: Menus;
  readonly bundleId: string;
  readonly name: string;
  /** Gets the unmodified keys that no field takes. */
  onKey: (key: string) => void = () => {};
  /** Set by an app that is in motion: it is called before each read of the tree. */
  nextFrame: (() => void) | undefined = undefined;
  private readonly focusByWindow = new WeakMap<UiElement, UiElement>();
  private readonly minimized: UiElement[] = [];
  private readonly readState: () => AppState;
  /** Popovers, and whatever else is drawn above the windows and not cut off by them. */
  floating: UiElement[] = [];
  private identifiers: number = 0;

  constructor(
    definition: AppDefinition,
    readonly desktop: Surroundings,
    private readonly launchNumber: number,
  ) {
    this.bundleId = definition.bundleId;
    this.name = definition.name;
    this.root = definition.tree?.() ?? new UiElement('Application', NOWHERE, { title: this.name });
    this.menus = new Menus(this.root, (path) => desktop.record('menu', this, { target: path }));
    this.menus.addShortcuts(this.editEntries);
    if (!definition.tree) this.addStandardMenus();
    this.readState = definition.start(this);
    if (!definition.tree) this.listWindows();
  }

  /** Front to back, which is also their order in the tree. Dialogs stand beside the windows. */
  get windows(): UiElement[] {
    return this.root.children.filter(({ type }) => WINDOWS.has(type));
  }

  get modalDialog(): UiElement | undefined {
    return this.windows.find(({ modal }) => modal);
  }

  /** What takes input: a modal dialog, or else the front window, or its sheet while it has one. */
  get keyView(): UiElement | undefined {
    const window = this.modalDialog ?? this.windows[0];
    return window?.children.find(({ type }) => type === 'Sheet') ?? window;
  }

  get focused(): UiElement | undefined {
    return this.keyView && this.focusByWindow.get(this.keyView);
  }

  get closeEntry(): MenuEntry {
    return { title: 'Close', shortcut: 'w', action: () => this.closeWindow(this.windows[0]) };
  }

  get editEntries(): MenuEntry[] {
    const copy = (): void => {
      const selection = this.focused?.type === 'SecureTextField' ? '' : this.focused?.buffer?.selection;
      if (selection) this.desktop.pasteboard.text = selection;
    };
    const cut = (): void => {
      copy();
      if (this.focused?.buffer?.selection) this.focused.buffer.deleteBackward();
    };
    const selectAll = (): void => this.focused?.buffer?.select('all');
    return [
      { title: 'Undo' },
      { title: 'Cut', shortcut: 'x', action: cut },
      { title: 'Copy', shortcut: 'c', action: copy },
      { title: 'Paste', shortcut: 'v', action: () => this.focused?.buffer?.insert(this.desktop.pasteboard.text) },
      { title: 'Select All', shortcut: 'a', action: selectAll },
    ];
  }

  state(): AppState {
    return {
      windows: this.windows.map(({ title }) => title),
      focused: this.focused?.name ?? null,
      menuOpen: this.menus.open.length > 0,
      ...this.readState(),
    };
  }

  focus(element: UiElement): void {
    const view = element.closest('Sheet', ...WINDOWS);
    if (view) this.focusByWindow.set(view, element);
  }

  /** An identifier as AppKit makes them up. Real ones differ between machines; these differ between launches. */
  generatedIdentifier(): string {
    return `_NS:${100 + ((this.launchNumber * 37 + this.identifiers++) % 900)}`;
  }

  /** The frames of `content` are relative to the window. */
  openWindow(title: string, frame: Rect, content: UiElement[]): UiElement {
    const window = new UiElement('Window', { ...frame, x: 0, y: 0 }, { title }, content);
    const titleBar = {
      CloseWindow: () => this.closeWindow(window),
      MinimizeWindow: () => {
        this.minimized.push(window);
        window.remove();
      },
      FullScreenWindow: () => {},
    };
    for (const [index, [name, click]] of Object.entries(titleBar).entries()) {
      window.insert(button('', rect(8 + 20 * index, 6, 14, 16), click, { identifier: `_XCUI:${name}` }));
    }
    window.identifier = this.generatedIdentifier();
    window.moveBy(frame.x, frame.y);
    this.raise(window);
    if (this.menus.itemAt(['Window'])) this.listWindows();
    return window;
  }

  raise(window: UiElement): void {
    if (this.minimized.includes(window)) this.minimized.splice(this.minimized.indexOf(window), 1);
    this.root.insert(window, 0);
  }

  /** Brings the Window menu up to date. */
  listWindows(): void {
    const windows = [...this.windows, ...this.minimized].sort((a, b) => a.title.localeCompare(b.title, 'en'));
    this.menus.set('Window', [
      { title: 'Zoom' },
      ...windows.map((window) => ({ title: window.title, action: () => this.raise(window) })),
    ]);
  }

  private addStandardMenus(): void {
    this.menus.set(this.name, [
      { title: `About ${this.name}` },
      { title: `Quit ${this.name}`, shortcut: 'q', action: () => this.desktop.terminate(this.bundleId) },
    ]);
    this.menus.set('File', [this.closeEntry]);
    this.menus.set('Edit', this.editEntries);
  }

  private closeWindow(window: UiElement | undefined): void {
    window?.remove();
    this.listWindows();
  }
}
