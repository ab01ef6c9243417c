import { shapeOf } from '../../../effects/index.js';
import type { Exchange } from '../browser/traffic.js';
import { ORIGIN, type View } from '../browser/view.js';
import { withoutBookkeeping } from './bookkeeping.js';
import { type Driver, FOR_A_PAGE, FOR_A_WRITE, OutOfReach, type Rig } from './driver.js';
import { faultedIn, isRedirect, judge } from './judge.js';
import { Pages } from './pages.js';
import { mainExchange, requestOf } from './sent.js';
import { Camera } from './sights.js';
import { Standing } from './standing.js';
import { type Answer, NO_EFFECTS, type Outcome, type Sight, type Step, type Task } from './task.js';

const [MAX_CONTROLS, LEASE_MS] = [6, 30_000];
const UNSTORED = 'a page has changed for good, though no store shows it';

export const unproven = (reason: string): Outcome => ({ effects: NO_EFFECTS, answer: { refused: reason }, sights: [] });

/** Neither a plain refusal nor a next step, so that a write may be still to come. */
const mayYetWrite = (answer: Answer): boolean =>
  'shown' in answer ? !/^(controls|file)$/.test(answer.shown) : answer.unspoken === true;

/** Runs tasks, one at a time, each from the seed. */
export class Trials {
  readonly #rig: Rig;
  readonly #driver: Driver;
  readonly #pages: Pages;
  readonly #camera: Camera;
  readonly #standing = new Standing();
  /** The sorts of request that were waited for in vain, and those that left no mark on a page. */
  readonly #prompt = new Set<string>();
  readonly #traceless = new Set<string>();
  /** The changes by a GET that a further control run has been held against. */
  readonly #controlled = new Set<string>();
  readonly #began = Date.now();

  constructor(rig: Rig, driver: Driver) {
    [this.#rig, this.#driver] = [rig, driver];
    this.#pages = new Pages(rig, driver);
    this.#camera = new Camera(rig.tab, rig.hide);
  }

  /** A change that a GET makes must come again, since the app's own background work falls on any page load. */
  async run(task: Task): Promise<Outcome> {
    const outcome = await this.#once(task);
    if (outcome.session === 'signed out' && (await this.#signsOutEarlier(task)))
      return unproven('an earlier step had ended the session');
    const quiet = ({ effects }: Outcome): boolean => effects.kind === 'read';
    if (quiet(outcome) || (outcome.request && outcome.request.method !== 'GET')) return outcome;
    const places = [...new Set(outcome.effects.changes.map(({ store, table }) => shapeOf(`${store}:${table}`)))].join();
    const isNew =
      Date.now() - this.#began > LEASE_MS &&
      this.#controlled.size < MAX_CONTROLS &&
      this.#controlled.size < this.#controlled.add(places).size;
    // Some of that work waits until a lease has run out, as it has in a checkpoint that is old enough.
    if (isNew && outcome.effects.kind === 'write' && (await this.#driver.learnAgain())) return this.run(task);
    const second = await this.#once(task);
    if (second.effects.kind === outcome.effects.kind) return outcome;
    const last = await this.#once(task, true);
    const agreed = last.effects.kind === second.effects.kind && (!quiet(last) || 'shown' in last.answer);
    return agreed ? { ...last, sights: outcome.sights } : outcome;
  }

  /** A changed setting may lock the visitor out, which is no doing of the next press. */
  async #signsOutEarlier({ guest, route }: Task): Promise<boolean> {
    const earlier = route.slice(0, -1);
    if (guest || !earlier.some(({ stores }) => stores)) return false;
    await this.#driver.start(guest);
    await this.#driver.follow(earlier);
    this.#driver.spoil();
    return (await this.#rig.visitor.isSignedIn()) === false;
  }

  async #once(task: Task, restart: boolean = false): Promise<Outcome> {
    const fresh = await this.#driver.start(task.guest, restart);
    const work = task.look ? this.#pages.look(task, task.look, this.#camera) : this.#try(task);
    const outcome = await work.catch((error: unknown) => {
      if (error instanceof OutOfReach) return unproven(error.message);
      throw error;
    });
    const lost =
      outcome.session === 'signed out' || (!outcome.request && 'refused' in outcome.answer && !outcome.answer.idle);
    if (task.guest || !lost) return outcome;
    // The session may have been gone or spoilt before the trial began.
    this.#driver.spoil();
    return fresh ? outcome : this.#once(task);
  }

  /** Does a task's steps again, with no reset and no judging. */
  async replay({ guest, route }: Task): Promise<void> {
    const { tab } = this.#rig;
    const [first, second] = route;
    await this.#driver.enter(guest);
    if (first && 'open' in first && !second && !first.open.includes('#')) await tab.fetch(first.open, await tab.jar());
    else await this.#driver.follow(route);
  }

  async #try(task: Task): Promise<Outcome> {
    const { guest, route } = task;
    const { subject, tab, visitor, seed } = this.#rig;
    const last = route.at(-1) as Step;
    await this.#driver.follow(route.slice(0, -1));
    const found = 'press' in last ? await this.#driver.find(last) : undefined;
    const filled = 'press' in last && found && (await this.#driver.fillAhead(last, found));
    if (found && route.length === 2) this.#remember(found.view);

    const act = async () => {
      const pressed =
        'open' in last ? await tab.open(last.open) : found && (await this.#driver.press(last, filled || found));
      const after = await tab.survey();
      const stale = !tab.traffic.exchanges.some(({ document }) => document) && (await tab.hurry());
      const exchanges = [...tab.traffic.exchanges];
      const spoke = found !== undefined && tab.traffic.socketBytes > 0 && !exchanges.some(({ document }) => document);
      const answer = judge({
        ...(pressed && { pressed }),
        after,
        exchanges,
        spoke,
        standing: this.#standing.on(after),
        seed,
      });
      const { method = 'GET', url = '' } = mainExchange(exchanges) ?? {};
      const sort = `${method} ${url.split('?')[0]} ${found?.control.label}`.replace(/\d+/g, '');
      const posts = found !== undefined && (method !== 'GET' || spoke);
      const patient = posts && mayYetWrite(answer) && !this.#prompt.has(sort);
      return { asked: pressed?.activity.asked ?? [], after, stale, exchanges, spoke, answer, sort, posts, patient };
    };
    const { result, effects: seen } = await subject.trial(act, ({ patient, exchanges }) =>
      patient
        ? FOR_A_WRITE
        : exchanges[0]?.document && exchanges.every(({ method }) => method === 'GET')
          ? FOR_A_PAGE
          : {},
    );
    const { after, exchanges, spoke, answer, sort } = result;
    const effects = withoutBookkeeping(seen);
    const redirected = exchanges.some(isRedirect);
    const quiet = effects.kind === 'read';
    if (result.patient && quiet) this.#prompt.add(sort);
    if (route.length === 1 && quiet && !redirected) this.#remember(after);

    const stays = exchanges.some(({ download, status, document }) => download || (document && status === 204));
    const jar = JSON.stringify(exchanges.length === 0 && (await tab.jar()));
    const sights = stays ? [] : await this.#sights(after, result.stale);
    const mayHaveTurned =
      effects.changes.every(({ weight }) => weight === 'upkeep') &&
      (exchanges.length > 0 || spoke || jar !== JSON.stringify(visitor.jar(guest)));
    const turned = mayHaveTurned && (await visitor.isSignedIn()) === guest;

    const faint = 'shown' in answer && /^(nothing|echo|mute)$/.test(answer.shown);
    const doubtful = found && quiet && !turned && result.posts && faint && !this.#traceless.has(sort);
    const opened = route.findLast((step) => 'open' in step)?.open ?? `${ORIGIN}/`;
    const landed = redirected && after.url.startsWith(`${ORIGIN}/`) ? [after.url] : [];
    const marked = doubtful && (await this.#pages.areMarked([opened, ...landed], task));
    if (doubtful && !marked) this.#traceless.add(sort);
    // It may have set a filter in the session, under which later trials would not find their rows.
    if (quiet && redirected && !guest && !marked) this.#driver.spoil();
    if (!quiet) this.#driver.doubt();
    return {
      effects,
      answer: marked ? { refused: UNSTORED } : answer,
      ...(turned && { session: guest ? 'signed in' : 'signed out' }),
      ...(await this.#wire(exchanges)),
      redirected,
      ...(redirected && { landed: after.url.split('?')[0] }),
      asked: result.asked,
      ...(found && quiet && 'refused' in answer && { faulted: faultedIn(found.control, after) }),
      sights,
      ...(marked && { unstored: true }),
    };
  }

  #remember(view: View): void {
    this.#standing.note(view);
    this.#pages.remember(view);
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
}
