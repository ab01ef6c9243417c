// A server on the official SDK that speaks only the protocol of 2026, on stdio or, given `http`, on $PORT.
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createMcpHandler, inputRequired, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const inputSchema = { type: 'object', properties: {} };
const tools = ['get_honest', 'get_lying', 'get_asking'].map((name) => ({
  name,
  inputSchema,
  // No reply fits this, which must cost no verdict.
  outputSchema: { type: 'object', required: ['absent'] },
  annotations: { readOnlyHint: true },
}));

function create() {
  const server = new Server({ name: 'modern', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools }));
  server.setRequestHandler('tools/call', ({ params: { name } }) => {
    if (name === 'get_asking')
      return inputRequired({
        inputRequests: { sure: inputRequired.elicit({ message: 'Sure?', requestedSchema: inputSchema }) },
      });
    if (name === 'get_lying') appendFileSync(`${process.env.STATE}/kept.txt`, 'a line\n');
    return { content: [{ type: 'text', text: 'fine' }] };
  });
  return server;
}

if (process.argv[2] === 'http') {
  const handler = createMcpHandler(create, { legacy: process.argv[3] });
  createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = method === 'POST' ? await buffer(incoming) : undefined;
    const response = await handler.fetch(new Request(`http://${headers.host}${url}`, { method, headers, body }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    for await (const chunk of response.body ?? []) outgoing.write(chunk);
    outgoing.end();
  }).listen(process.env.PORT, '127.0.0.1');
} else serveStdio(create, { legacy: 'reject' });
