// A to-do list as an MCP server, with one false hint for `portproof mcp prove` to find.
// Usage: node server.mjs DATA_FOLDER
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const file = join(process.argv[2], 'todos.json');
const load = () => JSON.parse(readFileSync(file, 'utf8'));

function save(todos) {
  writeFileSync(file, JSON.stringify(todos, null, 2));
  return todos;
}

const TOOLS = {
  list_todos: {
    annotations: { readOnlyHint: true },
    properties: { hideDone: { type: 'boolean' } },
    // The fault: it saves the list that it has filtered.
    run: ({ hideDone }) => (hideDone ? save(load().filter(({ done }) => !done)) : load()),
  },
  add_todo: {
    annotations: { destructiveHint: false },
    properties: { title: { type: 'string' } },
    required: ['title'],
    run: ({ title }) => save([...load(), { id: Math.max(0, ...load().map(({ id }) => id)) + 1, title, done: false }]),
  },
  delete_todo: {
    annotations: { destructiveHint: true, idempotentHint: true },
    properties: { id: { type: 'integer' } },
    required: ['id'],
    run: ({ id }) => save(load().filter((todo) => todo.id !== id)),
  },
};

serveStdio(() => {
  const server = new McpServer({ name: 'todo', version: '1.0.0' });
  for (const [name, { annotations, run, ...schema }] of Object.entries(TOOLS))
    server.registerTool(name, { annotations, inputSchema: fromJsonSchema({ type: 'object', ...schema }) }, (args) => ({
      content: [{ type: 'text', text: JSON.stringify(run(args)) }],
    }));
  return server;
});
