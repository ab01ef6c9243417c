import { randomBytes, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createRequestStateCodec,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { VERSION } from '../../platform/package.js';
import { inline } from '../../platform/terminal.js';
import { HardwireError } from '../format/error.js';
import { APPROVAL_MS, type ApprovalRequest, type Approver } from './approval.js';
import type { PanelTools } from './tools.js';

export interface McpOptions {
  /** Decides every approval, in place of the client's user. */
  approve?: Approver | undefined;
  /** The client's user may give the owner's approval too. Default: false. */
  userIsOwner?: boolean | undefined;
}

type Reply = CallToolResult | InputRequiredResult;

/** A call that stands still until the client brings the user's answer. Its arguments never leave the server. */
interface Waiting {
  name: string;
  args: unknown;
  answer(approved: boolean | string): void;
  result: Promise<CallToolResult>;
  cancel: AbortController;
}

const QUESTION = 'approval';
const MAX_WAITING = 64;
const MAX_SHOWN = 2000;

function questionFor({ tool, summary, kind, origin, arguments: args }: ApprovalRequest): string {
  const lines = Object.entries(args).map(([key, value]) => {
    const text = JSON.stringify(value);
    return `${key}: ${text.slice(0, MAX_SHOWN)}${text.length > MAX_SHOWN ? ` and ${text.length - MAX_SHOWN} more characters` : ''}`;
  });
  return [`Allow ${tool} (${kind === 'read' ? 'read, unproven' : kind}) on ${origin}?`, summary, ...lines]
    .map(inline)
    .join('\n');
}

function isApproval({ mcpReq }: ServerContext): boolean {
  const response = inputResponse(mcpReq.inputResponses, QUESTION);
  return (
    response.kind === 'elicit' && response.action === 'accept' && !Object.values(response.content ?? {}).includes(false)
  );
}

function canAsk(server: Server, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** An MCP server for the tools. An approval that it asks of the client holds for that one call, and is spent by it. */
export function createPanelServer(tools: PanelTools, { approve, userIsOwner = false }: McpOptions = {}): Server {
  const server = new Server({ name: 'hardwire-serve', version: VERSION }, { capabilities: { tools: {} } });
  const codec = createRequestStateCodec<string>({ key: randomBytes(32), ttlSeconds: APPROVAL_MS / 1000 });
  const waiting = new Map<string, Waiting>();
  /** Answers are checked in turn, so that of two the first counts. */
  let verified = Promise.resolve('');

  const call = (name: string, args: unknown, approver: Approver, signal: AbortSignal): Promise<CallToolResult> =>
    tools.call(name, args, { approve: approver, signal }).then(
      ({ isError, text }) => ({ isError, content: [{ type: 'text', text }] }),
      (error: Error) => ({
        isError: true,
        content: [{ type: 'text', text: error instanceof HardwireError ? error.message : 'hardwire_tool_failed' }],
      }),
    );

  function whyNobody({ confirmation }: ApprovalRequest, context: ServerContext): string | undefined {
    if (confirmation === 'owner' && !userIsOwner)
      return 'the server was started with neither --approve nor --user-is-owner';
    if (!canAsk(server, context)) return 'this client cannot ask its user; start the server with --approve';
    return waiting.size < MAX_WAITING ? undefined : 'too many questions are unanswered';
  }

  function start(name: string, args: unknown, context: ServerContext): Promise<Reply> {
    const cancel = new AbortController();
    const stop = (): void => cancel.abort();
    context.mcpReq.signal.addEventListener('abort', stop);
    return new Promise((reply) => {
      const ask: Approver = async (request) => {
        const nobody = whyNobody(request, context);
        if (nobody) return nobody;
        const ticket = randomUUID();
        const requestState = await codec.mint(ticket);
        return new Promise((resolve) => {
          const expiry = setTimeout(() => answer('no answer came in time'), APPROVAL_MS).unref();
          const answer = (approved: boolean | string): void => {
            clearTimeout(expiry);
            waiting.delete(ticket);
            resolve(approved);
          };
          waiting.set(ticket, { name, args, answer, result, cancel });
          context.mcpReq.signal.removeEventListener('abort', stop);
          const question = inputRequired.elicit({
            message: questionFor(request),
            requestedSchema: { type: 'object', properties: {} },
          });
          reply(inputRequired({ inputRequests: { [QUESTION]: question }, requestState }));
        });
      };
      const result = call(name, args, approve ?? ask, cancel.signal);
      result.then(reply);
    });
  }

  async function resume(name: string, args: unknown, state: string, context: ServerContext): Promise<Reply> {
    verified = verified.then(() => codec.verify(state, context)).catch(() => '');
    const open = waiting.get(await verified);
    if (open?.name !== name || !isDeepStrictEqual(open.args, args)) {
      open?.answer('the answer came with another call');
      return call(
        name,
        args,
        () => 'the one that came with it is spent, expired or for another call',
        context.mcpReq.signal,
      );
    }
    context.mcpReq.signal.addEventListener('abort', () => open.cancel.abort());
    open.answer(isApproval(context));
    return open.result;
  }

  server.setRequestHandler('tools/list', () => ({ tools: tools.list as never[] }));
  server.setRequestHandler('tools/call', ({ params: { name, arguments: args = {} } }, context) => {
    // The state is verified here and not by the SDK, which would refuse a forged one without a trace.
    const state = context.mcpReq.requestState<string>();
    return state === undefined ? start(name, args, context) : resume(name, args, state, context);
  });
  return server;
}
