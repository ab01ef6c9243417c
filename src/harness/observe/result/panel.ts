import type { Candidate } from '../../../hardwire/bindings/candidate.js';
import { type Bound, bindOperations, type FoundOperation } from '../../../hardwire/bindings/index.js';
import { normalizeOrigin } from '../../../hardwire/format/index.js';
import { ProcessAdapter } from '../../adapter/adapter.js';
import { resolveImplementation } from '../../adapter/implementation.js';
import { ORIGIN } from '../browser/view.js';

import type { ObserveCase } from './report.js';
import { type Bindable, unpacked } from './sightings.js';

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A script's request has no markup for the inferrer to read, so it gets the form that would send the same. */
function asForm({ target, instances: [first] }: Bindable<ObserveCase>): string {
  const fields = target.fields.map((name) => `<input name="${escaped(name)}">`).join('');
  const action = escaped(target.evidence?.request?.url ?? target.page);
  return `<title>${escaped(first?.place.title ?? '')}</title><form method="post" action="${action}">${fields}<button>${escaped(target.label)}</button></form>`;
}

/** The ids of the mutations that the inferrer takes for payments. A diff cannot see money. */
export async function inferredPayments(cases: Bindable<ObserveCase>[]): Promise<Set<string>> {
  const adapter = new ProcessAdapter(resolveImplementation());
  const answers = new Map<string, Candidate[]>();
  const ask = async (html: string, url: string): Promise<Candidate[]> => {
    const reply = await adapter.call('infer', { html, origin: ORIGIN, url });
    return reply.status === 'result' ? ((reply.result.candidates ?? []) as Candidate[]) : [];
  };
  const payments = new Set<string>();
  try {
    for (const one of cases.filter(({ target }) => target.observed !== 'read')) {
      const { id, label, selector } = one.target;
      const { place, control } = one.instances.find((instance) => instance.place.capture) ?? {};
      const html = place?.capture?.html ?? '';
      if (place && !answers.has(html)) answers.set(html, await ask(unpacked(html), place.page));
      const own = (answers.get(html) ?? []).filter(
        ({ request }) =>
          request.url.split('?')[0] === control?.url?.split('?')[0] &&
          (request.submitter?.label ?? label) === label &&
          (request.selector?.value ?? selector?.value) === selector?.value,
      );
      const candidates = own.length > 0 ? own : await ask(asForm(one), ORIGIN + one.target.page);
      if (candidates.some(({ kind }) => kind === 'payment')) payments.add(id);
    }
  } finally {
    adapter.close();
  }
  return payments;
}

/** What only rearranges its page, or opens a dialog, gives an agent nothing to call. */
export const sendsNothing = ({ observed, evidence }: ObserveCase): boolean => observed === 'read' && !evidence?.request;

export function operationOf({ target, operation }: Bindable, payments: ReadonlySet<string>): FoundOperation[] {
  if (!operation) return [];
  const unproven = target.observed === 'unproven' && { kind: 'write' as const, basis: 'guessed' as const };
  return [{ ...operation, id: target.id, ...unproven, ...(payments.has(target.id) && { kind: 'payment' as const }) }];
}

/** Undefined if there is nothing to make a port of. `lacking` names what has no port. */
export function panelOf(
  all: Bindable[],
  payments: ReadonlySet<string>,
  { origin = ORIGIN, ...options }: { origin?: string; title?: string; signIn?: string },
): (Pick<Bound, 'panel' | 'bindings'> & { lacking: string[] }) | undefined {
  const operations = all.flatMap((one) => operationOf(one, payments));
  if (operations.length === 0) return undefined;
  const { panel, bindings, ids } = bindOperations(ORIGIN, operations, options);
  const lacking = all.map(({ target }) => target.id).filter((id) => !ids.includes(id));
  const own = { origin: normalizeOrigin(origin) };
  return { panel: { ...panel, ...own }, bindings: { ...bindings, ...own }, lacking };
}
