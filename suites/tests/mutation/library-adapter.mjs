import { answer } from '../../../dist/harness/adapter/operations.js';
import { parseReply, toWire } from '../../../dist/harness/adapter/protocol.js';

/** What `--module` does, without a process for each of many faulty libraries. Both messages still go through JSON. */
export function libraryAdapter(library) {
  return {
    async call(op, input) {
      const body = await answer(library, op, JSON.parse(toWire(input)));
      return parseReply(JSON.stringify({ id: 1, ...body }), 1) ?? { status: 'crash', detail: 'not a reply' };
    },
    close() {},
  };
}
