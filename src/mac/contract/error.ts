import { messageOf } from '../../platform/error.js';

const INSPECT = 'mac element inspect';
const DOCTOR = 'mac doctor backend';

interface ErrorKind {
  retryable: boolean;
  meaning: string;
  /** What to do about it, in Markdown. */
  remedy: string;
  next?: string;
}

/** Every error code of the contract. */
export const ERROR_CODES = {
  SESSION_NOT_FOUND: {
    retryable: false,
    meaning: 'No such session.',
    remedy: '`mac session start`, then `mac app activate BUNDLE`.',
    next: 'mac session start',
  },
  SESSION_EXPIRED: { retryable: false, meaning: 'Reserved.', remedy: 'It is never sent.' },
  SESSION_CONFLICT: { retryable: true, meaning: 'Reserved.', remedy: 'It is never sent.' },
  BACKEND_UNAVAILABLE: {
    retryable: true,
    meaning: 'Appium, the agent or the daemon is out of reach.',
    remedy: 'Run `suggested_next_action`, or try once more. `doctor_hint` says what to install or start.',
    next: DOCTOR,
  },
  BACKEND_RPC_TIMEOUT: {
    retryable: true,
    meaning: 'The backend did not answer in time.',
    remedy: 'The agent may still be busy. Inspect, with a longer `--timeout` or `command_timeout`.',
    next: DOCTOR,
  },
  APP_NOT_FOUND: {
    retryable: false,
    meaning: 'The app is not installed, or no longer runs.',
    remedy: 'Check the bundle id with `mac app list`, or launch the app again.',
    next: 'mac app list',
  },
  WINDOW_NOT_FOUND: {
    retryable: true,
    meaning: 'The app has no such window.',
    remedy: '`mac window list`, or `mac wait window TITLE`.',
    next: 'mac window list',
  },
  ELEMENT_NOT_FOUND: {
    retryable: true,
    meaning: 'Nothing matches the locator or ref.',
    remedy: 'Inspect, or `mac wait element`. For a menu, see `details.available`.',
    next: INSPECT,
  },
  ELEMENT_AMBIGUOUS: {
    retryable: false,
    meaning: 'Several elements match.',
    remedy: 'Use a ref from `details.candidates`, add `--role`, or choose with `--nth`.',
    next: INSPECT,
  },
  ELEMENT_REFERENCE_STALE: {
    retryable: true,
    meaning: 'The ref may no longer mean the same element.',
    remedy: 'Inspect, and choose again. The same ref will never work.',
    next: INSPECT,
  },
  ELEMENT_UNBOUND: {
    retryable: false,
    meaning: 'The agent gives no handle for the element.',
    remedy: 'Act on its parent, or `mac input click-at` its centre.',
    next: INSPECT,
  },
  ELEMENT_NOT_ACTIONABLE: {
    retryable: false,
    meaning: 'The element is hidden, disabled or covered, or is a toggle that ignored its click.',
    remedy: 'Follow `details.recovery_hint`: scroll, answer the dialog, focus the window.',
    next: INSPECT,
  },
  GEOMETRY_UNRELIABLE: {
    retryable: false,
    meaning: 'The element does not stay in one place.',
    remedy: 'Let the animation end, then inspect.',
    next: INSPECT,
  },
  PERMISSION_DENIED: {
    retryable: false,
    meaning: 'macOS refused access.',
    remedy: 'Ask the user to follow `mac doctor permissions`.',
    next: 'mac doctor permissions',
  },
  ACTION_BLOCKED: {
    retryable: false,
    meaning: 'A dangerous command lacks --allow-dangerous.',
    remedy: 'Ask the user. Add the flag only if they agree.',
  },
  INVALID_ARGUMENT: {
    retryable: false,
    meaning: 'An argument, a trace or the config is wrong.',
    remedy: 'Correct what the message names.',
  },
  ASSERTION_FAILED: {
    retryable: false,
    meaning: 'The asserted condition is false.',
    remedy: 'See `details.actual`. If the app only needs time, give `--timeout`.',
  },
  TRACE_STEP_NOT_REPLAYABLE: {
    retryable: false,
    meaning: 'A step is missing, or lacks its locator, secret, app or outcome.',
    remedy:
      'Set `details.variable`, or launch the recorded app. For a step whose delivery is unknown, set its `ok` to true in `trace.json`, or delete it.',
  },
  TYPE_VERIFICATION_FAILED: {
    retryable: false,
    meaning: 'The field does not hold the typed text.',
    remedy: 'See `details.typed_value`: the field may correct, format or limit its text. Try another `--input-method`.',
    next: INSPECT,
  },
  TIMEOUT: {
    retryable: true,
    meaning: 'The deadline passed.',
    remedy: 'Inspect to see what the app shows in place of what you expected.',
  },
  INTERNAL_ERROR: {
    retryable: false,
    meaning: 'An unexpected fault.',
    remedy: 'Inspect, run `mac doctor`, and report it if it recurs.',
  },
} as const satisfies Record<string, ErrorKind>;

export type ErrorCode = keyof typeof ERROR_CODES;
export type Fields = Record<string, unknown>;

export interface MacErrorOptions {
  details?: Fields;
  /** The command to run next. The default depends on the code. */
  next?: string;
  /** What to install or start. */
  hint?: string;
  /** The envelope's `data`, which only a failed replay has. */
  data?: Fields;
  /** Set by a backend that knows that the request was not carried out. Otherwise a mutation may have landed. */
  refused?: boolean;
}

/** A failure that becomes the `error` of an envelope. */
export class MacError extends Error {
  override readonly name: string = 'MacError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly options: MacErrorOptions = {},
  ) {
    super(message);
  }

  with(options: MacErrorOptions): MacError {
    const details = { ...this.options.details, ...options.details };
    return new MacError(this.code, this.message, { ...this.options, ...options, details });
  }
}

export function toMacError(cause: unknown): MacError {
  if (cause instanceof MacError) return cause;
  // A plugin may have its own copy of this package, and so of the class.
  if (cause instanceof Error && cause.name === 'MacError') {
    const { code, message, options } = cause as MacError;
    return new MacError(code, message, options);
  }
  return new MacError('INTERNAL_ERROR', messageOf(cause));
}

export function invalid(message: string, details?: Fields): MacError {
  return new MacError('INVALID_ARGUMENT', message, { details });
}
