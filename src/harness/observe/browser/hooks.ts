import type { ListedWindow } from '../../../hardwire/bindings/list-controls.js';
import type { Activity } from './view.js';

/** A page that has stopped changing. All that is often asked of it comes at once, since each question has its cost. */
export interface Rest {
  state: 'still' | 'hurried' | 'leaving' | 'asking';
  activity: Activity;
  scripts: boolean;
  timers: number;
  /** Absent on a page that may store nothing, such as the browser's own. */
  memory?: { cookie: string; storage: Stored };
}

export type Stored = [local: Record<string, string>, session: Record<string, string>];

/** What `installHooks` leaves in every page. */
export interface Hooks {
  activity: Activity;
  /** While set, nothing leaves the page, and `attempts` counts what tried to. */
  sealed: boolean;
  attempts: number;
  /** Starts a new record of activity. */
  begin(): void;
  seal(): void;
  /**
   * Waits until the page has loaded and stopped changing, and then runs the timers of up to `ms` set since `begin`.
   * `polls` is how many of its requests are not expected to end.
   */
  quiet(ms: number, polls: number): Promise<Rest>;
  /** The elements that listen for a double click. */
  doubled: WeakSet<object>;
}

export type HookedWindow = typeof window & { portproof: Hooks };

/** Runs in each page before its own scripts, so it may use nothing from this module. */
export function installHooks(): void {
  const page = window as HookedWindow;
  const later: Window['setTimeout'] = (page as Window).setTimeout.bind(page);
  const [cancel, listen] = [clearTimeout.bind(page), EventTarget.prototype.addEventListener];
  const timers = new Map<number, { ms: number; run: () => void }>();
  const fresh = (): Activity => ({ asked: [], alerts: [], invalid: [], outside: [], mutations: 0 });
  let leavingSince = 0;
  // On a busy machine, the proxy hears of a request well after the page has made it.
  const asking = new Set<unknown>();
  const { origin } = page;
  const rest = (state: Rest['state']): Rest => ({
    state,
    activity: hooks.activity,
    scripts: document.scripts.length > 0,
    timers: timers.size,
    ...(origin !== 'null' && {
      memory: { cookie: document.cookie, storage: [{ ...localStorage }, { ...sessionStorage }] },
    }),
  });

  const hooks: Hooks = {
    activity: fresh(),
    sealed: false,
    attempts: 0,
    doubled: new WeakSet(),
    begin() {
      hooks.activity = fresh();
      timers.clear();
    },
    seal() {
      hooks.sealed = true;
    },
    async quiet(ms, polls) {
      const pause = (ms: number): Promise<void> => new Promise((resolve) => later(resolve, ms));
      const frame = (): Promise<unknown> => Promise.race([new Promise(requestAnimationFrame), pause(50)]);
      for (let waited = 0; document.readyState !== 'complete' && waited < 2000; waited += 1) await pause(5);
      for (let waited = 0; asking.size > polls && waited < 40; waited += 1) await pause(5);
      // A clock or a spinner never stops.
      for (let [round, seen] = [0, -1]; round < 25 && seen !== hooks.activity.mutations; round += 1) {
        seen = hooks.activity.mutations;
        for (const animation of document.getAnimations())
          if (animation.playbackRate && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
        await (document.scripts.length > 0 ? frame() : undefined);
        await pause(0);
      }
      if (Date.now() - leavingSince < 1000) return pause(25).then(() => rest('leaving'));
      if (asking.size > polls) return rest('asking');
      const due = [...timers].filter(([, timer]) => timer.ms <= ms).sort(([, a], [, b]) => a.ms - b.ms);
      for (const [id, { run }] of due) {
        if (!timers.delete(id)) continue;
        cancel(id);
        try {
          run();
        } catch (error) {
          reportError(error);
        }
      }
      return rest(due.length > 0 ? 'hurried' : 'still');
    },
  };
  Object.defineProperty(page, 'portproof', { value: hooks });

  /** Whether the page is sealed, in which case the attempt is counted. */
  const held = (): boolean => {
    if (hooks.sealed) hooks.attempts += 1;
    return hooks.sealed;
  };
  const note = (address: string | URL): void => {
    const url = URL.parse(address, document.baseURI);
    if (url && /^https?:$/.test(url.protocol) && !/^(127\.0\.0\.1|localhost)$/.test(url.hostname))
      hooks.activity.outside.push(url.origin);
  };

  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, ...args) {
    // What a page sends as it goes would be put down to the next operation.
    if (/^(beforeunload|unload|pagehide|visibilitychange)$/.test(args[0])) return;
    if (args[0] === 'dblclick' && this instanceof Element)
      for (const set of [hooks.doubled, (window as ListedWindow).hardwireListening]) set?.add(this);
    listen.apply(this ?? page, args);
  };
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (this: Element, options) {
    return attachShadow.call(this, { ...options, mode: 'open' });
  };
  Object.assign(page, {
    setTimeout(handler: TimerHandler, ms = 0, ...args: unknown[]): number {
      if (held()) return 0;
      if (typeof handler !== 'function') return later(handler, ms);
      const run = (): void => handler.apply(page, args);
      const id = later(() => {
        timers.delete(id);
        run();
      }, ms);
      timers.set(id, { ms, run });
      return id;
    },
    clearTimeout(id: number): void {
      timers.delete(id);
      cancel(id);
    },
    confirm: (message = ''): boolean => !held() && hooks.activity.asked.push(String(message)) > 0,
    prompt(message = '', offered = ''): string | null {
      if (held()) return null;
      hooks.activity.asked.push(String(message));
      return /["“'](.+?)["”']|\b([A-Z]{3,})\b/.exec(message)?.slice(1).find(Boolean) ?? `${offered} 4821`.trim();
    },
    alert: (message = ''): unknown => held() || hooks.activity.alerts.push(String(message)),
    print: held,
    open(address?: string): null {
      if (!held() && address) location.assign(address);
      return null;
    },
  });

  const [send, open, beacon] = [XMLHttpRequest.prototype.send, XMLHttpRequest.prototype.open, navigator.sendBeacon];
  const [request, post] = [fetch.bind(page), WebSocket.prototype.send];
  page.fetch = (input, options) => {
    note(input instanceof Request ? input.url : input);
    if (held()) return new Promise(() => {});
    const reply = request(input, options);
    const done = (): boolean => asking.delete(reply);
    asking.add(reply);
    reply.then((response) => response.clone().blob()).then(done, done);
    return reply;
  };
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: unknown[]) {
    note(String(args[1]));
    Reflect.apply(open, this, args);
  };
  XMLHttpRequest.prototype.send = function (body) {
    if (held()) return;
    listen.call(this, 'loadend', () => asking.delete(this));
    send.call(this, body);
    if (this.readyState !== XMLHttpRequest.DONE) asking.add(this);
  };
  WebSocket.prototype.send = function (data) {
    if (!held()) post.call(this, data);
  };
  navigator.sendBeacon = (address, data) => held() || beacon.call(navigator, address, data);

  const { navigation } = page as unknown as { navigation: EventTarget };
  navigation.addEventListener('navigate', (event) => {
    const { destination } = event as unknown as { destination: { url: string; sameDocument: boolean } };
    // The driver's own navigations cannot be cancelled.
    if (held()) return event.preventDefault();
    note(destination.url);
    if (!/^http:\/\/(127\.0\.0\.1|localhost):|^about:/.test(destination.url)) event.preventDefault();
    else if (!destination.sameDocument) leavingSince = Date.now();
  });
  const onInvalid = ({ target }: Event): void => {
    const { name, validationMessage } = target as HTMLInputElement;
    hooks.activity.invalid.push(`${name}: ${validationMessage}`);
  };
  page.addEventListener('invalid', onInvalid, true);
  // There is one tab.
  const stayHere = (event: Event): void => {
    for (const node of [...event.composedPath(), ...document.getElementsByTagName('base')])
      for (const name of node instanceof Element ? ['target', 'formtarget'] : []) {
        const target = Element.prototype.getAttribute.call(node, name);
        if (
          target &&
          !/^_(self|top|parent)$/.test(target) &&
          !document.querySelector(`iframe[name="${CSS.escape(target)}"]`)
        )
          Element.prototype.setAttribute.call(node, name, '_self');
      }
  };
  for (const type of ['click', 'submit']) page.addEventListener(type, stayHere, true);
  new MutationObserver((records) => {
    hooks.activity.mutations += records.length;
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}
