import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { PortproofError } from './error.js';
import { killGroup, ownFolder, ownGroup } from './process-group.js';

const UNAVAILABLE = 'portproof_browser_unavailable';

const PROGRAMS = {
  CHROMIUM: ['chromium', 'chromium-browser', 'google-chrome'],
  CHROMEDRIVER: ['chromedriver'],
};

/** Chromium without its window, toolbar and profile services. A page load takes half the processor time. */
const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];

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
  /** Takes the headless shell if it is installed and `CHROMIUM` is not set. */
  preferShell?: boolean;
}

export interface Chromium {
  browser: WebdriverIO.Browser;
  /** Ends the browser and its driver, however busy they are, and removes the profile. */
  close(): void;
}

function findProgram(variable: keyof typeof PROGRAMS, preferred: string[] = []): string {
  const { [variable]: chosen, PATH = '' } = process.env;
  const onPath = [...preferred, ...PROGRAMS[variable]].flatMap((name) =>
    PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = (chosen ? [chosen] : onPath).find(existsSync);
  if (found) return resolve(found);
  const advice = `install it (on Debian: apt install chromium chromium-driver) or set ${variable} to its path`;
  throw new PortproofError(UNAVAILABLE, `${chosen || PROGRAMS[variable][0]} was not found; ${advice}`);
}

/** The paths of Chromium and its driver. Throws, with advice, if either is missing. */
export const findChromium = (preferShell: boolean = false): [string, string] => [
  findProgram('CHROMIUM', preferShell ? SHELLS : []),
  findProgram('CHROMEDRIVER'),
];

function announcedPort(driver: ChildProcess): Promise<number> {
  return new Promise((announce, reject) => {
    let output = '';
    driver.stdout?.on('data', (chunk) => {
      output += chunk;
      const port = /successfully on port (\d+)\./.exec(output)?.[1];
      if (port) announce(Number(port));
    });
    driver.on('error', reject).on('exit', () => reject(new Error(`ChromeDriver ended: ${output}`)));
  });
}

/**
 * Starts the installed Chromium, headless and unable to look up any name. The driver is started here and not by
 * webdriverio, which would download a missing one, open it to every origin and leave it running after a hang.
 */
export async function launchChromium(options: ChromiumOptions = {}): Promise<Chromium> {
  const { args = [], prefs, capabilities, preferShell } = options;
  const [binary, driverBinary] = findChromium(preferShell);
  // webdriverio reads this as it loads, and would otherwise send the driver's commands to HTTP_PROXY.
  process.env.NO_PROXY = [process.env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  const { attach, remote } = await import('webdriverio');
  const scratch = mkdtempSync(join(tmpdir(), 'chromium-'));
  const removeScratch = ownFolder(scratch);
  // The driver trusts whatever reaches it from loopback, so its path is a secret.
  const path = `/${randomUUID()}`;
  const driver = ownGroup(
    spawn(driverBinary, ['--port=0', `--url-base=${path}`], {
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
      // Chromium makes a socket in its temporary folder, and a socket's path may have only about 100 bytes.
      cwd: scratch,
      // It keeps crash reports and caches under the home folder, whatever its profile.
      env: { ...process.env, TMPDIR: '.', XDG_CONFIG_HOME: scratch, XDG_CACHE_HOME: scratch },
    }),
  );
  const close = (): void => {
    killGroup(driver);
    removeScratch();
  };

  try {
    const port = await announcedPort(driver);
    const address = { hostname: '127.0.0.1', port, path, logLevel: 'silent', connectionRetryCount: 0 } as const;
    const wanted = {
      browserName: 'chrome',
      'wdio:enforceWebDriverClassic': true,
      'goog:chromeOptions': { binary, args: [...FLAGS, ...args], prefs },
      ...capabilities,
    };
    const session = await remote({ ...address, capabilities: wanted });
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
