import { finished } from 'node:stream/promises';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { createPanelServer, type McpOptions } from './mcp.js';
import { createTools, type ToolsOptions } from './tools.js';

export type ServeOptions = ToolsOptions & McpOptions;

export async function serveOnStdio(options: ServeOptions): Promise<void> {
  const tools = createTools(options);
  process.once('exit', tools.close);
  serveStdio(() => createPanelServer(tools, options), {
    transport: new StdioServerTransport(process.stdin, process.stdout),
  });
  await finished(process.stdin).catch(() => {});
  process.off('exit', tools.close);
  tools.close();
}
