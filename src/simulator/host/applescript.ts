import type { Settings } from '../agent/settings.js';
import type { App } from '../ui/app.js';
import type { Desktop } from '../ui/desktop.js';

const US = '\x1f';
const BUNDLE = /(?:bundle identifier is|application id)\s+"([^"]+)"/;

interface Asked {
  desktop: Desktop;
  settings: Settings;
  bundleId: string;
  /** The app that the script names, or else the one in front. It throws if that does not run. */
  app(): App;
  /** What the phrase captured. */
  detail: string;
}

function fail(message: string): never {
  throw new Error(`execution error: ${message}`);
}

function clickMenu({ desktop, app, detail }: Asked): void {
  const path: string[] = JSON.parse(`[${detail}]`);
  const item = app().menus.itemAt(path) ?? fail(`Can't get menu item "${path.at(-1)}". (-1728)`);
  desktop.activate(app().bundleId);
  desktop.revision++;
  if (item.responds) item.on.click?.(item.frame);
}

function raise({ desktop, app, detail }: Asked): void {
  const window = app().windows[Number(detail) - 1] ?? fail(`Can't get window ${detail}. Invalid index. (-1719)`);
  app().raise(window);
  desktop.record('raise', app(), { target: window.title });
}

function frontWindow({ desktop: { frontmost } }: Asked): string {
  const { title, frame } = frontmost.windows[0] ?? fail("Can't get window 1. Invalid index. (-1719)");
  return [frontmost.name, frontmost.bundleId, title, frame.x, frame.y, frame.width, frame.height].join(US);
}

const identify = ({ name, bundleId }: App): string => name + US + bundleId;

/** fsq-mac's questions. The script is never run: the first phrase that it has tells which one it is. */
const QUESTIONS: [phrase: RegExp, answer: (asked: Asked) => unknown][] = [
  [/clickMenu\(\{(.*)\}\)\s*$/, clickMenu],
  [/"AXRaise" of window (\d+)/, raise],
  [/front window of/, frontWindow],
  [/frontmost is true/, ({ desktop }) => identify(desktop.frontmost)],
  [/background only is false/, ({ desktop }) => desktop.running.map(identify).join('\n')],
  [/bundle identifier of every/, ({ desktop, bundleId }) => desktop.app(bundleId)?.bundleId],
  [
    /name of every window/,
    ({ app }) =>
      app()
        .windows.map(({ title }) => title)
        .join(', '),
  ],
  [/name of first window/, ({ app }) => app().windows[0]?.title ?? fail("Can't get window 1. Invalid index. (-1719)")],
  [/name of first application process/, ({ app }) => app().name],
  [
    /name of first process/,
    ({ settings }) => (settings.accessibility ? 'Finder' : fail('No assistive access. (-25211)')),
  ],
  // The caller kills whatever process it is told of, so it is told of none.
  [/unix id of/, () => ''],
  [
    /to activate/,
    ({ desktop, bundleId }) => void (desktop.activate(bundleId) ?? fail(`Can't get ${bundleId}. (-1728)`)),
  ],
  [/to quit/, ({ desktop, bundleId }) => void desktop.terminate(bundleId)],
];

/** What `osascript -e SCRIPT` prints. */
export function answerAppleScript(desktop: Desktop, settings: Settings, script: string): string {
  const bundleId = BUNDLE.exec(script)?.[1] ?? desktop.frontmost.bundleId;
  const app = (): App => desktop.app(bundleId) ?? fail(`Can't get the process of ${bundleId}. (-1719)`);
  const [phrase, answer] =
    QUESTIONS.find(([candidate]) => candidate.test(script)) ?? fail('The simulator does not know this script.');
  return `${answer({ desktop, settings, bundleId, app, detail: phrase.exec(script)?.[1] ?? '' }) ?? ''}\n`;
}
