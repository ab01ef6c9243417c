import type { Reply } from '../adapter/protocol.js';

const TIMEOUTS_AT_THE_START = 3;
const BREAKDOWNS_IN_A_ROW = 10;

/** Decides when to give up on an adapter: waiting out one that never answers could take hours. */
export class Patience {
  #answered = false;
  #breakdowns = 0;
  #timeouts = 0;
  /** Why no further page should be tried. */
  exhausted: string | undefined;

  note({ status }: Reply): void {
    if (status !== 'crash' && status !== 'timeout') {
      [this.#answered, this.#breakdowns] = [true, 0];
      return;
    }
    if (status === 'timeout' && ++this.#timeouts >= TIMEOUTS_AT_THE_START && !this.#answered) {
      this.exhausted ??= `the adapter timed out ${TIMEOUTS_AT_THE_START} times, and never answered`;
    }
    if (++this.#breakdowns >= BREAKDOWNS_IN_A_ROW) {
      this.exhausted ??= `the adapter crashed or timed out ${BREAKDOWNS_IN_A_ROW} times in a row`;
    }
  }
}
