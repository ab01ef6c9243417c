/** Commands that the client carries out itself. They take no arguments but the global flags. */
export const TOOLS = {
  'daemon.start': 'Start the daemon. Any other command does so too.',
  'daemon.status': 'Show whether the daemon runs, without starting it.',
  'daemon.stop': 'End the daemon and its sessions. Apps keep running.',
  batch: 'Run JSON lines from stdin, print an envelope for each, and stop at the first failure.',
  mcp: 'Serve the commands as MCP tools on stdio.',
  contract: 'Print the commands, arguments and error codes as JSON.',
  openapi: 'Print the OpenAPI description of the HTTP route.',
  panel: 'Print the commands as a Hardwire panel.',
} as const;

export type Tool = keyof typeof TOOLS;

export function isTool(name: string): name is Tool {
  return Object.hasOwn(TOOLS, name);
}
