import pMap from 'p-map';

export interface Pool<Worker> {
  /** The most workers at once. Each is started when it is first needed. */
  jobs: number;
  start(): Worker | Promise<Worker>;
  close(worker: Worker): void | Promise<void>;
}

/**
 * Maps items in order, lending each call a worker of its own, such as a process. A stream is read no further ahead than
 * there are workers. However it ends, the calls under way finish and every worker is closed.
 */
export async function inPool<Item, Worker, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  { jobs, start, close }: Pool<Worker>,
  work: (item: Item, worker: Worker) => Promise<Result>,
): Promise<Result[]> {
  const idle: Worker[] = [];
  const calls: Promise<Result>[] = [];
  const lend = async (item: Item): Promise<Result> => {
    const worker = idle.pop() ?? (await start());
    return work(item, worker).finally(() => idle.push(worker));
  };
  const call = (item: Item): Promise<Result> => {
    const result = lend(item);
    calls.push(result);
    return result;
  };
  try {
    return (await pMap(items, call, { concurrency: jobs })) as Result[];
  } finally {
    await Promise.allSettled(calls);
    await Promise.all(idle.map(close));
  }
}
