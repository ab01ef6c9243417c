import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { PortproofError } from './error.js';

const UNAVAILABLE = 'portproof_browser_unavailable';

const PROGRAMS = {
  CHROMIUM: ['chromium', 'chromium-browser', 'google-chrome'],
  CHROMEDRIVER: ['chromedriver'],
};

const FLAGS = [
  '--headless',
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // A debugging port would be open to every local process, and to the page.
  '--remote-debugging-pipe',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export interface ChromiumOptions {
  /** Further flags. A repeated flag replaces the default. */
  args?: string[];
  prefs?: Record<string, string | number | boolean>;
  capabilities?: Record<string, unknown>;
}

export interface Chromium {
  browser: WebdriverIO.Browser;
  /** Ends the browser and its driver, however busy they are, and removes the profile. */
  close(): void;
}

function findProgram(variable: keyof typeof PROGRAMS): string {
  const { [variable]: chosen, PATH = '' } = process.env;
  const onPath = PROGRAMS[variable].flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = (chosen ? [chosen] : onPath).find(existsSync);
  if (found) return found;
  const advice = `install it (on Debian: apt install chromium chromium-driver) or set ${variable} to its path`;
  throw new PortproofError(UNAVAILABLE, `${chosen || PROGRAMS[variable][0]} was not found; ${advice}`);
}

function announcedPort(driver: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    let output = '';
    driver.stdout?.on('data', (chunk) => {
      output += chunk;
      const port = /successfully on port (\d+)\./.exec(output)?.[1];
      if (port) resolve(Number(port));
    });
    driver.on('error', reject).on('exit', () => reject(new Error(`ChromeDriver ended: ${output}`)));
  });
}

/**
 * Starts the installed Chromium, headless and unable to look up any name. The driver is started here and not by
 * webdriverio, which would download a missing one, open it to every origin and leave it running after a hang.
 */
export async function launchChromium({ args = [], prefs, capabilities }: ChromiumOptions = {}): Promise<Chromium> {
  const [binary, driverBinary] = [findProgram('CHROMIUM'), findProgram('CHROMEDRIVER')];
  // webdriverio reads this as it loads, and would otherwise send the driver's commands to HTTP_PROXY.
  process.env.NO_PROXY = [process.env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  const { attach, remote } = await import('webdriverio');
  const scratch = mkdtempSync(join(tmpdir(), 'chromium-'));
  // The driver trusts whatever reaches it from loopback, so its path is a secret.
  const path = `/${randomUUID()}`;
  const driver = spawn(driverBinary, ['--port=0', `--url-base=${path}`], {
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
    env: { ...process.env, TMPDIR: scratch },
  });
  const close = (): void => {
    process.off('exit', close);
    try {
      if (driver.pid) process.kill(-driver.pid, 'SIGKILL');
    } catch {
      // The whole group has already gone.
    }
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', close);

  try {
    const port = await announcedPort(driver);
    const options = { hostname: '127.0.0.1', port, path, logLevel: 'silent', connectionRetryCount: 0 } as const;
    const wanted = {
      browserName: 'chrome',
      'wdio:enforceWebDriverClassic': true,
      'goog:chromeOptions': { binary, args: [...FLAGS, ...args], prefs },
      ...capabilities,
    };
    const session = await remote({ ...options, capabilities: wanted });
    // With a pipe, the driver's reply lacks the key by which webdriverio knows to add Chromium's own commands.
    const browser = await attach({
      sessionId: session.sessionId,
      options: session.options,
      capabilities: { ...session.capabilities, 'goog:chromeOptions': {} },
    });
    return { browser, close };
  } catch (error) {
    close();
    throw new PortproofError(UNAVAILABLE, `Chromium did not start: ${(error as Error).message}`);
  }
}
