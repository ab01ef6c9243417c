import { type CallToolResult, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { compilePanel, toolName, validateParams } from '../../hardwire/format/index.js';
import { messageOf } from '../../platform/error.js';
import { call } from '../client/client.js';
import { COMMANDS } from '../commands/table.js';
import { type Envelope, failure } from '../contract/envelope.js';
import { invalid } from '../contract/error.js';
import type { GlobalArgs } from '../contract/params.js';
import { describePanel, portId } from '../describe/panel.js';
import wire from '../state/wire.cjs';

const INSTRUCTIONS =
  'Call session_start, then app_launch. element_inspect with compact gives refs such as e12 for the element tools. ' +
  'An action makes earlier refs stale, and its reply says what changed, and maps the old refs to fresh ones. ' +
  "If an error's details.delivery is 'unknown', inspect before you try again.";

const PANEL = describePanel();

function toResult(envelope: Envelope): CallToolResult {
  const { png_base64: image, ...data } = envelope.data ?? {};
  if (typeof image !== 'string')
    return { isError: !envelope.ok, content: [{ type: 'text', text: JSON.stringify(envelope) }] };
  const text = JSON.stringify({ ...envelope, data });
  return {
    content: [
      { type: 'text', text },
      { type: 'image', data: image, mimeType: 'image/png' },
    ],
  };
}

async function runTool(tool: string, given: unknown, flags: GlobalArgs, signal: AbortSignal): Promise<Envelope> {
  const command = COMMANDS.find((row) => toolName(portId(row)) === tool);
  const port = PANEL.ports.find(({ id }) => toolName(id) === tool);
  if (!command || !port) return failure('mcp', invalid(`There is no tool ${tool}.`));
  try {
    // The panel has no `allow_dangerous` and no output path, so a caller can supply neither.
    const brief = command.name.startsWith('element.') && 'snapshot' in command.params && { snapshot: 'brief' };
    return await call(command.name, { ...flags, ...brief, ...validateParams(port, given) }, { confined: true, signal });
  } catch (cause) {
    return failure(command.name, invalid(messageOf(cause)));
  }
}

/** Serves on stdio until the input closes. The server's global flags are each call's defaults. */
export function serveTools(flags: GlobalArgs): void {
  const tools = compilePanel(PANEL).map((tool) => ({
    ...tool,
    inputSchema: JSON.parse(JSON.stringify(tool.inputSchema)),
  }));
  serveStdio(() => {
    const server = new Server(
      { name: 'mac', version: wire.VERSION },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler('tools/list', () => ({ tools }));
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) =>
      toResult(await runTool(params.name, params.arguments ?? {}, flags, mcpReq.signal)),
    );
    return server;
  });
}
