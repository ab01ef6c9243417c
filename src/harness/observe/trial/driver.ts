import type { Subject } from '../../../effects/index.js';
import { findAgain } from '../../../hardwire/bindings/index.js';
import type { Tab } from '../browser/tab.js';
import type { Control, View } from '../browser/view.js';
import type { Witnessed } from './judge.js';
import type { Seed } from './seed.js';
import { PASSWORD, type Press, type Step } from './task.js';
import type { Visitor } from './visitor.js';

/** For a write that an app puts off. The wait ends as soon as it comes. */
export const FOR_A_WRITE = { first: 2500 };
/** Most trials only load a page. A write that comes late after one is looked for once, at the end. */
export const FOR_A_PAGE = { first: 0 };

export interface Rig {
  subject: Subject;
  tab: Tab;
  visitor: Visitor;
  seed: Seed;
  password: string;
  hide(text: string): string;
}

export interface Found {
  view: View;
  control: Control;
  filled?: true;
}

export class OutOfReach extends Error {}

/** Takes the app back to the seed, and the browser along a route. */
export class Driver {
  readonly #rig: Rig;
  #inDoubt = true;
  #spoilt = false;

  constructor(rig: Rig) {
    this.#rig = rig;
  }

  /** Has the session checked before it is next used. */
  doubt(): void {
    this.#inDoubt = true;
  }

  /** Has the session replaced before it is next used. */
  spoil(): void {
    this.#spoilt = true;
  }

  /** Goes back to the seed. Resolves to whether the session is one that no trial has used. */
  async start(guest: boolean, restart: boolean = false): Promise<boolean> {
    const { restarted } = await this.#rig.subject.reset({ restart });
    if (restarted) {
      this.#rig.visitor.rewind();
      [this.#inDoubt, this.#spoilt] = [true, false];
    }
    return (await this.enter(guest)) || restarted;
  }

  /** Makes another control run. Resolves to whether that showed new noise, which only comes once time has passed. */
  async learnAgain(): Promise<boolean> {
    this.#rig.visitor.rewind();
    const learnt = await this.#rig.subject.learnAgain();
    await this.start(false, true);
    return learnt;
  }

  async enter(guest: boolean): Promise<boolean> {
    const { visitor } = this.#rig;
    await visitor.become(guest);
    if (guest) return false;
    const renews = this.#spoilt || (this.#inDoubt && (await visitor.isSignedIn()) === false);
    if (renews) await visitor.signIn();
    [this.#inDoubt, this.#spoilt] = [false, false];
    return renews;
  }

  async find({ press }: Press): Promise<Found> {
    const view = await this.#rig.tab.survey();
    const shown = view.controls.filter(({ visible }) => visible);
    const [anywhere, inSight] = [findAgain(press, view.controls), findAgain(press, shown)];
    const control = inSight?.url === anywhere?.url && inSight?.row === anywhere?.row ? inSight : anywhere;
    if (!control) throw new OutOfReach(`“${press.label}” was not on the page again`);
    return { view, control };
  }

  #fill({ entries }: Press, { view, control }: Found, menus: boolean = true): Promise<void> {
    const { fields } = control;
    const placed = entries.flatMap(({ at, name, values }) => {
      const position = fields[at]?.name === name ? at : fields.findIndex((field) => field.name === name);
      if (position < 0 || (!menus && fields[position]?.options && !fields[position].rows)) return [];
      return [[position, values.map((value) => (value === PASSWORD ? this.#rig.password : value))]];
    });
    return this.#rig.tab.fill(view.controls.indexOf(control), Object.fromEntries(placed));
  }

  /**
   * A field near a script's button may act by itself, as the box that ticks off a task does. Such fields have trials of
   * their own, so they are filled in before the button's begins.
   */
  async fillAhead(step: Press, found: Found): Promise<Found> {
    const { view, control } = found;
    const pressable = new Set(view.controls.map(({ place }) => place));
    const apart = control.fields.every(({ place = '', type }) => type === 'password' || pressable.has(place));
    if (control.type !== 'script' || control.entry || step.entries.length === 0 || !apart) return found;
    await this.#fill(step, found);
    return { ...(this.#rig.tab.traffic.exchanges.length > 0 ? await this.find(step) : found), filled: true };
  }

  async press(step: Press, found: Found): Promise<NonNullable<Witnessed['pressed']>> {
    const { tab } = this.#rig;
    let { view, control } = found;
    const typed = step.entries.flatMap(({ at, values }) => (control.fields[at]?.options ? [] : values.slice(0, 1)));
    const done = { control, typed: typed.filter((text) => text.length > 2), before: view };
    await this.#fill(found.filled ? { ...step, entries: [] } : step, found);
    if (tab.traffic.exchanges.some(({ document }) => document)) {
      // A menu sent its form as it was changed.
      if (control.entry || control.tag === 'form') return { ...done, activity: tab.activity };
      ({ view, control } = await this.find(step));
      await this.#fill(step, { view, control }, false);
    }
    let activity = await tab.press(view.controls.indexOf(control));
    if (!activity && control.entry && tab.traffic.exchanges.length > 0) return { ...done, activity: tab.activity };
    if (!activity) {
      // Filling in may have drawn the control anew.
      ({ view, control } = await this.find(step));
      activity = await tab.press(view.controls.indexOf(control));
    }
    if (!activity) throw new OutOfReach(`“${control.label}” is disabled`);
    return { ...done, activity };
  }

  async follow(steps: Step[]): Promise<void> {
    const { subject, tab } = this.#rig;
    for (const step of steps) {
      const take = async (): Promise<unknown> =>
        'open' in step ? tab.open(step.open) : this.press(step, await this.find(step));
      await (step.stores ? subject.trial(take, FOR_A_WRITE) : take());
    }
  }
}
