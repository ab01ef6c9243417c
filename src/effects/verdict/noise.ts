import type { Change } from '../records/change.js';
import { contentOf } from '../records/pairing.js';
import { type Mask, parseIgnore } from './ignore.js';
import { expiringMask, masksOfFirst, masksOfRepeated, placeOf } from './learning.js';

const nameOf = ({ store, table, key, type, before, after }: Change): string =>
  JSON.stringify([
    store,
    table,
    key ?? ('mode' in after || 'mode' in before || contentOf(type === 'removed' ? before : after)),
  ]);

/** What changes by itself, and so says nothing of an operation. */
export class Noise {
  readonly #masks = new Map<string, Mask>();
  /** The records that came as noise, such as our own sessions. */
  readonly #born = new Set<string>();
  /** The places where records go as new ones come, as in a log of fixed length. */
  readonly #rotating = new Set<string>();
  readonly #attempts = new Set<string>();

  constructor(ignore: readonly string[] = []) {
    this.#add(ignore.map(parseIgnore));
  }

  /** Learns from a start or a first visit. */
  learnFirst(changes: readonly Change[]): void {
    this.#add(masksOfFirst(changes));
  }

  /** Learns from control runs that had all been made before. Each list is the changes of one run. */
  learnRepeated(runs: readonly (readonly Change[])[]): void {
    const changes = runs.flat();
    const added = new Set(changes.filter(({ type }) => type === 'added').map(nameOf));
    const removed = new Set(changes.filter(({ type }) => type === 'removed').map(placeOf));
    const sifted = runs.flatMap((run) => this.sift(run).real);
    this.#add(masksOfRepeated(sifted, (change) => added.has(nameOf(change))));
    for (const change of changes)
      if (change.type === 'added' && removed.has(placeOf(change))) this.#rotating.add(placeOf(change));
  }

  learnAttempts(attempts: readonly { type: string; to: string }[]): void {
    for (const { type, to } of attempts) this.#attempts.add(`${type} to ${to}`);
  }

  explains({ type, to }: { type: string; to: string }): boolean {
    return this.#attempts.has(`${type} to ${to}`);
  }

  /** Parts the real changes from the noise. Of an edit, only the fields that no mask covers are left. */
  sift(changes: readonly Change[]): { real: Change[]; masked: number } {
    this.#add(changes.flatMap(expiringMask));
    const masks = [...this.#masks.values()];
    const covered = (change: Change, field?: string): boolean => masks.some((mask) => mask.covers(change, field));
    const arrivals = new Map<string, number>();
    const unmasked = changes.flatMap((change) => {
      if (change.type === 'edited') {
        const fields = change.fields.filter((field) => !covered(change, field));
        return fields.length > 0 ? [{ ...change, fields }] : [];
      }
      if (!covered(change)) return [change];
      if (change.type === 'added') {
        this.#born.add(nameOf(change));
        arrivals.set(placeOf(change), (arrivals.get(placeOf(change)) ?? 0) + 1);
      }
      return [];
    });
    const real = unmasked.flatMap((change) => {
      const inOurs = this.#born.has(JSON.stringify([change.store, undefined, true])) && change.key !== undefined;
      if (inOurs || (change.type === 'edited' && this.#born.has(nameOf(change)))) return [{ ...change, derived: true }];
      if (change.type !== 'removed') return [change];
      const [place, born] = [placeOf(change), this.#born.has(nameOf(change))];
      const replacements = born || this.#rotating.has(place) ? (arrivals.get(place) ?? 0) : 0;
      arrivals.set(place, Math.max(0, replacements - 1));
      // Ending a session of ours changes something, but loses nothing.
      return replacements > 0 ? [] : [born ? { ...change, derived: true } : change];
    });
    // A table's counter moves with its rows, which speak for themselves.
    const counts = ({ table, before, after }: Change): boolean =>
      table === 'sqlite_sequence' && Number(after.seq) > Number(before.seq ?? 0);
    return { real: real.filter((change) => !counts(change)), masked: changes.length - real.length };
  }

  list(): string[] {
    return [...this.#masks.keys(), ...this.#attempts].sort();
  }

  #add(masks: readonly Mask[]): void {
    for (const mask of masks) if (!this.#masks.has(mask.text)) this.#masks.set(mask.text, mask);
  }
}
