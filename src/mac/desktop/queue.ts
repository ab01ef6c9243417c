import type { Deadline } from '../contract/deadline.js';

/** One command's place in the queue. */
export interface Turn {
  take(): Promise<void>;
  /** Does nothing unless the turn was asked for. */
  leave(): void;
}

/** There is one keyboard and one current app, so commands use the desktop one at a time, in order of arrival. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve();

  turn(deadline: Deadline): Turn {
    let release = (): void => {};
    return {
      take: async () => {
        const ahead = this.#tail;
        const done = new Promise<void>((resolve) => {
          release = resolve;
        });
        this.#tail = ahead.then(() => done);
        await deadline.bound(() => ahead, 'TIMEOUT', 'earlier commands');
      },
      leave: () => release(),
    };
  }
}
