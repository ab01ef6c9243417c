import { UiElement } from './element.js';
import { NOWHERE, type Rect, rect } from './geometry.js';
import type { LogEntry } from './log.js';
import { type MenuEntry, Menus } from './menus.js';
import { button } from './widgets.js';

export type AppState = Record<string, unknown>;

/** What an app can ask of the desktop. */
export interface Surroundings {
  pasteboard: { type: string; content: Buffer } | undefined;
  readonly clipboardText: string;
  activate(bundleId: string): unknown;
  terminate(bundleId: string): boolean;
  record(action: LogEntry['action'], app: App | undefined, details?: Partial<LogEntry>): void;
  later(ms: number, change: () => void): void;
}

export interface AppDefinition {
  bundleId: string;
  name: string;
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
  private identifiers: number = 0;

  constructor(
    definition: AppDefinition,
    readonly desktop: Surroundings,
    private readonly launchNumber: number,
  ) {
    this.bundleId = definition.bundleId;
    this.name = definition.name;
    this.menus = new Menus((path) => desktop.record('menu', this, { target: path }));
    this.root = new UiElement('Application', NOWHERE, { title: this.name, enabled: false }, [this.menus.bar]);
    this.menus.set(this.name, [
      { title: `About ${this.name}` },
      { title: `Quit ${this.name}`, shortcut: 'q', action: () => desktop.terminate(this.bundleId) },
    ]);
    this.menus.set('File', [this.closeEntry]);
    this.menus.set('Edit', this.editEntries);
    this.readState = definition.start(this);
    this.listWindows();
  }

  /** Front to back, which is also their order in the tree. */
  get windows(): UiElement[] {
    return this.root.children.filter(({ type }) => type === 'Window');
  }

  /** The part of the front window that takes input: its sheet, while it has one. */
  get keyView(): UiElement | undefined {
    const [window] = this.windows;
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
      if (selection) this.desktop.pasteboard = { type: 'plaintext', content: Buffer.from(selection) };
    };
    const cut = (): void => {
      copy();
      if (this.focused?.buffer?.allSelected) this.focused.buffer.deleteBackward();
    };
    const selectAll = (): void => {
      if (this.focused?.buffer) this.focused.buffer.allSelected = true;
    };
    return [
      { title: 'Undo' },
      { title: 'Cut', shortcut: 'x', action: cut },
      { title: 'Copy', shortcut: 'c', action: copy },
      { title: 'Paste', shortcut: 'v', action: () => this.focused?.buffer?.insert(this.desktop.clipboardText) },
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
    const view = element.closest('Sheet') ?? element.closest('Window');
    if (view) this.focusByWindow.set(view, element);
  }

  /** An identifier as AppKit makes them up. Real ones differ between machines; these differ between launches. */
  generatedIdentifier(): string {
    return `_NS:${100 + ((this.launchNumber * 37 + this.identifiers++) % 900)}`;
  }

  /** The frames of `content` are relative to the window. */
  openWindow(title: string, frame: Rect, content: UiElement[]): UiElement {
    const window = new UiElement('Window', { ...frame, x: 0, y: 0 }, { title, enabled: false }, content);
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
    if (this.menus.bar.children.some((item) => item.title === 'Window')) this.listWindows();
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

  private closeWindow(window: UiElement | undefined): void {
    window?.remove();
    this.listWindows();
  }
}
