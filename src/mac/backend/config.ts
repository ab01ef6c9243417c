import { readFileSync } from 'node:fs';
import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import { JSON_LIMITS, JsonError, parseJson } from '../../platform/json-text.js';
import { DEFAULT_BACKEND } from '../contract/envelope.js';
import { type Fields, invalid, type MacError } from '../contract/error.js';

/** `~/.fsq-mac/config.json`, with defaults filled in. Times are in seconds. */
export interface Config {
  server_url: string;
  backend: string;
  command_timeout: number;
  delay_post_action: number;
  delay_pre_input: number;
  host_command: string[];
  plugins: string[];
  http_port?: number;
  /** The `capabilities` object, over every key that `mac` itself has no use for. */
  capabilities: Fields;
}

/** What a first use writes. */
export const INITIAL_CONFIG = { server_url: 'http://127.0.0.1:4723', backend: DEFAULT_BACKEND, command_timeout: 15 };

export const DEFAULTS = {
  ...INITIAL_CONFIG,
  delay_post_action: 0,
  delay_pre_input: 0,
  host_command: ['osascript'],
  plugins: [],
};

type Rule = [expected: string, holds: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';
const isTextList = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);
const SECONDS: Rule = ['a number of seconds, 0 or more', (value) => typeof value === 'number' && value >= 0];

const URL_RULE: Rule = [
  'an http or https URL',
  (value) => isText(value) && /^https?:$/.test(URL.parse(value)?.protocol ?? ''),
];

export const CONFIG_KEYS: Record<string, { rule: Rule; meaning: string }> = {
  server_url: {
    rule: URL_RULE,
    meaning: "Appium's final address. A redirect would repeat an action, so none is followed.",
  },
  backend: { rule: ['the name of a backend', isText], meaning: "The built-in backend, or a plugin's." },
  command_timeout: {
    rule: ['a number of seconds above 0', (value) => typeof value === 'number' && value > 0],
    meaning: 'The limit for one backend request. Opening the backend session has only `--timeout`.',
  },
  delay_pre_input: { rule: SECONDS, meaning: 'A pause before keys.' },
  delay_post_action: { rule: SECONDS, meaning: 'A pause after each action.' },
  tree_cache_ttl: { rule: SECONDS, meaning: "None: it tunes fsq-mac's source cache." },
  delay_double_click_gap: { rule: SECONDS, meaning: "None: it tunes fsq-mac's hand-made double click." },
  host_command: {
    rule: ['an array of strings: a program and its arguments', (value) => isTextList(value) && value.length > 0],
    meaning:
      'Lists apps, checks permissions, saves the clipboard and reads long text. It gets `-l JavaScript -e SCRIPT QUESTION` ' +
      "and JSON on stdin, on the daemon's machine. With Appium on another Mac, name a program that passes these on.",
  },
  plugins: {
    rule: ['an array of package names and file paths', isTextList],
    meaning:
      'ES modules that run in the daemon, with your rights. `./` starts at `~/.fsq-mac`; a package is looked up from ' +
      'there, then beside `portproof`. After editing one, run `mac daemon stop`.',
  },
  http_port: {
    rule: ['a port number, or 0 for a free one', (value) => typeof value === 'number' && (value & 0xffff) === value],
    meaning:
      'Turns on the HTTP route, on 127.0.0.1. Its token changes with each daemon. A body may have 8 MiB, relative ' +
      'paths start at `~/.fsq-mac`, and a trace with secrets cannot be replayed over it.',
  },
  capabilities: {
    rule: ['an object', isObject],
    meaning:
      "Added to the Appium session's, with `appium:` in front of a bare name. `noReset` and `skipAppKill` stay true.",
  },
};

export function configError(file: string, key: string | null, problem: string): MacError {
  return invalid(`${file}${key ? `: "${key}"` : ''} ${problem}`, { file, key });
}

function readJson(file: string): unknown {
  try {
    return parseJson(readFileSync(file), file, JSON_LIMITS.settings);
  } catch (cause) {
    throw configError(file, null, cause instanceof JsonError ? cause.detail : `cannot be read: ${messageOf(cause)}`);
  }
}

/** Keys stand at the top level or under `mac`. */
export function readConfig(file: string): Config {
  const document = readJson(file);
  if (!isObject(document)) throw configError(file, null, 'must hold a JSON object');
  const { mac = document } = document;
  if (!isObject(mac)) throw configError(file, 'mac', 'must be an object');

  const own: Fields = {};
  const others: Fields = {};
  // Beside a `mac` section, unknown keys belong to other tools.
  const outer = Object.entries(document).filter(([key]) => Object.hasOwn(CONFIG_KEYS, key));
  for (const [key, value] of [...outer, ...Object.entries(mac)]) {
    const rule = Object.hasOwn(CONFIG_KEYS, key) ? CONFIG_KEYS[key]?.rule : undefined;
    if (rule && !rule[1](value)) throw configError(file, key, `must be ${rule[0]}`);
    (rule ? own : others)[key] = value;
  }
  return { ...DEFAULTS, ...own, capabilities: { ...others, ...(own.capabilities as Fields | undefined) } };
}
