import { setTimeout as sleep } from 'node:timers/promises';
import { PAGE_LIMITS } from '../infer/page/parse.js';
import { type Snapshot, takeSnapshot } from './snapshot.js';

const POLL_MS = 200;
const QUIET_MS = 1000;
const MAX_SETTLING_MS = 10_000;
const AWAITED_TYPES = ['Script', 'XHR', 'Fetch'];

/** Brings the set of requests that a script may be waiting for up to date. */
async function trackRequests(browser: WebdriverIO.Browser, origin: string, pending: Set<string>): Promise<void> {
  for (const entry of (await browser.getLogs('performance')) as { message: string }[]) {
    const { method, params } = JSON.parse(entry.message).message;
    // A worker's script has no loader, and its end is reported to the worker alone.
    if (method === 'Network.requestWillBeSent' && params.loaderId) {
      const isOwnFrame = params.type === 'Document' && URL.parse(params.request.url)?.origin === origin;
      if (isOwnFrame || AWAITED_TYPES.includes(params.type)) pending.add(params.requestId);
      else pending.delete(params.requestId);
    }
    if (method === 'Network.loadingFinished' || method === 'Network.loadingFailed') pending.delete(params.requestId);
  }
}

/**
 * The open page, once it has been quiet for a second. A page with a clock never is, so it is taken as it stands after
 * ten seconds, or half of the time left before `deadline`. The browser must keep a performance log.
 */
export async function settle(browser: WebdriverIO.Browser, deadline: number): Promise<Snapshot & { settled: boolean }> {
  const until = Date.now() + Math.min(MAX_SETTLING_MS, (deadline - Date.now()) / 2);
  const { origin } = new URL(await browser.getUrl());
  const pending = new Set<string>();
  let lastHtml: string | null | undefined;
  let quietSince = Date.now();
  for (;;) {
    await trackRequests(browser, origin, pending);
    // Null if a dialog opens meanwhile.
    const snapshot: Snapshot | null = await browser.execute(takeSnapshot, PAGE_LIMITS.bytes);
    if (snapshot?.html !== lastHtml || pending.size > 0) quietSince = Date.now();
    lastHtml = snapshot?.html;
    const settled = Date.now() - quietSince >= QUIET_MS;
    if (snapshot && (settled || Date.now() >= until)) return { ...snapshot, settled };
    await sleep(POLL_MS);
  }
}
