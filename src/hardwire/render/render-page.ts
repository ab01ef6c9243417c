import { type ChromiumOptions, launchChromium } from '../../platform/chromium.js';
import { DeadlinePassed, withDeadline, withSignal } from '../../platform/deadline.js';
import { HardwireError } from '../format/error.js';
import type { NetworkOptions } from '../network/download.js';
import { assertHtmlPage, pageFailure } from '../network/infer-url.js';
import { checkTimeout } from '../network/timeout.js';
import { type GuardedProxy, startGuardedProxy } from './proxy.js';
import { settle } from './settle.js';

const DEFAULT_TIMEOUT_MS = 30_000;

export type RenderOptions = Omit<NetworkOptions, 'fetchImpl' | 'charset'>;

export interface RenderedPage {
  /** Where the page ended up. */
  url: string;
  html: string;
  /** False if it was still changing or loading when it was taken. */
  settled: boolean;
  foreignFrames: number;
  refusedHosts: string[];
}

/** Leaves Chromium no way out but the proxy. The launcher has already taken its name lookups away. */
function confinedTo({ port }: GuardedProxy): ChromiumOptions {
  return {
    args: [
      `--proxy-server=socks5://127.0.0.1:${port}`,
      // Without this, loopback and link-local addresses go round a proxy.
      '--proxy-bypass-list=<-loopback>',
      '--webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,AutofillServerCommunication,OptimizationHints,NetworkTimeServiceQuerying',
      '--blink-settings=imagesEnabled=false',
    ],
    prefs: { 'webrtc.ip_handling_policy': 'disable_non_proxied_udp', download_restrictions: 3 },
    capabilities: {
      pageLoadStrategy: 'eager',
      unhandledPromptBehavior: 'dismiss',
      'goog:loggingPrefs': { performance: 'ALL' },
    },
  };
}

/** The page at `url` once its scripts have run. Every connection that it makes passes the guard. */
export async function renderPage(url: string, options: RenderOptions = {}): Promise<RenderedPage> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  checkTimeout(timeoutMs);
  return withSignal(async (signal) => {
    const proxy = await startGuardedProxy(options, signal);
    const unreached = (): HardwireError => [...proxy.refused.values()][0] ?? pageFailure(url, 'could not be fetched');
    const { browser, close } = await launchChromium(confinedTo(proxy)).catch((error: Error) => {
      throw new HardwireError('hardwire_browser_unavailable', '', error.message);
    });
    const deadline = Date.now() + timeoutMs;
    const { html, settled, foreignFrames, ...page } = await withDeadline(timeoutMs, async () => {
      await browser.navigateTo(url);
      return settle(browser, deadline);
    })
      .catch((error: Error) => {
        if (error instanceof DeadlinePassed) throw pageFailure(url, 'did not render in time (timeout)');
        if (error.message.includes('net::ERR_SOCKS')) throw unreached();
        throw pageFailure(url, `could not be rendered: ${error.message.split('\n')[0]}`);
      })
      .finally(close);
    if (proxy.overdrawn()) throw pageFailure(url, 'drew more than 64 MiB');
    if (page.url.startsWith('chrome-error:') && page.status === 0) throw unreached();
    assertHtmlPage(url, page);
    if (html === null) throw pageFailure(url, 'grew larger than 8 MiB');
    return { url: page.url, html, settled, foreignFrames, refusedHosts: [...proxy.refused.keys()].sort() };
  });
}
