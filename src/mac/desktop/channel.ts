import type { Backend } from '../backend/backend.js';
import type { Config } from '../backend/config.js';
import { type Answer, askHost, type Question } from '../backend/host.js';
import type { Deadline } from '../contract/deadline.js';
import { MacError, toMacError } from '../contract/error.js';
import { FALLBACK_APP, type Setup } from './setup.js';

export type Request<T> = (backend: Backend) => Promise<T>;

/** One command's way to the backend and the host. Every request is counted, and bounded in time. */
export class Channel {
  requests = 0;
  backendMs = 0;

  constructor(
    readonly setup: Setup,
    readonly deadline: Deadline,
  ) {}

  get config(): Config {
    return this.setup.config;
  }

  get #limitMs(): number {
    return this.config.command_timeout * 1000;
  }

  /** How long one request may take from now. Never 0, which timers read as no limit. */
  get patienceMs(): number {
    return Math.ceil(Math.min(this.#limitMs, this.deadline.remainingMs || 1));
  }

  async request<T>(send: Request<T>): Promise<T> {
    const started = performance.now();
    try {
      // Starting the agent can take a minute, so `command_timeout` does not apply to it.
      const backend = await this.deadline.bound(() => this.#connect(), 'BACKEND_RPC_TIMEOUT', 'a backend session');
      this.requests++;
      return await this.deadline.bound(
        () => this.#watch(send(backend)),
        'BACKEND_RPC_TIMEOUT',
        'the backend',
        this.#limitMs,
      );
    } finally {
      this.backendMs += performance.now() - started;
    }
  }

  /**
   * A request that puts something back. It is sent even past the deadline, but then not waited for.
   * Its failure is returned, so that it hides no earlier one.
   */
  cleanUp(send: Request<unknown>): Promise<MacError | undefined> {
    const sent = this.#connect().then((backend) => this.#watch(send(backend)));
    sent.catch(() => {});
    return this.request(() => sent).then(() => undefined, toMacError);
  }

  askHost<Q extends Question>(question: Q, input?: unknown): Promise<Answer<Q>> {
    return askHost(this.config.host_command, question, this.patienceMs, input);
  }

  async #connect(): Promise<Backend> {
    if (this.setup.closed) {
      throw new MacError('BACKEND_UNAVAILABLE', 'The daemon is stopping, or its config has changed.', {
        refused: true,
      });
    }
    const backend = await this.setup.backend();
    await backend.connect();
    return backend;
  }

  /** Sees failures that arrive after the command has given up, too. */
  async #watch<T>(pending: Promise<T>): Promise<T> {
    try {
      return await pending;
    } catch (cause) {
      const error = toMacError(cause);
      if (error.code === 'BACKEND_UNAVAILABLE') this.setup.currentApp = FALLBACK_APP;
      if (error.code === 'APP_NOT_FOUND') this.setup.currentApp = undefined;
      throw error;
    }
  }
}
