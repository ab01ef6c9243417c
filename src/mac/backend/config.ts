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

const DEFAULTS = {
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

const RULES: Record<string, Rule> = {
  server_url: ['an http or https URL', (value) => isText(value) && /^https?:$/.test(URL.parse(value)?.protocol ?? '')],
  backend: ['the name of a backend', isText],
  command_timeout: ['a number of seconds above 0', (value) => typeof value === 'number' && value > 0],
  delay_post_action: SECONDS,
  delay_pre_input: SECONDS,
  // These two tune a source cache and a hand-made double click, neither of which exists here.
  tree_cache_ttl: SECONDS,
  delay_double_click_gap: SECONDS,
  host_command: ['an array of strings: a program and its arguments', (value) => isTextList(value) && value.length > 0],
  plugins: ['an array of package names and file paths', isTextList],
  http_port: ['a port number, or 0 for a free one', (value) => typeof value === 'number' && (value & 0xffff) === value],
  capabilities: ['an object', isObject],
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
  const outer = Object.entries(document).filter(([key]) => Object.hasOwn(RULES, key));
  for (const [key, value] of [...outer, ...Object.entries(mac)]) {
    const rule = Object.hasOwn(RULES, key) ? RULES[key] : undefined;
    if (rule && !rule[1](value)) throw configError(file, key, `must be ${rule[0]}`);
    (rule ? own : others)[key] = value;
  }
  return { ...DEFAULTS, ...own, capabilities: { ...others, ...(own.capabilities as Fields | undefined) } };
}
