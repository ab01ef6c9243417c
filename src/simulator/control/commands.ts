import type { Settings } from '../agent/settings.js';
import { APPS } from '../apps/index.js';
import { screenFor } from '../apps/recorded.js';
import type { HostCall, HostOutput } from '../host/host.js';
import { Host } from '../host/host.js';
import type { Fault } from '../server/faults.js';
import { AgentServer, type RequestRecord } from '../server/server.js';
import type { AppDefinition } from '../ui/app.js';
import { Desktop, type DesktopState } from '../ui/desktop.js';
import type { Rect } from '../ui/geometry.js';
import type { LogEntry } from '../ui/log.js';
import { rowText } from '../ui/log.js';
import { PASTEBOARD_TYPES } from '../ui/pasteboard.js';
import { press } from '../ui/pointer.js';

export interface Counts {
  requests: number;
  treeReads: number;
  elementsRead: number;
  hostQuestions: number;
  /** The agent's own time over all requests, delays included. */
  agentMs: number;
}

export interface ElementRecord {
  role: string;
  /** As the log has it: the title, or else the label, identifier or value. */
  name: string;
  /** The text of the table row around it. */
  row?: string;
  frame: Rect;
}

/** Something that the person at the Mac does, behind the back of whatever drives the agent.
 * `prompt` makes macOS ask about a permission for the app. `types` are other forms of the copy, such as `public.file-url`.
 */
export type UserAction =
  | { action: 'launch' | 'quit' | 'prompt'; app: string }
  | { action: 'click'; app: string; target: string }
  | { action: 'copy'; text?: string; types?: Record<string, string> };

const DEFAULTS: Settings = { elementDelayMs: 0, screenScale: 1, accessibility: true, fullTextNeedsPlaceholder: true };

/** How tests watch and disturb the simulated Mac. The control port serves the same methods. */
export interface SimulatorControl {
  /** What was really done to the apps, oldest first. */
  log(): LogEntry[];
  requests(): RequestRecord[];
  counts(): Counts;
  state(): DesktopState;
  /** The true tree of the frontmost app, in tree order. */
  elements(): ElementRecord[];
  /** Empties the log, the requests and the counts, and changes nothing else. */
  clear(): void;
  /** Quits every app and restores the clipboard, settings, faults and records. The agent keeps its session. */
  reset(): Promise<void>;
  configure(settings: Partial<Settings>): void;
  inject(fault: Fault): void;
  /** Disarms the faults, cuts short any wait, and brings a crashed agent back. */
  heal(): Promise<void>;
  /** Resolves once the agent has served the requests that it has accepted. */
  idle(): Promise<void>;
  /** Changes the desktop without a trace in the log. */
  act(action: UserAction): void;
  /** Answers `running-apps`, `frontmost-app` or `accessibility`, as the stand-in for `osascript` does. */
  ask(question: string): unknown;
  /** What the stand-ins call. */
  host(call: HostCall): HostOutput;
  /** When stand-ins ran, by this process's `performance.now()`. */
  standInRuns(): { start: number; end: number }[];
}

function perform(desktop: Desktop, user: UserAction): void {
  if (user.action === 'copy') {
    desktop.pasteboard.replace({
      ...(user.text !== undefined && { [PASTEBOARD_TYPES.plaintext]: user.text }),
      ...user.types,
    });
  } else if (user.action === 'prompt') {
    desktop.prompt = user.app;
  } else if (user.action === 'click') {
    const elements = desktop.app(user.app)?.root.subtree();
    const target = elements?.find(({ name }) => name === user.target);
    if (!target) throw new RangeError(`${user.app} is not running, or has no element named "${user.target}"`);
    press(desktop, 'click', target);
  } else if (!desktop[user.action === 'quit' ? 'terminate' : 'activate'](user.app)) {
    throw new RangeError(`cannot ${user.action} ${user.app}`);
  }
}

/** A simulated Mac that is not yet on any port. */
export function createMac(
  initial: Partial<Settings>,
  apps: AppDefinition[],
): { server: AgentServer; control: SimulatorControl } {
  const desktop = new Desktop([...APPS, ...apps], screenFor(apps));
  const settings = { ...DEFAULTS, ...initial };
  const server = new AgentServer(desktop, settings);
  const host = new Host(desktop, settings);
  const total = (key: 'treeReads' | 'elementsRead' | 'ms'): number =>
    server.requests.reduce((sum, request) => sum + request[key], 0);

  const control: SimulatorControl = {
    log: () => [...desktop.log],
    requests: () => [...server.requests],
    counts: () => ({
      requests: server.requests.length,
      treeReads: total('treeReads'),
      elementsRead: total('elementsRead'),
      hostQuestions: host.questions,
      agentMs: total('ms'),
    }),
    state: () => desktop.state(),
    elements: () =>
      desktop.frontmost.root
        .subtree()
        .map((element) => ({ role: element.type, name: element.name, row: rowText(element), frame: element.frame })),
    clear() {
      desktop.log = [];
      server.requests = [];
      host.questions = 0;
      host.runs = [];
    },
    async reset() {
      await server.heal();
      desktop.reset();
      if (server.agent.session) server.agent.session.bundleId = undefined;
      Object.assign(settings, DEFAULTS, initial);
      control.clear();
    },
    configure: (changes) => void Object.assign(settings, changes),
    inject: (fault) => server.faults.arm(fault),
    heal: () => server.heal(),
    idle: () => server.idle(),
    act(action) {
      const logged = desktop.log.length;
      perform(desktop, action);
      desktop.log.length = logged;
    },
    ask: (question) => host.ask(question),
    standInRuns: () => [...host.runs],
    host: (call) => host.run(call),
  };
  return { server, control };
}
