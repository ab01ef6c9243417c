/** Things to do, the most urgent first and otherwise in the order in which they came. */
export class Agenda<T> {
  readonly #lists: Set<T>[] = [];
  readonly #ranks = new Map<T, number>();

  get size(): number {
    return this.#ranks.size;
  }

  /** A lower `rank` is more urgent. An item that is there already keeps the better of its ranks. */
  add(item: T, rank: number): void {
    const present = this.#ranks.get(item);
    if (present !== undefined && present <= rank) return;
    this.#lists[present ?? rank]?.delete(item);
    this.#lists[rank] ??= new Set();
    this.#lists[rank].add(item);
    this.#ranks.set(item, rank);
  }

  take(): { item: T; rank: number } | undefined {
    const rank = this.#lists.findIndex((one) => one !== undefined && one.size > 0);
    const list = this.#lists[rank];
    const [item] = list ?? [];
    if (item === undefined) return undefined;
    list?.delete(item);
    this.#ranks.delete(item);
    return { item, rank };
  }
}
