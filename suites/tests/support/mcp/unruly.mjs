// Each tool but get_calm misbehaves in its own way.
import { send, serve, takes } from './serve.mjs';

const tool = (handler) => [{ readOnlyHint: true }, takes({}), handler];
const never = new Promise(() => {});

console.log('listening on stdio');
serve({
  get_fuse: tool(() => void setTimeout(() => process.exit(4), 20)),
  get_calm: tool(() => 'calm'),
  get_chatty: tool(() => console.log('debug: {"jsonrpc" is not this line')),
  get_hang: tool(() => {
    for (;;);
  }),
  get_crash: tool(() => process.exit(3)),
  get_flood: tool(() => {
    const more = () => process.stdout.write('x'.repeat(2 ** 20), more);
    more();
    return never;
  }),
  get_consent: tool(async () => {
    send({ id: 'ask', method: 'elicitation/create', params: { message: 'Sure?', requestedSchema: takes({}) } });
    await new Promise((resolve) => setTimeout(resolve, 50));
    return 'declined, so nothing was done';
  }),
});
