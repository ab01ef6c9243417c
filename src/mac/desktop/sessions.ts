import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { timestamp } from '../contract/envelope.js';
import { type ErrorCode, type Fields, MacError } from '../contract/error.js';
import { saveFile } from './files.js';
import { Refs } from './refs.js';

export class Session {
  readonly refs: Refs = new Refs();
  readonly createdAt: string = timestamp();
  updatedAt: string = this.createdAt;
  /** The bundle id that it last launched or activated. */
  app: string | undefined;
  window: string | undefined;
  lastError: ErrorCode | undefined;

  constructor(
    readonly id: string,
    readonly backend: string,
    readonly serverUrl: string,
  ) {}

  /** The contract's STATE. */
  state(): Fields {
    return {
      session_id: this.id,
      backend_type: this.backend,
      backend_connection: this.serverUrl,
      frontmost_app: this.app ?? null,
      frontmost_window: this.window ?? null,
      last_element_refs: {},
      created_at: this.createdAt,
      updated_at: this.updatedAt,
      last_error: this.lastError ?? null,
    };
  }
}

/** Sessions live in memory and end with the daemon. Their files are only for other tools to read. */
export class Sessions {
  readonly #byId = new Map<string, Session>();
  #started = 0;

  constructor(readonly folder: string) {}

  get all(): Session[] {
    return [...this.#byId.values()];
  }

  async start(backend: string, serverUrl: string): Promise<Session> {
    const session = new Session(`s${++this.#started}`, backend, serverUrl);
    this.#byId.set(session.id, session);
    await this.save(session);
    return session;
  }

  /** The newest session is the active one, so one that comes and goes leaves the choice as it was. */
  get(id: string | undefined): Session {
    const session = id === undefined ? this.all.at(-1) : this.#byId.get(id);
    if (session) return session;
    const problem = id === undefined ? 'There is no active session.' : `There is no session ${id}.`;
    throw new MacError('SESSION_NOT_FOUND', `${problem} Sessions end when the daemon does.`);
  }

  async save(session: Session): Promise<void> {
    if (this.#byId.has(session.id)) await saveFile(this.#fileOf(session), JSON.stringify(session.state()));
  }

  async end(session: Session): Promise<void> {
    this.#byId.delete(session.id);
    await rm(this.#fileOf(session), { force: true });
  }

  #fileOf({ id }: Session): string {
    return join(this.folder, `${id}.json`);
  }
}
