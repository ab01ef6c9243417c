// Runs in the subject's network namespace, and holds one app and one browser.
import { type Conditions, type Effects, type Sample, Subject } from '../../../effects/index.js';
import type { Pair } from '../../../hardwire/bindings/index.js';
import { DeadlinePassed } from '../../../platform/deadline.js';
import { messageOf, PortproofError } from '../../../platform/error.js';
import { Tab } from '../browser/tab.js';
import { withoutBookkeeping } from './bookkeeping.js';
import { Driver, type Rig } from './driver.js';
import { hideIn, hider, revealIn } from './secrets.js';
import { Seed } from './seed.js';
import type { SignIn } from './sign-in.js';
import { type Outcome, PASSWORD, type Task } from './task.js';
import { Trials, unproven } from './trials.js';
import { Visitor } from './visitor.js';

/** What the walk needs to know before it starts. */
export interface Arrival {
  landing: string;
  /** With `PASSWORD` for the secret. */
  signIn?: { url: string; pairs: Pair[] };
  samples: Sample[];
}

const LINGER_MS = { write: 5200, destructive: 2500 };
/** More than this take long enough for an app's own periodic work to fall among them. */
const FEW_TASKS = 30;

let rig: Rig;
let driver: Driver;
let trials: Trials;

export async function start(signIn: SignIn | undefined, sandboxed: boolean): Promise<Arrival> {
  const subject = await Subject.start();
  const tab = await Tab.launch(subject.origin, sandboxed);
  const visitor = new Visitor(tab, signIn);
  await subject.learnNoise(() => visitor.arrive());
  visitor.keep();
  const samples = await subject.samples();
  const secrets = signIn?.pairs.filter(({ secret }) => secret).map(({ value }) => value) ?? [];
  const { form, landing } = visitor;
  const hide = hider(
    secrets,
    [
      landing,
      form?.url,
      ...(form?.pairs ?? []).map(({ name, value, secret }) => (secret ? name : `${name} ${value}`)),
    ].join(' '),
  );
  rig = { subject, tab, visitor, seed: new Seed(samples), password: secrets[0] ?? '', hide };
  driver = new Driver(rig);
  trials = new Trials(rig, driver);
  const pairs =
    form?.pairs.map(({ name, value }) => ({ name, value: value === rig.password ? PASSWORD : value })) ?? [];
  return { landing, ...(form && { signIn: { url: form.url, pairs } }), samples };
}

/** A reset would start a dead app again, and nobody would know. */
async function checkAlive(): Promise<void> {
  if (!rig.subject.alive) await rig.subject.trial(async () => {});
}

export async function run(task: Task): Promise<Outcome> {
  try {
    await checkAlive();
    const outcome = await trials.run(revealIn(task, rig.password));
    await checkAlive();
    return hideIn(outcome, rig.hide, rig.password);
  } catch (thrown) {
    const error = await checkAlive().then(
      () => thrown,
      (death: unknown) => death,
    );
    if (error instanceof PortproofError && error.code === 'portproof_subject_died') {
      await rig.subject.reset();
      driver.doubt();
      return { ...unproven('the app died'), died: { message: error.message, hint: error.hint } };
    }
    if (error instanceof PortproofError) throw error;
    // A page that hangs or crashes takes the tab with it.
    driver.doubt();
    await rig.tab.relaunch();
    return unproven(
      error instanceof DeadlinePassed
        ? 'the page did not finish loading'
        : `the browser failed: ${rig.hide(messageOf(error).split('\n', 1).join())}`,
    );
  }
}

/** Of tasks that seemed to do less than `kind`, those that turn out to do that much later on, by their position. */
export async function late(tasks: Task[], kind: 'write' | 'destructive'): Promise<[number, Effects][]> {
  const acts = tasks.map((task) => () => trials.replay(revealIn(task, rig.password)).catch(() => {}));
  if (kind === 'write' && tasks.length > FEW_TASKS) await driver.learnAgain();
  const found = await rig.subject.lateEffects(acts, {
    lingerMs: LINGER_MS[kind],
    prepare: () => driver.start(false),
    counts: (effects) => [kind, 'destructive'].includes(withoutBookkeeping(effects).kind),
  });
  driver.doubt();
  return [...found];
}

export const conditions = (): Conditions => rig.subject.conditions();
