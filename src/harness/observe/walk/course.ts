import { isToken } from '../../../hardwire/bindings/looks.js';
import { splitTokens } from '../../../platform/url-tokens.js';
import type { Control } from '../browser/view.js';
import type { Step } from '../trial/task.js';
import type { Materials, Wording } from './fillings.js';
import {
  acted,
  changed,
  findingOf,
  type Instance,
  isAccepted,
  type Operation,
  shownBy,
  type Trial,
} from './operation.js';
import { type Attempt, attemptsOn } from './plan.js';

const MAX_INSTANCES = 12;
const MAX_INSISTED = 2;
const MAX_RETRIES = { bare: 16, filled: 3 };

/** An address that holds a token is good for one session, or one load. */
export const opensAfresh = (url: string): boolean =>
  splitTokens(url).tokens.size === 0 && ![...new URL(url).searchParams].some(([name, value]) => isToken(name, value));

export const differsForGuests = ({ type, fields }: Control): boolean =>
  type === 'link' || fields.some((field) => field.type === 'password');

export function routeOf({ place, control }: Instance, { entries, onPage }: Attempt): Step[] {
  const { plain, url = '', fields: _, cells: __, box: ___, ...press } = control;
  if (plain && !onPage && opensAfresh(url)) return [...place.setup, { open: url }];
  return [...place.route, { press: { ...press, ...(url && { url }) }, entries }];
}

/** One operation's way through its trials. */
export class Course implements Operation {
  readonly key: string;
  readonly instances: Instance[] = [];
  readonly trials: Trial[] = [];
  /** Its last trial led to something new. */
  fruitful = false;
  busy = false;
  vouched = false;
  /** It was given up untried. */
  left = false;
  readonly #materials: Materials;
  readonly #ids = new Set<string>();
  readonly #waiting: Instance[] = [];
  readonly #retries: Instance[] = [];
  readonly #urgent: Instance[] = [];
  readonly #states = new Set<string>();
  #started = 0;
  #insisted = 0;
  #wording: Wording | undefined;
  #current: { instance: Instance; plan: ReturnType<typeof attemptsOn>; attempt: Attempt } | undefined;

  constructor(key: string, materials: Materials) {
    this.key = key;
    this.#materials = materials;
  }

  get control(): Control {
    return (this.instances[0] as Instance).control;
  }

  get metAfterChange(): boolean {
    return this.#retries.length > 0;
  }

  get seen(): number {
    return this.#ids.size;
  }

  get unfinished(): boolean {
    return (
      this.busy ||
      this.#current?.attempt.need === 'needed' ||
      (this.#retries.length > 0 && this.isIdle && this.control.type !== 'link')
    );
  }

  /** It may do something once there is something to do it to, as emptying a trash does. */
  get isIdle(): boolean {
    const hints = (trial: Trial): boolean =>
      (!isAccepted(trial) && !trial.outcome.unstored) ||
      (isAccepted(trial) &&
        shownBy(trial) !== 'controls' &&
        shownBy(trial) !== 'file' &&
        (acted(trial) || (trial.outcome.asked?.length ?? 0) > 0));
    return !this.trials.some(changed) && this.trials.length > 0 && this.trials.every(hints);
  }

  /** `id` says which record it is on. */
  offer(instance: Instance, id: string): void {
    const { control, place } = instance;
    const whole = `${id} ${place.guest} ${control.type === 'link' || (control.visible && !control.disabled)}`;
    if (this.#ids.has(whole) || (this.#ids.size >= 1000 && !this.fruitful))
      return void (place.after.length > 0 && this.retry(instance));
    this.#ids.add(whole);
    const rival =
      this.#waiting.length >= MAX_INSTANCES && this.#waiting.findLastIndex((one) => costOf(one) > costOf(instance));
    if (rival === -1) return;
    if (rival !== false) this.#waiting.splice(rival, 1);
    if (this.instances.length < MAX_INSTANCES || rival !== false) this.instances.push(instance);
    this.#waiting.push(instance);
    this.#waiting.sort((a, b) => costOf(a) - costOf(b));
  }

  /** The same record again, after something else has changed. */
  retry(instance: Instance): void {
    const { control, place } = instance;
    const most = MAX_RETRIES[control.fields.every(({ options }) => options) ? 'bare' : 'filled'];
    // Delete may put a record in the trash, and from there do away with it.
    const own = this.trials.find(changed)?.instance;
    const followsItself = own?.control.label === place.after.at(-1) && own?.place.page !== place.page;
    if (followsItself && control.region !== 'frame' && control.fields.length === 0) this.insist(instance);
    if (this.trials.length > 0 && !this.isIdle) return;
    if (this.#states.size < most && this.#states.size < this.#states.add(JSON.stringify(place.after)).size)
      this.#retries.push(instance);
  }

  /** Has it tried there, whatever it has shown so far. */
  insist(instance: Instance): void {
    if (this.#insisted >= MAX_INSISTED || findingOf(this).observed === 'destructive') return;
    this.#insisted += 1;
    this.#urgent.push(instance);
  }

  /** Starts over, since what its trials saw may have been another's doing. */
  forget(): void {
    this.#waiting.unshift(...new Set(this.trials.splice(0).map(({ instance }) => instance)));
    [this.#current, this.#started, this.#wording] = [undefined, 0, undefined];
  }

  /** How many records are worth a trial. A small app can afford more. */
  #wanted(roomy: boolean): number {
    const { observed, trial } = findingOf({ trials: this.trials, unfinished: false });
    if (observed === 'destructive') return 0;
    if (this.fruitful) return 3 * MAX_INSTANCES;
    if (observed === 'write') return roomy ? 5 : 2;
    if (trial && !trial.outcome.request) return trial.instance.control.visible ? (roomy ? 2 : 1) : 3;
    return roomy ? 8 : this.isIdle ? 4 : 2;
  }

  /** What it would try next, and whether that is on its first record, a further one or in another state. */
  next(roomy: boolean): { instance: Instance; attempt: Attempt; round: number | 'retry' } | undefined {
    if (this.left) return undefined;
    const better =
      this.trials.length === 0 &&
      this.#current &&
      this.#waiting[0] &&
      costOf(this.#waiting[0]) < costOf(this.#current.instance);
    if (better) [this.#current, this.#started] = [undefined, 0];
    if (!this.#current) {
      const otherVisitor = this.#waiting.findIndex(
        ({ place }) => place.guest && place.depth <= 3 && !this.trials.some(({ instance }) => instance.place.guest),
      );
      const at =
        this.#started === 0 || this.#started < this.#wanted(roomy)
          ? 0
          : differsForGuests(this.control)
            ? otherVisitor
            : -1;
      const instance =
        this.#urgent.shift() ??
        (at >= 0 ? this.#waiting.splice(at, 1)[0] : undefined) ??
        (this.isIdle ? this.#retries.shift() : undefined);
      if (!instance) return undefined;
      const plan = attemptsOn(
        instance,
        this.#materials,
        this.#started < 2 && !this.trials.some(({ outcome }) => outcome.request)
          ? undefined
          : (this.#wording ?? 'full'),
      );
      this.#started += 1;
      this.#current = { instance, plan, attempt: plan.next().value as Attempt };
    }
    const { instance, attempt } = this.#current;
    return { instance, attempt, round: this.#started > 1 && instance.place.after.length > 0 ? 'retry' : this.#started };
  }

  record(trial: Trial): void {
    // Pressing a link that was already opened can only add to what is known of it.
    if (!this.#current?.attempt.onPage || isAccepted(trial)) this.trials.push(trial);
    const step = this.#current?.plan.next(trial);
    if (!this.#current || !step) return;
    if (!step.done) this.#current.attempt = step.value;
    else [this.#current, this.#wording] = [undefined, step.value ?? this.#wording];
  }
}

/** What can be seen and pressed as it is, in the seed's own state, goes first. */
function costOf({ control, place }: Instance): number {
  return (
    4 * Number(control.type !== 'link' && (!control.visible || control.disabled === true)) +
    2 * Math.min(1, place.after.length) +
    Number(place.guest)
  );
}
