import type { Agent } from '../agent/agent.js';
import type { Fields } from '../agent/fields.js';
import type { Session } from '../agent/session.js';
import type { Settings } from '../agent/settings.js';
import type { Desktop } from '../ui/desktop.js';
import type { UiElement } from '../ui/element.js';

export interface Call {
  agent: Agent;
  desktop: Desktop;
  /** Absent for a route that was called without the session prefix. */
  session: Session | undefined;
  body: Fields;
  /** From the path and the query. */
  params: Record<string, string | undefined>;
  settings: Settings;
}

export interface SessionCall extends Call {
  session: Session;
}

/** `input` is a gesture or keystroke, `tree` a source or a search, `app` a launch, activation or termination. */
export type RequestKind = 'input' | 'tree' | 'app' | 'other';

export interface Route {
  /** Method and path, such as `GET /element/:uuid/rect`. */
  name: string;
  kind: RequestKind;
  /** Whether the path starts with `/session/:id`. */
  inSession: boolean;
  handle(call: Call): unknown;
}

type Handlers<C> = Record<string, (call: C) => unknown>;

export function sessionRoutes(kind: RequestKind, handlers: Handlers<SessionCall>): Route[] {
  return Object.entries(handlers).map(([name, handle]) => ({ name, kind, inSession: true, handle }));
}

export function bareRoutes(kind: RequestKind, handlers: Handlers<Call>): Route[] {
  return Object.entries(handlers).map(([name, handle]) => ({ name, kind, inSession: false, handle }));
}

/** Routes that work with or without the session prefix. */
export function eitherRoutes(kind: RequestKind, handlers: Handlers<Call>): Route[] {
  return [...sessionRoutes(kind, handlers), ...bareRoutes(kind, handlers)];
}

export function elementOf({ session, params }: SessionCall): UiElement {
  return session.element(params.uuid ?? '');
}
