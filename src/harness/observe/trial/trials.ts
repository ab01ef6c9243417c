import { createHash } from 'node:crypto';
import type { Subject } from '../../../effects/index.js';
import { findAgain } from '../../../hardwire/bindings/index.js';
import type { Tab } from '../browser/tab.js';
import type { Exchange } from '../browser/traffic.js';
import type { Control, Entries, View } from '../browser/view.js';
import { isRedirect, judge, type Witnessed } from './judge.js';
import type { Seed } from './seed.js';
import { mainExchange, requestOf } from './sent.js';
import { Camera } from './sights.js';
import {
  type Lookout,
  NO_EFFECTS,
  type Outcome,
  PASSWORD,
  type Press,
  type Sight,
  type Step,
  type Task,
} from './task.js';
import type { Visitor } from './visitor.js';

/** As long as an app might hold a request back, to offer an undo. */
const LONG_TIMER_MS = 30_000;
const MAX_REOPENED = 8;
/** Most trials only load a page. A write that comes late after one is looked for once, at the end. */
const FOR_A_PAGE = { first: 0, further: 50 };

export interface Rig {
  subject: Subject;
  tab: Tab;
  visitor: Visitor;
  seed: Seed;
  password: string;
  hide(text: string): string;
}

class OutOfReach extends Error {}

export const unproven = (reason: string): Outcome => ({ effects: NO_EFFECTS, answer: { refused: reason }, sights: [] });

/** Runs tasks, one at a time, each from the seed. */
export class Trials {
  readonly #rig: Rig;
  readonly #camera: Camera;
  readonly #standing = new Set<string>();
  readonly #digests = new Map<string, string>();
  #inDoubt = false;

  constructor(rig: Rig) {
    this.#rig = rig;
    this.#camera = new Camera(rig.tab, rig.hide);
  }

  /** A change that a GET makes must come again, since the app's own background work falls on any page load. */
  async run(task: Task): Promise<Outcome> {
    const outcome = await this.#once(task);
    const quiet = ({ effects }: Outcome): boolean => effects.kind === 'read';
    if (quiet(outcome) || (outcome.request && outcome.request.method !== 'GET')) return outcome;
    if (!quiet(await this.#once(task))) return outcome;
    await this.#rig.subject.reset({ restart: true });
    this.#inDoubt = true;
    const last = await this.#once(task);
    return quiet(last) && 'shown' in last.answer ? { ...last, sights: outcome.sights } : outcome;
  }

  async #once(task: Task): Promise<Outcome> {
    const checked = await this.start(task.guest);
    const outcome = await (task.look ? this.#look(task, task.look) : this.#try(task)).catch((error: unknown) => {
      if (error instanceof OutOfReach) return unproven(error.message);
      throw error;
    });
    const lost =
      outcome.session === 'signed out' || (!outcome.request && 'refused' in outcome.answer && !outcome.answer.idle);
    if (task.guest || !lost) return outcome;
    // The session may have been gone before the trial began.
    this.#inDoubt = true;
    return checked || this.#rig.visitor.form === undefined ? outcome : this.#once(task);
  }

  /** Does a task's steps again, with no reset and no judging. */
  async replay({ guest, route }: Task): Promise<void> {
    const { tab, visitor } = this.#rig;
    const [first, second] = route;
    await this.#enter(guest);
    if (first && 'open' in first && !second) await tab.fetch(first.open, await tab.jar());
    else await this.#follow(route).catch(() => visitor.become(guest));
  }

  doubt(): void {
    this.#inDoubt = true;
  }

  /** Goes back to the seed. Resolves to whether the session was made sure of. */
  async start(guest: boolean): Promise<boolean> {
    const { restarted } = await this.#rig.subject.reset();
    this.#inDoubt ||= restarted;
    return this.#enter(guest);
  }

  async #enter(guest: boolean): Promise<boolean> {
    const { visitor } = this.#rig;
    await visitor.become(guest);
    if (guest || !this.#inDoubt) return false;
    if ((await visitor.isSignedIn()) === false) await visitor.signIn();
    this.#inDoubt = false;
    return true;
  }

  async #find({ press }: Press): Promise<{ view: View; control: Control }> {
    const view = await this.#rig.tab.survey();
    const shown = view.controls.filter(({ visible }) => visible);
    const [anywhere, inSight] = [findAgain(press, view.controls), findAgain(press, shown)];
    const control = inSight?.url === anywhere?.url && inSight?.row === anywhere?.row ? inSight : anywhere;
    if (!control) throw new OutOfReach(`“${press.label}” was not on the page again`);
    return { view, control };
  }

  async #press(step: Press, found: { view: View; control: Control }): Promise<NonNullable<Witnessed['pressed']>> {
    const { tab, password } = this.#rig;
    let { view, control } = found;
    const entriesFor = ({ fields }: Control, menus: boolean): Entries =>
      Object.fromEntries(
        step.entries.flatMap(({ at, name, values }) => {
          const position = fields[at]?.name === name ? at : fields.findIndex((field) => field.name === name);
          if (position < 0 || (!menus && fields[position]?.options && !fields[position].rows)) return [];
          return [[position, values.map((value) => (value === PASSWORD ? password : value))]];
        }),
      );
    const typed = step.entries.flatMap(({ at, values }) => (control.fields[at]?.options ? [] : values.slice(0, 1)));
    const done = { control, typed: typed.filter((text) => text.length > 2), before: view };
    await tab.fill(view.controls.indexOf(control), entriesFor(control, true));
    if (tab.traffic.exchanges.some(({ document }) => document)) {
      // A menu sent its form as it was changed.
      if (/^(form|select)$/.test(control.tag)) return { ...done, activity: await tab.activity() };
      ({ view, control } = await this.#find(step));
      await tab.fill(view.controls.indexOf(control), entriesFor(control, false));
    }
    let activity = await tab.press(view.controls.indexOf(control));
    if (!activity) {
      // Filling in may have drawn the control anew.
      ({ view, control } = await this.#find(step));
      activity = await tab.press(view.controls.indexOf(control));
    }
    if (!activity) throw new OutOfReach(`“${control.label}” is disabled`);
    return { ...done, activity };
  }

  async #follow(steps: Step[]): Promise<void> {
    for (const step of steps) {
      if ('open' in step) await this.#rig.tab.open(step.open);
      else await this.#press(step, await this.#find(step));
    }
  }

  async #try({ guest, route }: Task): Promise<Outcome> {
    const { subject, tab, visitor, seed } = this.#rig;
    const last = route.at(-1) as Step;
    await this.#follow(route.slice(0, -1));
    const found = 'press' in last ? await this.#find(last) : undefined;
    for (const error of found?.view.errors ?? []) this.#standing.add(error);

    const { result, effects } = await subject.trial(
      async () => {
        const pressed = 'open' in last ? await tab.open(last.open) : found && (await this.#press(last, found));
        const after = await tab.survey();
        const samePage = !tab.traffic.exchanges.some(({ document }) => document);
        const stale = samePage && (await tab.settle(LONG_TIMER_MS));
        return { ...(pressed && { pressed }), after, stale };
      },
      found ? undefined : FOR_A_PAGE,
    );
    const exchanges = [...tab.traffic.exchanges];
    const spoke = found !== undefined && tab.traffic.socketBytes > 0 && !exchanges.some(({ document }) => document);
    const answer = judge({ ...result, exchanges, spoke, standing: this.#standing, seed });
    const redirected = exchanges.some(isRedirect);
    if (!found && !redirected) for (const error of result.after.errors) this.#standing.add(error);

    const stays = exchanges.some(({ download, status, document }) => download || (document && status === 204));
    const jar = JSON.stringify(exchanges.length === 0 && (await tab.jar()));
    const sights = stays ? [] : await this.#sights(result.after, result.stale);
    const mayHaveTurned =
      effects.kind === 'read' && (exchanges.length > 0 || spoke || jar !== JSON.stringify(visitor.jar(guest)));
    const signedIn = mayHaveTurned ? await visitor.isSignedIn() : undefined;
    return {
      effects,
      answer,
      ...(signedIn === guest && { session: guest ? 'signed in' : 'signed out' }),
      ...(await this.#wire(exchanges)),
      redirected,
      asked: result.pressed?.activity.asked ?? [],
      sights,
    };
  }

  /** A page that timers have changed since it was surveyed is seen both ways: an undo may have come and gone. */
  async #sights(view: View, stale: boolean): Promise<Sight[]> {
    if (!stale) return this.#camera.take(view);
    const later = await this.#camera.take(await this.#rig.tab.survey());
    const passing = view.controls.filter(({ type }) => type !== 'link');
    return [...later, { view: { ...view, controls: passing, lines: [] }, scripted: true }];
  }

  async #wire(exchanges: Exchange[]): Promise<Partial<Outcome>> {
    const main = mainExchange(exchanges);
    const page = exchanges.findLast(({ document }) => document);
    if (!main) return {};
    const request = JSON.parse(this.#rig.tab.neutral(JSON.stringify(await requestOf(main))));
    return {
      request,
      status: (main.document ? page : main)?.status ?? 0,
      scripted: !main.document,
      ...(page && { loaded: page.method }),
    };
  }

  /** A page but for its tokens, times and counts. */
  async #digest(url: string): Promise<string> {
    const { status, body } = await this.#rig.tab.fetch(url, await this.#rig.tab.jar());
    const outline = body.replace(/<(script|style)[\s\S]*?<\/\1>|=("[^"]*"|'[^']*')|\d+/g, '');
    return createHash('sha1').update(`${status} ${outline}`).digest('hex');
  }

  async #look({ guest, route }: Task, lookouts: Lookout[]): Promise<Outcome> {
    const { tab } = this.#rig;
    for (const { url, scripted } of lookouts)
      if (!scripted && !this.#digests.has(guest + url)) this.#digests.set(guest + url, await this.#digest(url));
    await this.#follow(route);
    const sights: Sight[] = [];
    for (const { url, scripted } of lookouts) {
      if (sights.length >= MAX_REOPENED) break;
      if (!scripted && (await this.#digest(url)) === this.#digests.get(guest + url)) continue;
      await tab.open(url);
      sights.push(...(await this.#camera.take(await tab.survey())));
    }
    return { effects: NO_EFFECTS, answer: { shown: 'page' }, sights };
  }
}
