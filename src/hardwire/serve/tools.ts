import { readBindings } from '../bindings/read.js';
import { readSignIn } from '../bindings/sign-in.js';
import { keysIn } from '../bindings/template.js';
import { compilePanel, type Tool, toolName } from '../format/compile.js';
import { HardwireError } from '../format/error.js';
import { normalizePanel } from '../format/panel.js';
import { redactParams, validateParams } from '../format/params.js';
import type { Trace } from '../format/trace.js';
import type { JsonObject } from '../format/types.js';
import { openSite, type SiteOptions } from '../site/open.js';
import type { Approver } from './approval.js';
import { Journal } from './journal.js';
import { type Ending, endingBy, endingOn, headline } from './outcome.js';
import { checkPage, type Plan, plansOf } from './plan.js';
import { isBlind } from './play/gate.js';
import type { Progress } from './play/play.js';
import { Notes } from './reply/notes.js';
import { Secrets, secretsIn } from './reply/secrets.js';
import { siteWords } from './reply/site-words.js';
import { Session } from './session.js';

export interface ToolsOptions extends SiteOptions {
  panel: unknown;
  bindings: unknown;
  /** Signs in before the first call and when the session ends: `/login?user=ada&password=$PASSWORD`. */
  signIn?: string;
  /** Asked before each call that needs approval. Without it, such a call is refused. */
  approve?: Approver;
  /** Gets the trace of every call, refused ones too. */
  onTrace?: (trace: Trace) => void;
}

export interface CallOptions {
  /** For this call, in place of the one in `ToolsOptions`. */
  approve?: Approver;
  /** Stops the call, unless its request has been sent. */
  signal?: AbortSignal;
}

export interface CallResult {
  isError: boolean;
  /** For the agent: what went wrong, if anything, and the resulting page as Markdown. */
  text: string;
  trace: Trace;
}

/** A panel's ports, ready to be called. */
export interface PanelTools {
  list: Tool[];
  /** Rejects only for an unknown tool, or if `onTrace` throws. */
  call(name: string, args?: unknown, options?: CallOptions): Promise<CallResult>;
  /** Ends the browser and the connections. Calls that are still open are traced as they stand. */
  close(): void;
}

function describeTool(tool: Tool, { binding, approval, port, mutates }: Plan, from: string, to: string): Tool {
  const page =
    binding.steps.length === 0 && keysIn(binding.page).length > 0 && !port.summary.includes(binding.page)
      ? ` Opens ${binding.page}.`
      : '';
  const asked =
    approval === port.confirmation
      ? tool.description
      : tool.description.replace(/[^,]*\)$/, ` requires ${approval} confirmation)`);
  // A client may skip its own question for a tool that says it only reads.
  const hints =
    port.kind === 'read' && mutates ? { readOnlyHint: false, destructiveHint: true, idempotentHint: false } : {};
  return {
    ...tool,
    description: asked.replace(`(${from};`, `(${to};`) + page,
    annotations: { ...tool.annotations, ...hints },
  };
}

function refuseSignIn(problem: string): never {
  throw new HardwireError('hardwire_sign_in_invalid', 'sign-in', problem);
}

export function createTools(options: ToolsOptions): PanelTools {
  const panel = normalizePanel(options.panel);
  const bindings = readBindings(options.bindings);
  const plans = plansOf(panel, bindings);
  const signIn = options.signIn === undefined ? undefined : readSignIn(options.signIn, process.env, refuseSignIn);
  const client = openSite(panel.origin, options);
  const { origin } = client;
  const notes = new Notes(Object.fromEntries(plans.map(({ port, binding }) => [port.id, binding])), origin);
  const withData = plans.some(({ binding }) => isBlind(binding));
  const session = new Session(client, notes, bindings, signIn);
  const journal = new Journal(panel, options.onTrace ?? (() => {}));
  const secrets = new Secrets(client.jar);
  secrets.remember(signIn?.pairs.flatMap(({ value, secret }) => (secret ? [value] : [])) ?? []);
  const closing = new AbortController();

  async function seekApproval(
    { port, binding, approval }: Plan,
    args: JsonObject,
    approve: Approver | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const { id, summary, parameters } = port;
    const masked = redactParams(parameters, structuredClone(args)) as JsonObject;
    const request = {
      tool: toolName(id),
      port: id,
      summary,
      kind: port.kind === 'payment' ? port.kind : binding.kind,
      confirmation: approval,
      origin,
      arguments: masked,
    };
    const answer = await (approve?.(request, signal) ?? 'there is no way to ask');
    if (answer === true) return;
    if (typeof answer !== 'string')
      throw new HardwireError('hardwire_approval_denied', '', 'the call was not approved');
    throw new HardwireError('hardwire_approval_unavailable', '', `the call needs ${approval} approval, and ${answer}`);
  }

  async function call(
    name: string,
    given: unknown = {},
    { approve = options.approve, signal: cancel }: CallOptions = {},
  ): Promise<CallResult> {
    const plan = plans.find(({ port }) => toolName(port.id) === name);
    if (!plan) throw new HardwireError('hardwire_tool_unknown', '', 'the panel has no such tool');
    const signal = AbortSignal.any([closing.signal, ...(cancel ? [cancel] : [])]);
    const progress: Progress = { pressed: false };
    const begin = (args?: JsonObject) =>
      journal.begin(plan.port, args, () => ({
        status: progress.pressed ? 'unknown' : 'refused',
        code: 'hardwire_call_cancelled',
      }));
    let entry: ReturnType<typeof begin> | undefined;
    let own: string[] = [];
    let ending: Ending;
    try {
      const args = validateParams(plan.port, given);
      entry = begin(args);
      own = secretsIn(plan.port.parameters, args);
      secrets.remember(own);
      checkPage(plan, args, bindings);
      if (plan.approval !== 'none') await seekApproval(plan, args, approve, signal);
      progress.landing = await session.play({ plan, args, progress, signal });
      ending = endingOn(progress.landing, plan, args, progress, bindings.signIn);
    } catch (error) {
      ending = endingBy(error, plan, progress);
      // The page that the control stood on would pass for the result.
      if (progress.pressed) progress.landing = undefined;
    }
    const { status, code, message } = ending;
    const trace = (entry ?? begin()).end({ status, ...(code && { code }) });
    const { landing, before } = progress;
    const mask = secrets.mask(own, [before?.page, landing?.page]);
    const words = landing && !landing.away ? siteWords(landing, { notes, mask, message, withData }) : '';
    return {
      isError: status !== 'succeeded',
      text: [mask(headline(ending)).slice(0, 2000), words].filter(Boolean).join('\n\n') || 'Done.',
      trace,
    };
  }

  return {
    list: compilePanel(panel).map((tool, at) => describeTool(tool, plans[at] as Plan, panel.origin, origin)),
    call,
    close() {
      closing.abort();
      journal.close();
      session.close();
    },
  };
}
