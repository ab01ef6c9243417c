// Times whole trials, with the reset that each calls for, against plain WebDriver commands in the same browser.
import { Subject } from '../../dist/effects/index.js';
import { Tab } from '../../dist/harness/observe/browser/tab.js';
import { ORIGIN } from '../../dist/harness/observe/browser/view.js';
import { Driver } from '../../dist/harness/observe/trial/driver.js';
import { Seed } from '../../dist/harness/observe/trial/seed.js';
import { Trials } from '../../dist/harness/observe/trial/trials.js';
import { Visitor } from '../../dist/harness/observe/trial/visitor.js';

const PAGES = { write: '/room-k', read: '/' };
const tasks = {};
let [subject, tab, driver, trials] = [];

export async function start() {
  subject = await Subject.start();
  tab = await Tab.launch(subject.origin, true);
  const visitor = new Visitor(tab);
  await subject.learnNoise(() => visitor.arrive());
  visitor.keep();
  const rig = { subject, tab, visitor, seed: new Seed(await subject.samples()), password: '', hide: (text) => text };
  driver = new Driver(rig);
  trials = new Trials(rig, driver);
  for (const [kind, page] of Object.entries(PAGES)) {
    await tab.open(page);
    const [press] = (await tab.survey()).controls;
    const entries = [{ at: 0, name: press.fields[0].name, values: ['words'] }];
    tasks[kind] = { guest: false, route: [{ open: ORIGIN + page }, { press, entries }] };
  }
}

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function openAndPress(page) {
  const { browser } = tab;
  const isNew = () => browser.execute(() => !window.old && document.readyState === 'complete').catch(() => false);
  const leave = async (act) => {
    await browser.execute(() => Object.assign(window, { old: true }).old);
    await act();
    await browser.waitUntil(isNew, { interval: 1, timeout: 60_000 });
  };
  await leave(() => browser.url(subject.origin + page));
  await leave(() => browser.$('button').click());
}

export async function round() {
  const times = {};
  for (const [kind, page] of Object.entries(PAGES)) {
    times[`bare ${kind}`] = await timed(() => openAndPress(page));
    await driver.start(false);
    times[kind] = await timed(async () => {
      const { effects } = await trials.run(tasks[kind]);
      if (effects.kind !== kind) throw new Error(`a ${kind} was observed as a ${effects.kind}`);
      await driver.start(false);
    });
  }
  return times;
}
