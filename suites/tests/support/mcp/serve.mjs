// The least that speaks MCP of 2025 on stdio, so that the tests' servers start fast and can misbehave.
import { createInterface } from 'node:readline';

export const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
export const text = { type: 'string' };
export const takes = (required, optional = {}) => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

/** `tools` maps a name to [annotations, inputSchema, handler]. The list comes three tools to a page. */
export function serve(tools) {
  const list = Object.entries(tools).map(([name, [annotations, inputSchema]]) => ({ name, annotations, inputSchema }));
  const methods = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'test', version: '1' },
    }),
    ping: () => ({}),
    'tools/list': ({ cursor = 0 }) => ({
      tools: list.slice(+cursor, +cursor + 3),
      nextCursor: +cursor + 3 < list.length ? String(+cursor + 3) : undefined,
    }),
    async 'tools/call'({ name, arguments: args }) {
      try {
        const value = (await tools[name][2](args)) ?? 'done';
        return { content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }] };
      } catch (error) {
        return { isError: true, content: [{ type: 'text', text: error.message }] };
      }
    },
  };
  const lines = createInterface({ input: process.stdin });
  lines.on('line', async (line) => {
    const { id, method, params = {} } = JSON.parse(line);
    if (id !== undefined && method) send({ id, result: await methods[method](params) });
  });
  return lines;
}
