import { join } from 'node:path';
import { startWorker } from '../../../effects/index.js';
import { readBindings } from '../../../hardwire/bindings/index.js';
import type { Panel } from '../../../hardwire/format/types.js';
import { JSON_LIMITS } from '../../../platform/json-text.js';
import { showProgress } from '../../../platform/progress.js';
import { readJsonFile } from '../../documents/json-file.js';
import type { ObserveCase, ObserveReport } from '../../observe/result/report.js';
import { argumentsFor } from './arguments.js';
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

/** A report names what came first only by its label, which many forms share. The one nearest to `page` is meant. */
function earlierStep(cases: readonly ObserveCase[], step: string, page: string): ObserveCase | undefined {
  const shared = (other: string): number => `${page}\n`.split('').findIndex((unit, at) => unit !== other[at]);
  return cases
    .filter((one) => one.observed !== 'unproven' && [one.label, `${one.label}: ${one.selector?.label}`].includes(step))
    .sort(
      (a, b) => Number(b.observed === 'write') - Number(a.observed === 'write') || shared(b.page) - shared(a.page),
    )[0];
}

/** Calls every port whose kind was observed. An unproven one has no diff to be held against. */
export async function servePorts(
  { subject, signIn, password }: Seeded,
  home: string,
  { cases, pages }: ObserveReport,
  panel: Panel,
): Promise<PortCall[]> {
  const bindings = readBindings(await readJsonFile(join(home, 'bindings.json'), JSON_LIMITS.record)).ports;
  const callOf = (one: Pick<ObserveCase, 'id' | 'page' | 'evidence'> | undefined): Call[] => {
    const [port, binding] = [panel.ports.find(({ id }) => id === one?.id), bindings[one?.id ?? '']];
    if (!one || !port || binding?.basis !== 'observed') return [];
    return [{ id: one.id, args: argumentsFor(port, binding, one, password) }];
  };
  const planned = (one: Pick<ObserveCase, 'id' | 'page' | 'evidence' | 'guest' | 'after'>): PlannedCall[] =>
    callOf(one).map((call) => {
      const { input = {}, changes = [], sent = [], session } = one.evidence ?? {};
      const after = (one.after ?? []).flatMap((step) => callOf(earlierStep(cases, step, one.page)));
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
