import { isDeepStrictEqual } from 'node:util';
import { decodeBuffer } from 'encoding-sniffer';
import { expect } from 'vitest';
import { buildRequest } from '../../../../src/hardwire/bindings/request.js';
import type { Candidate } from '../../../../src/hardwire/format/index.js';
import { inferFromHtml } from '../../../../src/hardwire/infer/index.js';
import { planFilling, STYLES } from './filling.js';
import { type Control, fillAndPress, followLink, type Survey, survey } from './in-page.js';
import { onTheWire, type Recorder } from './recorder.js';

/** A form's controls, and the button to press. */
interface Target {
  form: number;
  controls: Control[];
  button?: Control;
}

export async function loadPage(recorder: Recorder, url: string, bytes: Buffer) {
  const { candidates } = inferFromHtml(decodeBuffer(bytes), { origin: new URL(url).origin, url });
  await recorder.open(url, bytes);
  return { candidates, page: await recorder.browser.execute(survey) };
}

/** The buttons that a candidate may mean, by names and labels alone: its method and address are under test. */
export function targetsOf({ request }: Candidate, page: Survey): Target[] {
  const { submitter, selector, fields } = request;
  const names = Object.values(fields).map(({ name }) => name);
  const selects = ({ name, choices, value }: Control) =>
    name === selector.name && (choices ?? [value]).includes(selector.value);
  const isSubmitter = ({ name, value, texts, type }: Control) =>
    name === (submitter.name ?? '') &&
    (texts.length === 0 || texts.includes(submitter.label)) &&
    (!name || !value || type === 'image' || value === submitter.value);

  return page.methods.flatMap((method, form) => {
    const controls = page.controls.filter((control) => control.form === form);
    if (!names.every((name) => controls.some((control) => control.name === name))) return [];
    if (selector && !controls.some(selects)) return [];
    const buttons = controls.filter(({ destination }) => destination && destination[1] !== 'dialog');
    if (!submitter) return buttons.length === 0 && method !== 'dialog' ? [{ form, controls }] : [];
    return buttons.filter(isSubmitter).map((button) => ({ form, controls, button }));
  });
}

function build(candidate: Candidate, args, hidden) {
  const { method, url, headers, body } = buildRequest(candidate, args, hidden);
  return onTheWire(method, url, headers['content-type'], body);
}

async function pressInEveryStyle(recorder: Recorder, candidate: Candidate, { form, controls, button }: Target) {
  const [built, sent] = [{}, {}];
  for (const style of Object.keys(candidate.request.fields).length > 0 ? STYLES : STYLES.slice(0, 1)) {
    const { args, fills, hidden } = planFilling(candidate, controls, style);
    built[style] = build(candidate, args, hidden);
    sent[style] = await recorder.record(fillAndPress, form, fills, button?.index ?? null);
  }
  return { built, sent };
}

/** Asserts that Chromium sends what `buildRequest` builds. Where forms look alike, one of them must. */
export async function expectSameSubmission(recorder: Recorder, candidate: Candidate, targets: Target[]) {
  expect(targets, `Chromium has no form and button for ${JSON.stringify(candidate.request)}`).not.toEqual([]);
  for (const target of targets) {
    const { built, sent } = await pressInEveryStyle(recorder, candidate, target);
    if (isDeepStrictEqual(built, sent)) return target;
    if (target === targets.at(-1)) expect(built, candidate.id).toEqual(sent);
  }
}

/** The same for a link, whose hidden values are those in its query. */
export async function expectSameVisit(recorder: Recorder, candidate: Candidate, link: Survey['links'][number]) {
  const sent = await recorder.record(followLink, link.index);
  // Turbo or Rails UJS would choose the method and add a token, so with scripts off only the address can be compared.
  if (link.scripted) return expect(candidate.request.url, candidate.id).toBe(sent.url);
  expect(build(candidate, {}, Object.fromEntries(new URL(link.href).searchParams)), candidate.id).toEqual(sent);
}
