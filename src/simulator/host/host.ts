import { isDeepStrictEqual } from 'node:util';
import { drawScreen } from '../agent/screenshot.js';
import type { Settings } from '../agent/settings.js';
import type { App } from '../ui/app.js';
import type { Desktop } from '../ui/desktop.js';
import { intersect, isEmpty, rect } from '../ui/geometry.js';
import { answerAppleScript } from './applescript.js';

export const HOST_PROGRAMS = ['osascript', 'pbcopy', 'pbpaste', 'screencapture'] as const;

/** One run of a program of the Mac. */
export interface HostCall {
  program: (typeof HOST_PROGRAMS)[number];
  args: string[];
  stdin: string;
  /** How long the stand-in took to start. */
  ageMs: number;
}

/** `file` is in base64, and belongs at the path in the last argument. */
export interface HostOutput {
  stdout?: string;
  file?: string;
}

const identify = ({ name, bundleId }: App): unknown => ({ name, bundle_id: bundleId });

/** The Mac's own programs, which an implementation uses where the agent has no route. */
export class Host {
  questions: number = 0;
  runs: { start: number; end: number }[] = [];

  constructor(
    private readonly desktop: Desktop,
    private readonly settings: Settings,
  ) {}

  /** The questions of `osascript -l JavaScript -e SCRIPT QUESTION`, whose script is never read. */
  ask(question: string, input?: unknown): unknown {
    const { desktop, settings } = this;
    const answers: Record<string, () => unknown> = {
      'running-apps': () => desktop.running.map(identify),
      'frontmost-app': () => identify(desktop.frontmost),
      accessibility: () => settings.accessibility,
      clipboard: () => [desktop.pasteboard.all('base64')].filter((item) => Object.keys(item).length > 0),
      'set-clipboard': () => this.copy(() => desktop.pasteboard.replace(Object(input)[0] ?? {}, 'base64')),
      'whole-text': () => this.wholeText(Object(input)),
    };
    if (!Object.hasOwn(answers, question))
      throw new RangeError(`the host answers only ${Object.keys(answers).join(', ')}`);
    this.questions++;
    return answers[question]?.();
  }

  run(call: HostCall): HostOutput {
    const start = performance.now() - call.ageMs;
    try {
      return this.perform(call);
    } finally {
      this.runs.push({ start, end: performance.now() });
    }
  }

  private perform({ program, args, stdin }: HostCall): HostOutput {
    const { desktop } = this;
    if (program === 'pbpaste') return { stdout: desktop.pasteboard.text };
    if (program === 'screencapture') return { file: this.capture(args.join(' ')) };
    if (program === 'pbcopy') {
      this.copy(() => Object.assign(desktop.pasteboard, { text: stdin }));
      return {};
    }
    if (args.includes('JavaScript')) {
      return { stdout: JSON.stringify(this.ask(args[args.indexOf('-e') + 2] ?? '', JSON.parse(stdin || 'null'))) };
    }
    this.questions++;
    const script = args.filter((_, index) => args[index - 1] === '-e').join('\n');
    return { stdout: answerAppleScript(desktop, this.settings, script) };
  }

  private copy(change: () => void): true {
    change();
    this.desktop.record('clipboard', undefined, { text: this.desktop.pasteboard.text });
    return true;
  }

  private wholeText({ bundle_id, frame }: { bundle_id: string; frame: object }): string[] {
    const elements = this.desktop.app(bundle_id)?.root.subtree() ?? [];
    return elements.flatMap((element) => (isDeepStrictEqual(element.frame, frame) ? (element.shownValue ?? []) : []));
  }

  private capture(args: string): string {
    const { screen } = this.desktop;
    const region = /-\w*R ?(-?\d+),(-?\d+),(\d+),(\d+)/.exec(args)?.slice(1).map(Number);
    const area = region ? intersect(rect(...(region as Parameters<typeof rect>)), screen) : screen;
    if (isEmpty(area)) throw new RangeError('the region is not on the screen');
    return drawScreen(this.desktop, area, this.settings.screenScale);
  }
}
