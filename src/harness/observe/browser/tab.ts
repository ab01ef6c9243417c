import { LIST_CONTROLS, WATCH_LISTENERS } from '../../../hardwire/bindings/index.js';
import { type Chromium, launchChromium } from '../../../platform/chromium.js';
import { withDeadline } from '../../../platform/deadline.js';
import { messageOf } from '../../../platform/error.js';
import { installHooks, type Rest, type Stored } from './hooks.js';
import { fillInPage, pressInPage, siftInPage } from './press.js';
import { type PackedView, surveyPage } from './survey.js';
import { Traffic } from './traffic.js';
import { type Activity, type Entries, ORIGIN, type Picture, type View } from './view.js';

const [WIDTH, HEIGHT, MAX_HEIGHT] = [1280, 800, 2400];
const STEP_TIMEOUT_MS = 45_000;
/** Timers up to this long are part of showing a page, as a debounce or a fade is. */
const SHORT_TIMER_MS = 1000;
/** As long as an app might hold a request back, to offer an undo. */
const LONG_TIMER_MS = 30_000;
/** A page that tells how long it took to make is the same page each time. */
const DURATION = /(?<![\d.,])(\d+[.,]\d+(?= ?(ms|s|secs?|seconds?)\b)|\d+(?= ?ms\b))/g;
const LEFT_PAGE = /context|navigat|Inspected target|portproof is not defined|frame|loading status/i;

const UNUSED_FEATURES = [
  // One renderer and one frame serve every page, which makes a load cheaper.
  'BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance,PaintHolding',
  // The toolbar is a web page too, and is drawn anew at every load.
  'InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI',
  'AutofillServerCommunication,OptimizationHints,Translate,MediaRouter',
];
const FLAGS = [
  '--kiosk',
  '--proxy-bypass-list=<-loopback>',
  `--window-size=${WIDTH},${HEIGHT}`,
  '--force-prefers-reduced-motion',
  '--hide-scrollbars',
  '--disable-ipc-flooding-protection',
  '--disable-site-isolation-trials',
  `--disable-features=${UNUSED_FEATURES}`,
];
const PREFERENCES = {
  credentials_enable_service: false,
  'autofill.profile_enabled': false,
  'net.network_prediction_options': 2,
};

interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
}

/** All that the browser remembers of a visitor. */
export interface Jar {
  cookies: Cookie[];
  storage: Stored;
}

export const EMPTY_JAR: Jar = { cookies: [], storage: [{}, {}] };

const call = (code: (...args: never[]) => unknown, ...args: unknown[]): string =>
  `(${code})(...${JSON.stringify(args)})`;

/** One page of Chromium on one app. Addresses go in and come out with `ORIGIN` for the app's own, whose port varies. */
export class Tab {
  readonly traffic: Traffic;
  readonly #origin: string;
  readonly #ownHost: RegExp;
  #chromium!: Chromium;
  #proxyPort = 0;
  #rest: Rest | undefined;
  #jar: Jar = EMPTY_JAR;
  /** What had been seen of the cookies when they were last read. */
  #cookieStamp = '';

  private constructor(origin: string, sandboxed: boolean) {
    const { port: own } = new URL(origin);
    this.#origin = origin;
    this.#ownHost = new RegExp(`(127\\.0\\.0\\.1|localhost)(:|%3A)${own}(?!\\d)`, 'gi');
    this.traffic = new Traffic(
      ({ hostname, port }) => /^(127\.0\.0\.1|localhost)$/.test(hostname) && (sandboxed || port === own),
    );
  }

  /** In a sandbox every loopback port is the app's. Without one, only its own is. */
  static async launch(origin: string, sandboxed: boolean): Promise<Tab> {
    const tab = new Tab(origin, sandboxed);
    tab.#proxyPort = await tab.traffic.listen();
    await tab.relaunch();
    return tab;
  }

  /** Starts a new browser in place of the present one. */
  async relaunch(): Promise<void> {
    this.#chromium?.close();
    [this.#rest, this.#jar] = [undefined, EMPTY_JAR];
    this.#chromium = await launchChromium({
      args: [`--proxy-server=http://127.0.0.1:${this.#proxyPort}`, ...FLAGS],
      prefs: PREFERENCES,
      preferShell: true,
      capabilities: { pageLoadStrategy: 'none', unhandledPromptBehavior: 'accept' },
    });
    await this.#send('Page.setDownloadBehavior', { behavior: 'deny' });
    await this.#send('Page.addScriptToEvaluateOnNewDocument', { source: `${WATCH_LISTENERS};${call(installHooks)}` });
    await this.#send('Emulation.setDeviceMetricsOverride', {
      width: WIDTH,
      height: HEIGHT,
      deviceScaleFactor: 1,
      mobile: false,
    });
  }

  // Private, so that the package's declarations need no types of webdriverio.
  private get browser(): WebdriverIO.Browser {
    return this.#chromium.browser;
  }

  neutral(text: string): string {
    return text.replace(this.#ownHost, new URL(ORIGIN).host);
  }

  #real(url: string): string {
    const { pathname, search, hash } = new URL(url, ORIGIN);
    return this.#origin + pathname + search + hash;
  }

  #send<T>(command: string, parameters: object = {}): Promise<T> {
    return withDeadline(STEP_TIMEOUT_MS, () => this.browser.sendCommandAndGetResult(command, parameters) as Promise<T>);
  }

  async #evaluate<T>(expression: string): Promise<T> {
    const { result, exceptionDetails } = await this.#send<{
      result: { value: T; description?: string };
      exceptionDetails?: unknown;
    }>('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true, userGesture: true });
    if (exceptionDetails) throw new Error(result.description ?? 'a script failed in the page');
    return result.value;
  }

  /** Loads an address afresh. */
  async open(url: string): Promise<void> {
    // A page that differs only in its fragment would not be loaded again.
    if (url.includes('#')) await this.#send('Page.navigate', { url: 'about:blank' });
    else if (this.#rest?.scripts) await this.#evaluate('window.portproof?.seal()').catch(() => {});
    this.traffic.begin();
    const go = (): Promise<{ errorText?: string }> => this.#send('Page.navigate', { url: this.#real(url) });
    // A load that was already under way, such as that of a new browser's first page, may push this one aside.
    if ((await go()).errorText && this.traffic.exchanges.length === 0) await go();
    await this.#settle();
  }

  /**
   * Waits until no answer is due and the page has stopped changing. Timers of up to `timerMs` are run, not waited for.
   * Resolves to whether there were any. `first` is a script to run before.
   */
  #settle(timerMs: number = SHORT_TIMER_MS, first: string = ''): Promise<boolean> {
    return withDeadline(STEP_TIMEOUT_MS, async (signal) => {
      let hurried = 0;
      // A page that polls without a pause never comes to rest.
      for (let busy = 0; busy < 40; busy += 1) {
        await this.traffic.idle(signal);
        const { count } = this.traffic;
        const script = `${busy === 0 ? first : ''};portproof.quiet(${hurried < 3 ? timerMs : -1}, ${this.traffic.open})`;
        this.#rest = await this.#evaluate<Rest>(script).catch((error: unknown) => {
          if (LEFT_PAGE.test(messageOf(error))) return undefined;
          throw error;
        });
        const { state = 'leaving', memory } = this.#rest ?? {};
        if (memory) this.#jar = { ...this.#jar, storage: memory.storage };
        const last = this.traffic.exchanges.findLast(({ document }) => document);
        const stays = state === 'leaving' && (last?.download || last?.status === 204);
        if (state === 'hurried') hurried += 1;
        else if ((state === 'still' || stays) && count === this.traffic.count) break;
      }
      return hurried > 0;
    });
  }

  /** Runs the timers that are left. Resolves to whether there were any. */
  async hurry(): Promise<boolean> {
    return this.#rest?.timers !== 0 && this.#settle(LONG_TIMER_MS);
  }

  async survey(): Promise<View> {
    const text = await this.#evaluate<string>(`JSON.stringify((${surveyPage})(function () { ${LIST_CONTROLS} }))`);
    const { fieldSets, controls, lines, ...view } = JSON.parse(this.neutral(text)) as PackedView;
    return {
      ...view,
      lines: lines.map((line) => line.replace(DURATION, '0')),
      controls: controls.map((control) => ({ ...control, fields: fieldSets[control.fields] ?? [] })),
    };
  }

  /** `position` counts the controls of the last survey. */
  async fill(position: number, entries: Entries): Promise<void> {
    this.traffic.begin();
    if (Object.keys(entries).length > 0) await this.#settle(SHORT_TIMER_MS, call(fillInPage, position, entries));
    else await this.#evaluate('portproof.begin()');
  }

  /** Resolves to what the page's scripts did, or to nothing if the control could not be pressed. */
  async press(position: number): Promise<Activity | undefined> {
    for (const exchange of this.traffic.exchanges) exchange.early = true;
    const atOnce = await this.#evaluate<Activity | false>(`${call(pressInPage, position)} && portproof.activity`);
    if (!atOnce) return undefined;
    await this.#settle();
    return this.traffic.exchanges.some(({ document }) => document) ? atOnce : this.activity;
  }

  get activity(): Activity {
    return this.#rest?.activity ?? { asked: [], alerts: [], invalid: [], outside: [], mutations: 0 };
  }

  /** Which of these links are plain. The page is of no use afterwards. */
  async sift(positions: number[]): Promise<boolean[]> {
    const plain = await this.#evaluate<boolean[]>(call(siftInPage, positions));
    // A handler may have stored something.
    if (this.#rest?.scripts) await this.#settle(-1);
    return plain;
  }

  /** Undefined if another page has taken the place of the one that was surveyed. */
  async html(): Promise<string | undefined> {
    const html = await this.#evaluate<string>("window.hardwireControls ? document.documentElement.outerHTML : ''");
    return html ? `<!doctype html>\n${this.neutral(html)}` : undefined;
  }

  async picture(lowest: number): Promise<Picture> {
    const height = Math.min(MAX_HEIGHT, Math.max(400, lowest + 60));
    const clip = { x: 0, y: 0, width: WIDTH, height, scale: 0.625 };
    const options = {
      format: 'jpeg',
      quality: 55,
      clip,
      captureBeyondViewport: height > HEIGHT,
      optimizeForSpeed: true,
    };
    const { data } = await this.#send<{ data: string }>('Page.captureScreenshot', options);
    return { image: `data:image/jpeg;base64,${data}`, width: WIDTH, height };
  }

  async jar(): Promise<Jar> {
    const stamp = `${this.traffic.cookiesSet} ${this.#rest?.memory?.cookie}`;
    if (stamp !== this.#cookieStamp) {
      const { cookies } = await this.#send<{ cookies: Cookie[] }>('Network.getAllCookies');
      [this.#jar, this.#cookieStamp] = [{ ...this.#jar, cookies }, stamp];
    }
    return this.#jar;
  }

  async restore(jar: Jar): Promise<void> {
    const differs = async (part: keyof Jar): Promise<boolean> =>
      JSON.stringify(jar[part]) !== JSON.stringify((await this.jar())[part]);
    if (await differs('storage')) {
      await this.#send('Storage.clearDataForOrigin', {
        origin: this.#origin,
        storageTypes: 'local_storage,indexeddb,service_workers',
      });
      if (!this.#rest?.memory) await this.open('/');
      const put = (stores: Stored): void =>
        [localStorage, sessionStorage].forEach((store, at) => {
          store.clear();
          Object.assign(store, stores[at]);
        });
      await this.#evaluate(`window.portproof?.seal(); ${call(put, jar.storage)}`).catch(() => {});
    }
    if (await differs('cookies')) {
      await this.#send('Network.clearBrowserCookies');
      if (jar.cookies.length > 0) await this.#send('Network.setCookies', { cookies: jar.cookies });
      // A script may set the very cookie that was there before.
      if (this.#rest?.scripts) this.#cookieStamp = '';
    }
    this.#jar = jar;
  }

  /** A page's HTML as this visitor would get it, without the cost of showing it. */
  fetch(url: string, { cookies }: Jar): ReturnType<Traffic['get']> {
    const real = new URL(this.#real(url));
    const sent = cookies.filter(({ path }) => real.pathname.startsWith(path));
    return this.traffic.get(real.href, sent.map(({ name, value }) => `${name}=${value}`).join('; '));
  }
}
