import { setTimeout as sleep } from 'node:timers/promises';
import { FINDER } from '../backend/backend.js';
import type { Deadline } from '../contract/deadline.js';
import { MacError, toMacError } from '../contract/error.js';
import { parseTree, type Tree, type UiNode, windowsOf } from '../tree/tree.js';
import { Channel, type Request } from './channel.js';
import type { Session, Sessions } from './sessions.js';
import { FALLBACK_APP, type Setup } from './setup.js';

/** Whether a command's actions reached the app. */
export type Delivery = 'not_sent' | 'sent' | 'unknown';

export interface Located {
  tree: Tree;
  node: UiNode;
  /** Present once the agent has given one. */
  handle?: string;
}

/** One command's view of its session's app. */
export class Desktop extends Channel {
  delivery: Delivery = 'not_sent';
  /** What each locator argument turned out to mean, for the trace. */
  readonly located: Map<string, Located> = new Map();

  constructor(
    setup: Setup,
    deadline: Deadline,
    readonly session: Session,
    readonly sessions: Sessions,
  ) {
    super(setup, deadline);
  }

  get app(): string {
    return this.session.app ?? FINDER;
  }

  /** A request that follows the agent's current app, which another session may have changed. */
  async read<T>(send: Request<T>): Promise<T> {
    await this.#enterApp();
    return this.request(send);
  }

  async tree(): Promise<Tree> {
    const xml = await this.read((backend) => backend.source());
    const tree = this.setup.lastTree?.xml === xml ? this.setup.lastTree : parseTree(xml);
    this.setup.lastTree = tree;
    this.setup.untouchedApp = this.app;
    this.session.window = windowsOf(tree)[0]?.title;
    return tree;
  }

  /** The tree last read, if no command has acted since. The app may have changed by itself, so it is only a guess. */
  get likelyTree(): Tree | undefined {
    return this.setup.untouchedApp === this.app ? this.setup.lastTree : undefined;
  }

  /** A session without an app reads Finder. Keys must not reach the user's files there, nor an absence be found true. */
  needApp(): void {
    if (this.session.app !== undefined) return;
    throw new MacError('BACKEND_UNAVAILABLE', `Session ${this.session.id} has no app. Launch or activate one.`, {
      next: 'mac app launch BUNDLE',
    });
  }

  /** A mutation of the session's app. */
  async act(send: Request<void>): Promise<void> {
    this.needApp();
    await this.#enterApp();
    await this.mutate(this.app, send);
  }

  /** Sends a mutation, once. Unless it was surely refused, the refs into that app and this session's go stale. */
  async mutate<T>(app: string, send: Request<T>): Promise<T> {
    const before = this.delivery;
    this.setup.untouchedApp = undefined;
    try {
      const result = await this.request((backend) => {
        this.delivery = 'unknown';
        return send(backend);
      });
      this.delivery = 'sent';
      await this.delay(this.config.delay_post_action);
      return result;
    } catch (cause) {
      if (toMacError(cause).options.refused) this.delivery = before;
      throw cause;
    } finally {
      if (this.delivery !== 'not_sent') {
        for (const session of this.sessions.all) session.refs.outdate(session === this.session ? undefined : app);
      }
    }
  }

  /** Only the config asks for delays, and by default there are none. */
  async delay(seconds: number): Promise<void> {
    if (seconds > 0) await sleep(Math.min(seconds * 1000, this.deadline.remainingMs));
  }

  async #enterApp(): Promise<void> {
    const { app, setup } = this;
    if (setup.currentApp === app || setup.currentApp === (this.session.app ?? FALLBACK_APP)) return;
    // Activating would start an app that has quit.
    if ((await this.request((backend) => backend.appState(app))) === 'stopped') {
      throw new MacError('APP_NOT_FOUND', `${app} is no longer running.`, { next: `mac app launch ${app}` });
    }
    setup.currentApp = undefined;
    await this.request((backend) => backend.activate(app));
    setup.currentApp = app;
  }
}
