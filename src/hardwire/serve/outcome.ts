import { withoutTokens } from '../../platform/url-tokens.js';
import { RECORD_MISSING } from '../bindings/filling.js';
import { keysIn, type Values } from '../bindings/template.js';
import { HardwireError } from '../format/error.js';
import type { Outcome } from '../format/trace.js';
import { NoReply } from '../site/client.js';
import type { Landing } from '../site/landing.js';
import type { Plan } from './plan.js';
import type { Progress } from './play/play.js';
import { complaintOn, isSignIn } from './reply/judge.js';

/** How a call ended. */
export interface Ending {
  status: Outcome['status'];
  code?: string;
  /** In our words. */
  detail?: string;
  /** In the page's. */
  message?: string;
}

export const SIGNED_OUT = 'hardwire_signed_out';
const NO_SESSION = 'the site asks to sign in: the session has ended, or the cookies hold none';
const SIGNED_OUT_AFTER =
  'the request was sent once, and the site asks to sign in: the session had ended, or this operation ended it';

/** What is wrong with a reply, whatever it says. */
export function faultOf(
  landing: Landing,
  { binding }: Plan,
  signIn: string | undefined,
  signsOut = false,
): HardwireError | undefined {
  const { status, away, url } = landing;
  if (signsOut && (away || status < 400 || status === 401)) return undefined;
  if (away) {
    const why = away.origin === url.origin ? 'would send the request again' : 'is on another origin';
    return new HardwireError(
      'hardwire_redirect_refused',
      '',
      `a redirect to ${withoutTokens(away.origin + away.pathname).slice(0, 200)} ${why}, and was not followed`,
    );
  }
  const signsIn = binding.steps.some(({ fields = {} }) =>
    Object.values(fields).some(({ type }) => type === 'password'),
  );
  const stayed = signsIn && !landing.redirected;
  // What a guest may do can stand on the sign-in page or, as signing up does, lead there.
  const expected = binding.guest && !(signsIn && binding.page.split('?')[0] === (signIn ?? binding.page));
  if (!stayed && (status === 401 || (!expected && isSignIn(landing, binding.page, signIn))))
    return new HardwireError(SIGNED_OUT, '', NO_SESSION);
  return status >= 400
    ? new HardwireError('hardwire_http_error', '', `the site answered with status ${status}`)
    : undefined;
}

/** The end of a call that reached its last page. */
export function endingOn(
  landing: Landing,
  plan: Plan,
  args: Values,
  { before }: Progress,
  signIn: string | undefined,
): Ending {
  const fault = faultOf(landing, plan, signIn, plan.binding.signsOut);
  if (fault) {
    // A server may fail after it has acted, and a redirect may follow success as well as refusal.
    const open = fault.code !== SIGNED_OUT && (landing.status >= 500 || landing.redirected);
    const detail = plan.mutates && fault.code === SIGNED_OUT ? SIGNED_OUT_AFTER : fault.detail;
    return { status: plan.mutates && open ? 'unknown' : 'failed', code: fault.code, detail };
  }
  const message = complaintOn(landing, before?.page, plan.binding, args);
  return message
    ? { status: 'failed', code: 'hardwire_form_rejected', detail: 'the page came back with an error', message }
    : { status: 'succeeded' };
}

/** The end of a call that stopped short. */
export function endingBy(error: unknown, { mutates, binding }: Plan, { pressed, landing }: Progress): Ending {
  if (error instanceof HardwireError && !pressed) {
    const gone =
      error.code === 'hardwire_http_error' &&
      [404, 410].includes(landing?.status ?? 0) &&
      keysIn(binding.page).length > 0;
    const detail = [error.path.replace(/^\./, ''), error.detail].filter(Boolean).join(': ');
    return { status: 'refused', code: gone ? RECORD_MISSING : error.code, detail };
  }
  const lost = error instanceof NoReply;
  const left = pressed && (!lost || error.left);
  return {
    status: left && mutates ? 'unknown' : left ? 'failed' : 'refused',
    code: lost ? 'hardwire_no_reply' : 'hardwire_tool_failed',
    detail: (error as Error).message,
  };
}

const CONSEQUENCE: Readonly<Record<Ending['status'], string>> = {
  succeeded: '',
  failed: '',
  refused: ' Nothing was sent for this operation.',
  unknown:
    ' The outcome is unknown: the request was sent once, and may or may not have taken effect. Read the current state before you try again.',
};

export function headline({ status, code, detail }: Ending): string {
  return code ? `${code}: ${detail}.${CONSEQUENCE[status]}` : '';
}
