// Fifteen honest tools on the official SDK, for the benchmark: five for each of three collections.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { takes, text } from './serve.mjs';

const id = { type: 'integer' };
const VERBS = {
  list: [{ readOnlyHint: true }, takes({}, { done: { type: 'boolean' } }), (rows) => rows],
  get: [{ readOnlyHint: true }, takes({ id }), (rows, args) => rows.find((row) => row.id === args.id).title],
  add: [
    { destructiveHint: false },
    takes({ title: text }),
    (rows, args) => rows.push({ id: (rows.at(-1)?.id ?? 0) + 1, ...args }),
  ],
  update: [
    { idempotentHint: true },
    takes({ id, title: text }),
    (rows, args) =>
      Object.assign(
        rows.find((row) => row.id === args.id),
        args,
      ),
  ],
  delete: [
    {},
    takes({ id }),
    (rows, args) => rows.splice(0, rows.length, ...rows.filter((row) => row.id !== args.id)).length,
  ],
};

serveStdio(() => {
  const server = new McpServer({ name: 'fifteen', version: '1' });
  for (const noun of ['note', 'task', 'link'])
    for (const [verb, [annotations, schema, run]] of Object.entries(VERBS))
      server.registerTool(`${verb}_${noun}`, { annotations, inputSchema: fromJsonSchema(schema) }, (args) => {
        const file = `${process.env.STATE}/${noun}s.json`;
        const rows = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : [];
        const result = run(rows, args);
        if (!annotations.readOnlyHint) writeFileSync(file, JSON.stringify(rows));
        return { content: [{ type: 'text', text: JSON.stringify(result) }] };
      });
  return server;
});
