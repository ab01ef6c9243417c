import { type CallToolResult, Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { VERSION } from '../../platform/package.js';
import { HardwireError } from '../format/error.js';
import { PAGE_LIMITS } from '../infer/page/parse.js';
import { runTool, TOOL_LIST } from './tools.js';

const MAX_OUTPUT_BYTES = 1024 * 1024;
/** Room for the largest page with every character escaped. */
const MAX_MESSAGE_BYTES = 7 * PAGE_LIMITS.bytes;

function answer(name: string, given: Record<string, unknown> = {}): CallToolResult {
  try {
    const structuredContent = runTool(name, given);
    const text = JSON.stringify(structuredContent);
    if (Buffer.byteLength(text) > MAX_OUTPUT_BYTES) throw new HardwireError('hardwire_output_too_large');
    return { content: [{ type: 'text', text }], structuredContent };
  } catch (error) {
    // Only the code goes back: a message could carry the caller's data into a model's context.
    const text = error instanceof HardwireError ? error.code : 'hardwire_tool_failed';
    return { isError: true, content: [{ type: 'text', text }] };
  }
}

// The SDK's high-level McpServer would answer bad arguments and unknown tools in its own words, not with our codes.
function createServer(): Server {
  const server = new Server({ name: 'hardwire', version: VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools: TOOL_LIST }));
  server.setRequestHandler('tools/call', ({ params }) => answer(params.name, params.arguments));
  return server;
}

/** Serves on stdio until the input closes. */
export function serveTools(): void {
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  serveStdio(createServer, { transport });
}
