// The worker's main file: loads a module, and calls its functions as the parent asks.
import { messageOf, PortproofError } from '../../platform/error.js';
import { enterLane } from './lane.js';
import { type Fault, type FromWorker, LOADED, type ToWorker } from './messages.js';

let functions: Record<string, (...args: unknown[]) => unknown> = {};

function faultOf(error: unknown): Fault {
  const message = messageOf(error);
  if (error instanceof PortproofError) return { message, code: error.code, hint: error.hint };
  return { message, stack: error instanceof Error ? error.stack : undefined };
}

async function answer(request: ToWorker): Promise<unknown> {
  if ('id' in request) return (functions[request.name] as (...args: unknown[]) => unknown)(...request.args);
  enterLane(request.lane, request.caller);
  functions = await import(request.module);
  return undefined;
}

process.on('message', async (request: ToWorker) => {
  const id = 'id' in request ? request.id : LOADED;
  try {
    process.send?.({ id, value: await answer(request) } satisfies FromWorker);
  } catch (error) {
    process.send?.({ id, fault: faultOf(error) } satisfies FromWorker);
  }
});
for (const event of ['disconnect', 'SIGTERM']) process.on(event, () => process.exit(0));
