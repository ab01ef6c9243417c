import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PortproofError } from '../../platform/error.js';
import { freePort } from '../../platform/free-port.js';
import { packagePath } from '../../platform/package.js';
import { killGroup, ownFolder, ownGroup } from '../../platform/process-group.js';

const DRIVER = 'appium-mac2-driver';
const STARTUP_MS = 120_000;
const POLL_MS = 50;
const OUTPUT_KEPT = 4_000;

export interface Appium {
  url: string;
  versions: { appium: string; driver: string };
  stop(): Promise<void>;
}

/** Looks beside Portproof, then in the project of the working directory. */
async function findPackage(name: string): Promise<{ directory: string; version: string }> {
  const paths = [packagePath(), process.cwd()];
  try {
    const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`, { paths });
    return { directory: dirname(manifest), version: JSON.parse(await readFile(manifest, 'utf8')).version };
  } catch (cause) {
    throw new PortproofError(
      'portproof_appium_missing',
      `the simulator runs behind Appium, and ${name} is not installed`,
      {
        cause,
        hint: `Run: npm install --save-dev appium@3 ${DRIVER}@3`,
      },
    );
  }
}

/** Starts a real Appium on loopback whose Mac2 sessions go to the agent at `agentUrl`. */
export async function startAppium(agentUrl: string, port?: number): Promise<Appium> {
  const [appium, driver] = [await findPackage('appium'), await findPackage(DRIVER)];
  // A home of its own, holding only a link to the driver, leaves the user's Appium setup unread and unchanged.
  const home = await mkdtemp(join(tmpdir(), 'portproof-appium-'));
  const removeHome = ownFolder(home);
  await mkdir(join(home, 'node_modules'));
  await symlink(driver.directory, join(home, 'node_modules', DRIVER), 'junction');
  const url = new URL(`http://127.0.0.1:${port ?? (await freePort())}`);
  const args = [
    [join(appium.directory, 'index.js'), '--address', url.hostname, '--port', url.port],
    ['--default-capabilities', JSON.stringify({ 'appium:webDriverAgentMacUrl': agentUrl })],
    ['--log-level', 'error', '--log-no-colors'],
  ].flat();
  const env = { ...process.env, APPIUM_HOME: home, NO_PROXY: url.hostname, no_proxy: url.hostname };
  const child = ownGroup(spawn(process.execPath, args, { cwd: home, env, detached: true }));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output = (output + chunk).slice(-OUTPUT_KEPT);
    });
  }
  const closed = once(child, 'close');
  const stop = async (): Promise<void> => {
    killGroup(child);
    await closed;
    removeHome();
  };

  const deadline = AbortSignal.timeout(STARTUP_MS);
  while (child.exitCode === null && child.signalCode === null && !deadline.aborted) {
    const status = await fetch(new URL('/status', url), { signal: deadline }).catch(() => undefined);
    if (status?.ok) return { url: url.origin, versions: { appium: appium.version, driver: driver.version }, stop };
    await sleep(POLL_MS);
  }
  await stop();
  throw new PortproofError('portproof_appium_failed', `Appium did not start: ${output.trim() || 'it printed nothing'}`);
}
