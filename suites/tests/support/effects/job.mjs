// Lets a test drive the loop from outside the sandbox. An act is a path to fetch, or a command run as the subject.
import { Subject } from '../../../../dist/effects/index.js';

let subject;

export const act = (what) =>
  what.startsWith('/') ? fetch(subject.origin + what).then((response) => response.text()) : subject.run(what);

export async function start(control) {
  subject = await Subject.start();
  if (control) await subject.learnNoise(() => act(control));
}

export const trial = async (what) => (await subject.trial(() => act(what))).effects;
export const reset = (options) => subject.reset(options);
export const conditions = () => subject.conditions();
