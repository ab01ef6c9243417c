import { normalizePanel } from './panel.js';
import type { ObjectSchema, Port } from './types.js';

/** An entry of an MCP `tools/list` reply. */
export interface Tool {
  name: string;
  description: string;
  inputSchema: ObjectSchema;
  annotations: { readOnlyHint: boolean; destructiveHint: boolean; idempotentHint: boolean };
}

export function toolName(id: string): string {
  return id.replaceAll('-', '_');
}

function compilePort(port: Port, origin: string): Tool {
  const read = port.kind === 'read';
  const approval = port.confirmation === 'none' ? 'no confirmation' : `requires ${port.confirmation} confirmation`;
  return {
    name: toolName(port.id),
    description: `${port.summary} (${origin}; ${read ? 'read-only' : port.kind}, ${approval})`,
    inputSchema: port.parameters,
    annotations: { readOnlyHint: read, destructiveHint: !read, idempotentHint: read },
  };
}

/** One MCP tool per port, in id order. The tools describe; they execute nothing. */
export function compilePanel(input: unknown): Tool[] {
  const { ports, origin } = normalizePanel(input);
  return ports.map((port) => compilePort(port, origin));
}

export function toolsListResponse(input: unknown): { tools: Tool[] } {
  return { tools: compilePanel(input) };
}

/** The port behind a tool name, with its compiled tool. */
export function findPort(input: unknown, name: string): { tool: Tool; port: Port } | undefined {
  const { ports, origin } = normalizePanel(input);
  const port = ports.find(({ id }) => toolName(id) === name);
  return port && { tool: compilePort(port, origin), port };
}
