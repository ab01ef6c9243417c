import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { isObject, isOneOf } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import { describeStatus, START_APPIUM } from '../backend/appium-errors.js';
import { FINDER } from '../backend/backend.js';
import type { CheckResult, Plugins } from '../backend/plugins.js';
import { DEFAULT_BACKEND } from '../contract/envelope.js';
import { toMacError } from '../contract/error.js';
import type { Channel } from './channel.js';

export type Check = (channel: Channel) => CheckResult | Promise<CheckResult>;
export type NamedCheck = [name: string, check: Check];

const pass = (detail: string): CheckResult => ({ status: 'pass', detail });
const fail = (detail: string, fix: string): CheckResult => ({ status: 'fail', detail, fix });

async function accessibility(channel: Channel): Promise<CheckResult> {
  if (await channel.askHost('accessibility')) return pass('Accessibility access is granted.');
  return fail(
    'Accessibility access is not granted.',
    'Allow your terminal and Xcode Helper in System Settings > Privacy & Security > Accessibility.',
  );
}

async function xcode(channel: Channel): Promise<CheckResult> {
  if (process.platform !== 'darwin') return pass('Not needed here: this is no Mac, so the agent runs elsewhere.');
  if (Object.keys(channel.config.capabilities).some((key) => key.endsWith('webDriverAgentMacUrl'))) {
    return pass('Not needed: the config names a running agent.');
  }
  return promisify(execFile)('xcodebuild', ['-checkFirstLaunchStatus'], { timeout: channel.patienceMs }).then(
    () => pass('Xcode is set up.'),
    () => fail('Xcode is missing or was never set up.', 'Install Xcode, then run `sudo xcodebuild -runFirstLaunch`.'),
  );
}

async function appiumServer(channel: Channel): Promise<CheckResult> {
  const { server_url, backend } = channel.config;
  try {
    const url = `${server_url.replace(/\/+$/, '')}/status`;
    const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(channel.patienceMs) });
    if (!response.ok || !isObject((await response.json()).value)) throw new Error(describeStatus(response.status));
    return pass(`Appium answers at ${server_url}.`);
  } catch (cause) {
    const reason = messageOf(Object(cause).cause ?? cause);
    const result = fail(`Appium does not answer at ${server_url}: ${reason}`, START_APPIUM);
    // Another backend may have no use for Appium.
    return backend === DEFAULT_BACKEND ? result : { ...result, status: 'warn' };
  }
}

/** A driver in Appium's list may still be unable to start its agent, so the agent is asked something. */
async function driver(channel: Channel): Promise<CheckResult> {
  const ask = (): Promise<unknown> => channel.request((backend) => backend.appState(FINDER));
  // The first try may only find that an old session is gone.
  await ask().catch((cause: unknown) => (toMacError(cause).options.details?.reason ? ask() : Promise.reject(cause)));
  return pass('The driver has a session, and its agent answers.');
}

export const PERMISSION_CHECKS: NamedCheck[] = [['accessibility_permission', accessibility]];
export const BACKEND_CHECKS: NamedCheck[] = [
  ['xcode_first_launch', xcode],
  ['appium_server', appiumServer],
  ['mac2_driver', driver],
];
export const CONFIG_CHECK: NamedCheck = ['config_file', ({ setup }) => pass(setup.file)];

export function pluginChecks({ doctorChecks, broken }: Plugins): NamedCheck[] {
  const builtIn = [...PERMISSION_CHECKS, ...BACKEND_CHECKS, CONFIG_CHECK].map(([name]) => name);
  const fix = 'Repair it, or take it out of "plugins" in the config. Then run `mac daemon stop`.';
  return [
    ...[...doctorChecks]
      .filter(([name]) => !builtIn.includes(name))
      .map(([name, check]): NamedCheck => [name, ({ config }) => check(config)]),
    ...broken.map(
      ({ plugin, error }): NamedCheck => [`plugin:${plugin}`, () => fail(`It did not load: ${error}`, fix)],
    ),
  ];
}

/** A check that throws, hangs or answers nonsense has failed. */
export async function runCheck([name, check]: NamedCheck, channel: Channel): Promise<CheckResult & { name: string }> {
  try {
    const limitMs = check === driver ? Infinity : channel.config.command_timeout * 1000;
    const result: unknown = await channel.deadline.bound(async () => check(channel), 'TIMEOUT', 'this check', limitMs);
    if (!isObject(result) || !isOneOf(['pass', 'warn', 'fail'] as const, result.status)) {
      throw new Error('The check gave no status of pass, warn or fail.');
    }
    const [detail, fix] = [result.detail, result.fix].map((text) => (text === undefined ? text : String(text)));
    return { name, status: result.status, detail, fix };
  } catch (cause) {
    const { message, options } = toMacError(cause);
    return { name, status: 'fail', detail: message, fix: options.hint };
  }
}
