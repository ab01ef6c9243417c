// The HTTP client, the converter and the MCP server load only when first used.
import type { ServeOptions } from './stdio.js';
import type { PanelTools, ToolsOptions } from './tools.js';

export type { ApprovalRequest, Approver } from './approval.js';
export type { ServeOptions } from './stdio.js';
export type { CallOptions, CallResult, PanelTools, ToolsOptions } from './tools.js';

/**
 * A panel's ports as functions that call the live site. Each call is validated, approved if it must be, sent once
 * and traced.
 *
 * @throws a `HardwireError` if the panel, the bindings, the origin or the cookies are refused.
 */
export async function openTools(options: ToolsOptions): Promise<PanelTools> {
  return (await import('./tools.js')).createTools(options);
}

/** Serves those tools over MCP on stdio, as `hardwire serve` does. Resolves when the input closes. */
export async function servePanel(options: ServeOptions): Promise<void> {
  return (await import('./stdio.js')).serveOnStdio(options);
}
