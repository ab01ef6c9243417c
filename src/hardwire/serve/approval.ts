import { spawn } from 'node:child_process';
import type { Confirmation, JsonObject, Kind } from '../format/types.js';

/** A call that waits for approval, with its secrets masked. */
export interface ApprovalRequest {
  tool: string;
  port: string;
  summary: string;
  kind: Kind;
  /** Who must approve. */
  confirmation: Confirmation;
  origin: string;
  arguments: JsonObject;
}

/** Only `true` approves. A text says why nobody could be asked. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => boolean | string | Promise<boolean | string>;

/** How long a question stays open. */
export const APPROVAL_MS = 10 * 60_000;

/** Runs a shell command with the call on its standard input. Exit 0 approves. */
export function approvalCommand(command: string): Approver {
  return (request, signal) =>
    new Promise((resolve) => {
      // Standard output carries the protocol, so the command's goes to standard error.
      const child = spawn(command, {
        shell: true,
        stdio: ['pipe', 2, 2],
        signal,
        timeout: APPROVAL_MS,
        killSignal: 'SIGKILL',
      });
      child.on('error', () => resolve(false)).on('exit', (code) => resolve(code === 0));
      // A command may decide without reading.
      child.stdin?.on('error', () => {}).end(`${JSON.stringify(request)}\n`);
    });
}
