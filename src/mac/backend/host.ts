import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import { parseJson } from '../../platform/json-text.js';
import { MacError } from '../contract/error.js';
import { SCRIPT } from './host-script.js';

export type App = { name: string; bundle_id: string };

interface Answers {
  'running-apps': App[];
  'frontmost-app': App;
  accessibility: boolean;
  /** Each item's content in base64, by type. */
  clipboard: Record<string, string>[];
  'set-clipboard': true;
  /** The values of the elements that have a given frame. */
  'whole-text': string[];
}

export type Question = keyof Answers;
export type Answer<Q extends Question> = Answers[Q];

const isApp = (value: unknown): boolean =>
  isObject(value) && typeof value.name === 'string' && typeof value.bundle_id === 'string';

const areTexts = (list: unknown): boolean => Array.isArray(list) && list.every((text) => typeof text === 'string');

const SHAPES: Record<Question, (answer: unknown) => boolean> = {
  'running-apps': (answer) => Array.isArray(answer) && answer.every(isApp),
  'frontmost-app': isApp,
  accessibility: (answer) => typeof answer === 'boolean',
  clipboard: (answer) =>
    Array.isArray(answer) && answer.every((item) => isObject(item) && areTexts(Object.values(item))),
  'set-clipboard': (answer) => answer === true,
  'whole-text': areTexts,
};

/** A clipboard can hold a large picture in several forms. */
const MAX_ANSWER_BYTES = 400 * 1024 * 1024;

/** Apple's errors for a missing Automation or Accessibility permission. */
const DENIED = /\((-1743|-1719|-25211)\)/;

/** Asks what the agent has no route for. */
export async function askHost<Q extends Question>(
  [program = '', ...leading]: string[],
  question: Q,
  limitMs: number,
  input?: unknown,
): Promise<Answer<Q>> {
  try {
    const argv = [...leading, '-l', 'JavaScript', '-e', SCRIPT, question];
    const running = promisify(execFile)(program, argv, {
      timeout: limitMs,
      killSignal: 'SIGKILL',
      maxBuffer: MAX_ANSWER_BYTES,
    });
    running.child.stdin?.on('error', () => {}).end(JSON.stringify(input));
    const answer = parseJson((await running).stdout, 'the answer', { maxBytes: MAX_ANSWER_BYTES, maxValues: 100_000 });
    if (!SHAPES[question](answer)) throw new Error('the answer has the wrong shape');
    return answer as Answer<Q>;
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
