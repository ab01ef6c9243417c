// State that is kept in memory shows only in what the read tools return.
import { setTimeout as sleep } from 'node:timers/promises';
import { compareTexts, type Evidence, shapeOf } from '../../../effects/index.js';
import type { Call, Reply } from '../client/reply.js';

/** What each probe returned, by tool. */
export type Readings = ReadonlyMap<Call, string>;

const MOMENTS = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*Z?|\d\d?:\d\d:\d\d(\.\d+)?|(?<![\d.])1\d{9}(\d{3})?(\.\d+)?(?!\d)/g;

const storeOf = (tool: string): string => `the reply of ${tool}`;

const signaturesOf = ({ store, table, key, type, before, after }: Evidence): string[] =>
  Object.keys({ ...before, ...after }).map((field) =>
    JSON.stringify([
      store,
      table,
      type === 'edited' && /^(value|text)$/.test(field) ? shapeOf(key ?? '').replace(/[#*]+/g, '*') : '',
      type,
      field,
    ]),
  );

/** Whether a change in a reply can be that of an addition: a list or a text grows, or a count goes up. */
function grows({ type, before = {}, after = {} }: Evidence): boolean {
  const words = (value: unknown): string[] => String(value ?? '').match(/\p{L}+/gu) ?? [];
  const figures = (value: unknown): number[] => (String(value ?? '').match(/\d+/g) ?? []).map(Number);
  const holds = (field: string): boolean =>
    /^(no|none|empty)\b/i.test(String(before[field])) ||
    (words(before[field]).every((word) => String(after[field]).includes(word)) &&
      figures(before[field]).every((figure, at) => (figures(after[field])[at] ?? -1) >= figure));
  return type === 'added' || (type === 'edited' && Object.keys(before).every(holds));
}

/** Accepted calls of the read tools, made again to see whether their answers have changed. */
export class Probes {
  calls: Call[] = [];
  /** Those that changed the replies of others. */
  dropped: Call[] = [];
  /** The parts of replies that differ from one reading to the next. */
  readonly #restless = new Set<string>();
  readonly #send: (call: Call) => Promise<Reply>;
  readonly #mask: (text: string) => string;

  constructor(send: (call: Call) => Promise<Reply>, mask: (text: string) => string) {
    [this.#send, this.#mask] = [send, mask];
  }

  /** Times are left out: reading a file is enough to change one. */
  async read(calls: readonly Call[] = this.calls): Promise<Readings> {
    const readings = new Map<Call, string>();
    for (const call of calls) {
      const { outcome, text } = await this.#send(call);
      if (outcome === 'broken') break;
      readings.set(call, text.replace(MOMENTS, '0'));
    }
    return readings;
  }

  differences(before: Readings, after: Readings): Evidence[] {
    return [...after].flatMap(([call, text]) =>
      compareTexts(storeOf(call.tool), before.get(call) ?? text, text, this.#mask),
    );
  }

  /** Learns what differs when a probe is read twice with nothing between, and drops those that change the others. */
  async calibrate(pauseMs: number = 0): Promise<void> {
    for (const call of this.calls) {
      const before = await this.read([call]);
      if (pauseMs > 0) await sleep(pauseMs);
      for (const one of this.differences(before, await this.read([call])).flatMap(signaturesOf))
        this.#restless.add(one);
    }
    const moved = new Set(this.changes(await this.read(), await this.read()).map(({ store }) => store));
    const witnesses = this.calls.filter(({ tool }) => moved.has(storeOf(tool)));
    const culprits = new Set<Call>();
    for (const call of witnesses.length > 0 ? this.calls : [])
      for (const witness of witnesses.filter((other) => other !== call)) {
        const before = await this.read([witness]);
        await this.#send(call);
        if (this.changes(before, await this.read([witness])).length > 0) culprits.add(call);
      }
    this.dropped.push(...culprits);
    this.calls = this.calls.filter((call) => !culprits.has(call));
  }

  /** The changes beyond noise. A reply shows only a part of the state, so an entry that gives way to a new one is not lost. */
  changes(before: Readings, after: Readings): Evidence[] {
    const real = this.differences(before, after).filter(
      (change) => !signaturesOf(change).every((one) => this.#restless.has(one)),
    );
    const arrivals = new Set(real.filter(({ type }) => type === 'added').map(({ store }) => store));
    const harmless = (change: Evidence): boolean =>
      grows(change) || (change.type === 'removed' && arrivals.has(change.store));
    return real.map((change) => (harmless(change) ? { ...change, weight: 'added' } : change));
  }
}
