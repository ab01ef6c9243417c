import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import { MacError } from '../contract/error.js';

/** JavaScript for Automation. The text never varies: the question arrives as an argument. */
const SCRIPT = `
ObjC.import('AppKit');
ObjC.import('ApplicationServices');
function run(argv) {
  const workspace = $.NSWorkspace.sharedWorkspace;
  const describe = (app) => ({
    name: ObjC.unwrap(app.localizedName) || '',
    bundle_id: ObjC.unwrap(app.bundleIdentifier) || '',
  });
  const isRegular = (app) => Number(app.activationPolicy) === 0;
  const answers = {
    'running-apps': () => ObjC.unwrap(workspace.runningApplications).filter(isRegular).map(describe),
    'frontmost-app': () => describe(workspace.frontmostApplication),
    accessibility: () => Boolean($.AXIsProcessTrusted()),
  };
  return JSON.stringify(answers[argv[0]]());
}`;

export type App = { name: string; bundle_id: string };

interface Answers {
  'running-apps': App[];
  'frontmost-app': App;
  accessibility: boolean;
}

export type Question = keyof Answers;
export type Answer<Q extends Question> = Answers[Q];

const isApp = (value: unknown): boolean =>
  isObject(value) && typeof value.name === 'string' && typeof value.bundle_id === 'string';

const SHAPES: Record<Question, (answer: unknown) => boolean> = {
  'running-apps': (answer) => Array.isArray(answer) && answer.every(isApp),
  'frontmost-app': isApp,
  accessibility: (answer) => typeof answer === 'boolean',
};

/** Apple's errors for a missing Automation or Accessibility permission. */
const DENIED = /\((-1743|-1719|-25211)\)/;

/** Asks what the agent has no route for. */
export async function askHost<Q extends Question>(
  [program = '', ...leading]: string[],
  question: Q,
  limitMs: number,
): Promise<Answer<Q>> {
  try {
    const argv = [...leading, '-l', 'JavaScript', '-e', SCRIPT, question];
    const { stdout } = await promisify(execFile)(program, argv, { timeout: limitMs, killSignal: 'SIGKILL' });
    const answer = JSON.parse(stdout);
    if (!SHAPES[question](answer)) throw new Error('the answer has the wrong shape');
    return answer;
  } catch (cause) {
    const { killed, stderr }: { killed?: boolean; stderr?: string } = Object(cause);
    if (killed) throw new MacError('BACKEND_RPC_TIMEOUT', `${program} did not answer "${question}" in time.`);
    const reason = stderr?.trim() || messageOf(cause).split('\n', 1).join();
    throw new MacError(
      DENIED.test(reason) ? 'PERMISSION_DENIED' : 'BACKEND_UNAVAILABLE',
      `${program} could not answer "${question}": ${reason}`,
      { hint: 'This needs osascript on a Mac, or a stand-in named by host_command in the config.' },
    );
  }
}
