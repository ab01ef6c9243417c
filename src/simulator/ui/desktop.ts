import type { Surroundings } from './app.js';
import { App, type AppDefinition, type AppState } from './app.js';
import type { UiElement } from './element.js';
import type { Rect } from './geometry.js';
import { SCREEN } from './geometry.js';
import type { LogEntry } from './log.js';
import { Pasteboard } from './pasteboard.js';

export const FINDER = 'com.apple.finder';

export interface DesktopState {
  frontmost: string;
  clipboard: string;
  /** All that is on the clipboard, by type. */
  pasteboard: Record<string, string>;
  /** The app whose permission prompt is up. */
  prompt: string | null;
  /** The running apps, by bundle identifier. */
  apps: Record<string, AppState>;
  /** The same, and also the apps that have quit, as they were at their end. */
  lastSeen: Record<string, AppState>;
}

/** The running apps, the clipboard, and the record of what was done to them. */
export class Desktop implements Surroundings {
  /** Front to back. */
  running: App[] = [];
  log: LogEntry[] = [];
  readonly pasteboard: Pasteboard = new Pasteboard();
  /** The app that macOS is asking the user about. The prompt is in no app's tree, and takes all input. */
  prompt: string | undefined = undefined;
  /** Rises with every change, so that what is drawn from a tree can be kept until then. */
  revision: number = 0;
  private launches: number = 0;
  private ended: Record<string, AppState> = {};

  constructor(
    readonly installed: readonly AppDefinition[],
    readonly screen: Rect = SCREEN,
  ) {
    this.reset();
  }

  get frontmost(): App {
    return this.running[0] ?? this.finder;
  }

  /** The Finder comes back by itself after it is quit. */
  get finder(): App {
    return this.app(FINDER) ?? (this.launch(FINDER) as App);
  }

  reset(): void {
    this.running = [];
    this.ended = {};
    this.prompt = undefined;
    this.pasteboard.replace({});
    this.launch(FINDER);
    this.log = [];
  }

  app(bundleId: string): App | undefined {
    return this.running.find((app) => app.bundleId === bundleId);
  }

  /** The running app whose tree holds the element. */
  ownerOf(element: UiElement): App | undefined {
    const root = element.lineage().at(-1);
    return this.running.find((app) => app.root === root);
  }

  /** Starts the app afresh, if it is installed. */
  launch(bundleId: string): App | undefined {
    const definition = this.installed.findLast((candidate) => candidate.bundleId === bundleId);
    if (!definition) return undefined;
    this.terminate(bundleId);
    const app = new App(definition, this, this.launches++);
    this.running.unshift(app);
    this.record('launch', app);
    return app;
  }

  /** Brings the app to the front, starting it if need be. */
  activate(bundleId: string): App | undefined {
    const app = this.app(bundleId);
    if (!app) return this.launch(bundleId);
    if (app === this.frontmost) return app;
    this.frontmost.menus.close();
    this.running = [app, ...this.running.filter((other) => other !== app)];
    this.record('activate', app);
    return app;
  }

  terminate(bundleId: string): boolean {
    const app = this.app(bundleId);
    if (!app) return false;
    this.running = this.running.filter((other) => other !== app);
    this.ended[bundleId] = app.state();
    this.record('terminate', app);
    return true;
  }

  record(action: LogEntry['action'], app: App | undefined, details: Partial<LogEntry> = {}): void {
    this.revision++;
    this.log.push({ action, app: app?.bundleId ?? null, ...details });
  }

  /** A change that an app makes by itself, some time from now. */
  later(ms: number, change: () => void): void {
    setTimeout(() => {
      this.revision++;
      change();
    }, ms).unref();
  }

  state(): DesktopState {
    const apps = Object.fromEntries(this.running.map((app) => [app.bundleId, app.state()]));
    return {
      frontmost: this.frontmost.bundleId,
      clipboard: this.pasteboard.text,
      pasteboard: this.pasteboard.all('utf8'),
      prompt: this.prompt ?? null,
      apps,
      lastSeen: { ...this.ended, ...apps },
    };
  }
}
