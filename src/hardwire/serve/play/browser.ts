import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Chromium, launchChromium } from '../../../platform/chromium.js';
import { WATCH_LISTENERS } from '../../bindings/list-controls.js';
import { HardwireError } from '../../format/error.js';
import type { SiteClient } from '../../site/client.js';
import { type Relay, startGateway } from './gateway.js';
import { watchPage } from './in-page.js';

export const NO_BROWSER = 'hardwire_browser_unavailable';
const BROWSER_NAME =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** One Chromium for all calls, started by the first that needs it. Between calls it reaches nothing. */
export class SiteBrowser {
  #started: Promise<Chromium> | undefined;
  #relay: Relay | undefined;

  constructor(private readonly client: SiteClient) {}

  async #start(): Promise<Chromium> {
    const secret = randomUUID();
    const gateway = await startGateway(this.client.origin, secret, async (request) => this.#relay?.(request));
    try {
      const { browser, close } = await launchChromium({
        args: [
          `--proxy-server=http://127.0.0.1:${gateway.port}`,
          // Without this, loopback addresses go round a proxy.
          '--proxy-bypass-list=<-loopback>',
          `--user-agent=${BROWSER_NAME} ${secret}`,
          '--webrtc-ip-handling-policy=disable_non_proxied_udp',
          '--blink-settings=imagesEnabled=false',
          '--window-size=1280,900',
        ],
        prefs: { download_restrictions: 3, 'net.network_prediction_options': 2 },
        capabilities: { acceptInsecureCerts: true, unhandledPromptBehavior: 'accept', pageLoadStrategy: 'none' },
      });
      await browser.sendCommand('Page.addScriptToEvaluateOnNewDocument', {
        source: `${WATCH_LISTENERS}(${watchPage})();`,
      });
      return { browser, close: () => [close, gateway.close].forEach((end) => void end()) };
    } catch (error) {
      gateway.close();
      this.#started = undefined;
      throw new HardwireError(NO_BROWSER, '', `this operation needs its script, and ${(error as Error).message}`);
    }
  }

  /** Runs `work` with the browser, whose requests go to `relay` meanwhile. */
  async use<T>(relay: Relay, work: (browser: WebdriverIO.Browser) => Promise<T>): Promise<T> {
    this.#started ??= this.#start();
    const { browser } = await this.#started;
    try {
      // Scripts read cookies too, as for a token to put in a header.
      const readable = (this.client.jar.serializeSync()?.cookies ?? []).filter(({ httpOnly }) => !httpOnly);
      const cookies = readable.map(({ key, value = '', path }) => ({
        name: key,
        value,
        path,
        url: this.client.origin,
      }));
      await browser.sendCommand('Network.setCookies', { cookies });
      this.#relay = relay;
      return await work(browser);
    } finally {
      this.#relay = undefined;
      // A page that will not leave may be hung, so the next call gets a new browser.
      const left = await Promise.race([
        browser.navigateTo('about:blank').then(
          () => true,
          () => false,
        ),
        sleep(10_000, false, { ref: false }),
      ]);
      if (!left) this.close();
    }
  }

  close(): void {
    this.#started?.then(
      ({ close }) => close(),
      () => {},
    );
    this.#started = undefined;
  }
}
