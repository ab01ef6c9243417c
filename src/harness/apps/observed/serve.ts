import { join } from 'node:path';
import { startWorker } from '../../../effects/index.js';
import { readBindings } from '../../../hardwire/bindings/index.js';
import type { Panel } from '../../../hardwire/format/types.js';
import { JSON_LIMITS } from '../../../platform/json-text.js';
import { showProgress } from '../../../platform/progress.js';
import { readJsonFile } from '../../documents/json-file.js';
import type { ObserveCase, ObserveReport } from '../../observe/result/report.js';
import { argumentsFor, type Made } from './arguments.js';
import type { Call, PlannedCall } from './caller.js';
import { footprint } from './footprint.js';
import type { Seeded } from './walk.js';

/** A port that was called. It works if it has no `failure`. */
export interface PortCall {
  id: string;
  kind: string;
  /** It only reads a page. */
  page?: true;
  failure?: string;
}

export const works = ({ failure }: PortCall): boolean => failure === undefined;

/** Calls every port whose kind was observed. An unproven one has no diff to be held against. */
export async function servePorts(
  { subject, signIn, password }: Seeded,
  home: string,
  { cases, pages }: ObserveReport,
  panel: Panel,
): Promise<PortCall[]> {
  const bindings = readBindings(await readJsonFile(join(home, 'bindings.json'), JSON_LIMITS.record)).ports;
  const callOf = (id: string, seen: Made): Call[] => {
    const [port, binding] = [panel.ports.find((one) => one.id === id), bindings[id]];
    return port && binding ? [{ id, page: binding.page, args: argumentsFor(port, binding, seen, password) }] : [];
  };
  const planned = (one: Pick<ObserveCase, 'id' | 'page' | 'evidence' | 'guest'>): PlannedCall[] =>
    (bindings[one.id]?.basis === 'observed' ? callOf(one.id, { ...one.evidence, page: one.page }) : []).map((call) => {
      const { input = {}, changes = [], sent = [], earlier = [], session } = one.evidence ?? {};
      const after = earlier.flatMap((step) => callOf(cases.find(({ key }) => key === step.key)?.id ?? '', step));
      const observed = footprint({ changes, sent }, input);
      return {
        ...call,
        guest: one.guest ?? false,
        after,
        input,
        observed,
        spendsSession: session !== undefined || after.length > 0,
      };
    });
  const [operations, reads] = [cases.flatMap(planned), pages.flatMap(planned)];
  const arrival = reads.find(({ id }) => bindings[id]?.page === '/') ?? reads[0];

  const worker = await startWorker<typeof import('./caller.js')>(new URL('./caller.js', import.meta.url), subject, {
    onMessage: (id) => showProgress(`calling ${id}`),
  });
  const calls = [...reads, ...operations];
  const failures = await worker
    .call('callPorts', { home, signIn, password, arrival }, calls)
    .finally(() => worker.close());
  return calls.map((call) => ({
    id: call.id,
    kind: bindings[call.id]?.kind ?? 'read',
    ...(reads.includes(call) && { page: true }),
    failure: failures[call.id] ?? undefined,
  }));
}
