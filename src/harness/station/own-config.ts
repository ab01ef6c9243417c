import { existsSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../hardwire/format/values.js';
import { PortproofError } from '../../platform/error.js';
import { checkWritable } from '../../platform/files.js';
import { readJsonFile } from '../documents/json-file.js';

/** What `mac` writes on first use. It holds no choice of the user's. */
const UNTOUCHED = { server_url: 'http://127.0.0.1:4723', backend: 'appium_mac2', command_timeout: 15 };

function isSimulators({ server_url, host_command }: Record<string, unknown>): boolean {
  const standIn = Array.isArray(host_command) && /simulator[\\/]bin[\\/]host\.js$/.test(String(host_command[1]));
  return standIn && String(server_url).startsWith('http://127.0.0.1:');
}

/** The keys to keep of the config at `path`. It fails if that is a config of the user's own. */
export async function replaceableConfig(path: string): Promise<Record<string, unknown>> {
  await checkWritable(path);
  if (!existsSync(path) || statSync(path).size === 0) return {};
  const config = await readJsonFile(path).catch(() => undefined);
  if (isDeepStrictEqual(config, UNTOUCHED)) return {};
  if (isObject(config) && isSimulators(config)) return config;
  throw new PortproofError('portproof_usage', `${path} exists, and is not a config that the simulator wrote`, {
    hint: 'Move it away, or give the simulator a home of its own: export HOME=$(mktemp -d)',
  });
}
