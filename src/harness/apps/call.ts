import type { Candidate } from '../../hardwire/bindings/candidate.js';
import { buildRequest } from '../../hardwire/bindings/request.js';
import type { Schema } from '../../hardwire/format/types.js';
import { messageOf } from '../../platform/error.js';
import type { Adapter } from '../adapter/adapter.js';
import { toAnswer } from '../corpus/answer.js';
import { strictScore } from '../score/strict.js';
import { truthOf } from './capture.js';
import type { Form } from './form.js';
import type { LiveApp, Visit } from './live-app.js';
import type { Operation } from './operations.js';
import type { Values } from './recipe.js';
import type { CallResult } from './report.js';
import { contradiction, type Effect, observe, touchedBy } from './verify.js';

/** The candidate that the strict score pairs with an operation. */
async function inferredFor(
  adapter: Adapter,
  live: LiveApp,
  name: string,
  visit: Visit,
  id: string,
): Promise<Candidate | undefined> {
  const { html, url } = visit.page;
  const page = { html, url, origin: live.site.origin };
  const reply = await adapter.call('infer', page);
  const panel = toAnswer(reply, page).submission?.panel;
  const candidates = reply.status === 'result' && reply.result.candidates;
  if (!panel || !Array.isArray(candidates)) return undefined;
  const { expected, hints } = truthOf(live.app, name, visit);
  const paired = strictScore(expected, panel, { hints, candidates }).ports.find((pair) => pair.expected?.id === id);
  return paired?.actual && candidates.find((candidate) => candidate?.id === paired.actual?.id);
}

function typed(schema: Schema | undefined, texts: string[]): unknown {
  if (schema?.type === 'array') return texts.map((text) => typed(schema.items, [text]));
  if (schema?.type === 'boolean') return texts.length > 0;
  return schema?.type === 'integer' || schema?.type === 'number' ? Number(texts[0]) : texts[0];
}

/** What a caller would pass: the label's values, and for other required arguments what the page shows. */
function argumentsFor({ parameters, request }: Candidate, { controls }: Form, values: Values): Record<string, unknown> {
  const entries = Object.entries(request.fields).flatMap(([key, { name }]) => {
    const shown = controls.flatMap((control) => (control.name === name && control.editable ? control.held : []));
    const given = Object.hasOwn(values, name) ? [values[name]].flat().map(String) : undefined;
    const texts = given ?? (parameters.required.includes(key) ? shown : undefined);
    return texts ? [[key, typed(parameters.properties[key], texts)]] : [];
  });
  return Object.fromEntries(entries);
}

/** A hidden field may share its name with a checkbox, whose value is the argument's business. */
function hiddenFor({ request }: Candidate, { controls }: Form): Record<string, string[]> {
  const asked = new Set(Object.values(request.fields).map(({ name }) => name));
  const held = (name: string): string[] =>
    controls.flatMap((control) =>
      control.name === name && !(control.editable && asked.has(name)) ? control.held : [],
    );
  return Object.fromEntries(request.hidden.map((name) => [name, held(name)]));
}

/** Calls the inferred port of a verified operation. It works if it does what the form did. */
export async function callInferred(
  adapter: Adapter,
  live: LiveApp,
  { name, visit, operation }: { name: string; visit: Visit; operation: Operation },
  verified: Effect,
): Promise<CallResult> {
  const { id, form, label, button } = operation;
  const candidate = await inferredFor(adapter, live, name, visit, id);
  if (!candidate?.request) return { status: 'not-inferred' };
  const fails = (detail: string): CallResult => ({ status: 'fails', detail });
  const values = live.values(operation);
  if (Object.values(values).some((value) => typeof value === 'object' && !Array.isArray(value))) {
    return fails('it needs a file, which no argument can hold');
  }
  try {
    const request = buildRequest(candidate, argumentsFor(candidate, form, values), hiddenFor(candidate, form));
    const effect = await observe(live, visit, label, request);
    const [did, wanted] = [effect, verified].map((one) => touchedBy(one).join(', ') || 'nothing');
    if (did !== wanted) return fails(`it changed ${did}, and the form changes ${wanted}`);
    const problem = contradiction(label, effect, button.method);
    return problem === undefined ? { status: 'works' } : fails(problem);
  } catch (error) {
    // The candidate is another program's output: a malformed one, or one aimed elsewhere, is a port that fails.
    return fails(messageOf(error));
  }
}
