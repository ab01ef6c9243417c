import { vi } from 'vitest';
import { macCommand } from '../../../../src/harness/station/program.js';
import { Sandbox } from '../../../../src/harness/station/sandbox.js';
import { askDaemon } from '../mac/direct.js';

const spawned = Sandbox.prototype.run;

/** Another implementation, made of the reference. It gives an envelope or an output, or nothing to change nothing. */
export type Wrapper = (call: ReturnType<typeof callOf>) => unknown;

function callOf(sandbox: Sandbox, invocation) {
  const raw = async (...run: string[]) =>
    (await askDaemon(run, { ...sandbox.env, ...invocation.env }, invocation.cwd)) ??
    spawned.call(sandbox, { ...invocation, run });
  const mac = async (...run: string[]) => JSON.parse((await raw(...run)).stdout);
  return { args: invocation.run as string[], home: sandbox.home, raw, mac };
}

/** From now on, the suite gets the wrapper when it runs the reference. It runs in this process, which is far quicker. */
export function wrapReference(wrapper: Wrapper) {
  vi.spyOn(Sandbox.prototype, 'run').mockImplementation(async function (this: Sandbox, invocation) {
    if (this.command !== macCommand()) return spawned.call(this, invocation);
    const call = callOf(this, invocation);
    const reply = (await wrapper(call)) ?? (await call.raw(...call.args));
    if ('stdout' in reply) return reply;
    const { exit = reply.ok ? 0 : 1, ...envelope } = reply;
    return { exit, stdout: `${JSON.stringify(envelope)}\n`, stderr: '' };
  });
}

export const failure = (reply, code: string, retryable: boolean) => ({
  ...reply,
  ok: false,
  data: null,
  error: { code, message: '', retryable, details: {}, suggested_next_action: null, doctor_hint: null },
});
