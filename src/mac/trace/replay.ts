import type { Caller } from '../contract/caller.js';
import type { Deadline } from '../contract/deadline.js';
import type { Envelope } from '../contract/envelope.js';
import { type Fields, MacError } from '../contract/error.js';
import type { Signature } from '../contract/signature.js';
import type { Sessions } from '../desktop/sessions.js';
import { ACCEPT_UNFINISHED, type Step, type Trace, UNFINISHED } from './manifest.js';
import type { CommandFinder } from './plan.js';
import { firstApp, mayHaveActed, planSteps } from './plan.js';

/** What runs the steps. */
export interface Player {
  readonly sessions: Sessions;
  readonly find: CommandFinder;
  /** Never rejects: every failure is an envelope. */
  call(name: string, input: unknown, caller: Caller): Promise<Envelope>;
}

interface Stage {
  engine: Player;
  caller: Caller;
  deadline: Deadline;
}

export interface ReplayOptions {
  session?: string;
  allow_dangerous?: boolean;
  skip_failed?: boolean;
}

/** Runs the steps in order, each with the caller's permissions, and stops at the first failure. */
export async function replay(trace: Trace, stage: Stage, options: ReplayOptions): Promise<Fields> {
  const { engine, caller, deadline } = stage;
  const { trace_id, unfinished } = trace;
  const session = engine.sessions.get(options.session).id;
  const steps = trace.steps.filter((step) => !options.skip_failed || mayHaveActed(step));
  let completed = 0;

  const stop = ({ index, command }: Pick<Step, 'index' | 'command'>, error: MacError): MacError =>
    new MacError(error.code, `Step ${index} (${command}): ${error.message}`, {
      ...error.options,
      data: { completed_steps: completed, trace_id, failing_step: { index, command } },
    });
  const checkSecret = (step: Step): void => {
    const variable = step.secret?.env;
    if (variable === undefined || caller.secrets[variable] !== undefined) return;
    const message = `Its text is a secret. Set ${variable} in the environment.`;
    throw stop(step, new MacError('TRACE_STEP_NOT_REPLAYABLE', message, { details: { variable } }));
  };
  // An action that names no element or app would work in any app, and its keys may be a password.
  const checkApp = (step: Step, { safety, params }: Signature): void => {
    const { app } = engine.sessions.get(session);
    if (safety === 'SAFE' || 'ref' in params || 'bundle_id' in params || !app || !step.app || app === step.app) return;
    const message = `It was recorded in ${step.app}, but the session's app is ${app}.`;
    throw stop(step, new MacError('TRACE_STEP_NOT_REPLAYABLE', message, { next: `mac app launch ${step.app}` }));
  };
  const run = async (step: Step, name: string, args: Fields): Promise<void> => {
    const { allow_dangerous } = options;
    const { error } = await engine.call(
      name,
      { ...args, session, allow_dangerous },
      { ...caller, limitMs: deadline.remainingMs },
    );
    const failsAsBefore = error?.code === step.error?.code && error?.details.delivery === 'sent';
    if (!error || (options.skip_failed && failsAsBefore)) return;
    const { code, message, details, suggested_next_action: next, doctor_hint: hint } = error;
    throw stop(step, new MacError(code, message, { details, next: next ?? undefined, hint: hint ?? undefined }));
  };

  // Known in advance, so no run need stop half-way for it.
  for (const step of steps) if (mayHaveActed(step)) checkSecret(step);
  for (const plan of planSteps(trace, steps, engine.find)) {
    const { step, switchTo } = plan;
    if ('obstacle' in plan) {
      throw stop(step, new MacError('TRACE_STEP_NOT_REPLAYABLE', `Cannot replay: ${plan.obstacle}.`));
    }
    checkSecret(step);
    const { command, args } = plan;
    if (step.secret) args[step.secret.key] = caller.secrets[step.secret.env];
    // Nobody reads a step's snapshot, and it costs a tree read.
    if ('snapshot' in command.params) args.snapshot = 'none';
    const recordedApp = step.app ?? firstApp(trace);
    if (recordedApp && !('bundle_id' in args) && engine.sessions.get(session).app === undefined) {
      await run(step, 'app.launch', { bundle_id: recordedApp });
    } else if (switchTo) await run(step, 'app.activate', { bundle_id: switchTo });
    checkApp(step, command);
    await run(step, command.name, args);
    completed++;
  }
  if (!unfinished) return { ok: true, completed_steps: completed, trace_id };
  const missing = { index: (trace.steps.at(-1)?.index ?? 0) + 1, command: 'unknown' };
  const message = `${UNFINISHED} ${ACCEPT_UNFINISHED}`;
  throw stop(missing, new MacError('TRACE_STEP_NOT_REPLAYABLE', message, { details: { reason: 'unfinished' } }));
}
