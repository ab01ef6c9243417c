/** Deals cases out in turn, by their position in the whole run. Without a shard, every case is in. */
export function inShard(position: number, shard: { index: number; count: number } | undefined): boolean {
  return !shard || position % shard.count === shard.index - 1;
}
