// What other pages show once something has been pressed.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { View } from '../browser/view.js';
import { withoutBookkeeping } from './bookkeeping.js';
import { type Driver, FOR_A_PAGE, type Rig } from './driver.js';
import type { Camera } from './sights.js';
import { type Lookout, NO_EFFECTS, type Outcome, type Sight, type Task } from './task.js';

/** A look ends once so many pages have been opened, or have turned out to differ. */
const [MAX_OPENED, MAX_DIFFERING] = [20, 8];

const hashOf = (text: string): string => createHash('sha1').update(text).digest('hex');
const distance = (ours: string[] = [], theirs: string[] = []): number =>
  2 * new Set([...ours, ...theirs]).size - new Set(ours).size - new Set(theirs).size;

export class Pages {
  readonly #rig: Rig;
  readonly #driver: Driver;
  readonly #digests = new Map<string, string>();
  readonly #texts = new LRUCache<string, string>({ max: 2000 });

  constructor(rig: Rig, driver: Driver) {
    [this.#rig, this.#driver] = [rig, driver];
  }

  /** Keeps what a page says before anything is pressed on it. */
  remember({ url, lines }: View): void {
    this.#texts.set(url, hashOf(lines.join()));
  }

  async #lines(url: string): Promise<string[]> {
    await this.#rig.tab.open(url);
    return (await this.#rig.tab.survey()).lines;
  }

  /**
   * Whether the task that has just run left its mark on one of these pages. An app may keep a basket in its memory, in
   * a cookie, or in a session that counts as noise.
   */
  async areMarked(urls: string[], { guest, route }: Task): Promise<boolean> {
    const marked = new Map<string, string[]>();
    for (const url of new Set(urls)) {
      const lines = await this.#lines(url);
      if (hashOf(lines.join()) !== this.#texts.get(url)) marked.set(url, lines);
    }
    if (marked.size === 0) return false;
    await this.#driver.start(guest, true);
    await this.#driver.follow(route.slice(0, -1));
    for (const [url, lines] of marked) {
      const [fresh, again] = [await this.#lines(url), await this.#lines(url)];
      // A clock is no mark.
      const [now, then] = [lines, fresh].map((some) =>
        some.map((line) => line.replace(/\d+:\d[\d:.]*|[\d.,]+ \w+ ago/g, '')),
      );
      if (distance(now, then) > distance(fresh, again)) return true;
    }
    return false;
  }

  /** A page but for its tokens, times and counts. */
  async #digest(url: string): Promise<string> {
    const { status, body } = await this.#rig.tab.fetch(url, await this.#rig.tab.jar());
    return hashOf(`${status} ${body.replace(/<(script|style)[\s\S]*?<\/\1>|=("[^"]*"|'[^']*')|\d+/g, '')}`);
  }

  /** Follows a route, and then looks at those of the pages that it has changed. */
  async look({ guest, route }: Task, lookouts: Lookout[], camera: Camera): Promise<Outcome> {
    const { tab, subject } = this.#rig;
    for (const { url, scripted } of lookouts)
      if (!scripted && !this.#digests.has(guest + url)) this.#digests.set(guest + url, await this.#digest(url));
    await this.#driver.follow(route);
    const sights: Sight[] = [];
    const stirred: string[] = [];
    let differing = 0;
    for (const { url, scripted } of lookouts) {
      if (sights.length >= MAX_OPENED || differing >= MAX_DIFFERING) break;
      const { effects } = await subject.trial(async () => {
        if (!scripted && (await this.#digest(url)) === this.#digests.get(guest + url)) return;
        await tab.open(url);
        const view = await tab.survey();
        if (!scripted || hashOf(view.lines.join()) !== this.#texts.get(url)) differing += 1;
        sights.push(...(await camera.take(view)));
      }, FOR_A_PAGE);
      // A page that was harmless in the seed has found something to act on.
      if (withoutBookkeeping(effects).kind === 'read' || stirred.push(url) > 2) continue;
      await this.#driver.start(guest);
      await this.#driver.follow(route);
    }
    return { effects: NO_EFFECTS, answer: { shown: 'page' }, sights, stirred };
  }
}
