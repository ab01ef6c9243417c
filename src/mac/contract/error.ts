import { messageOf } from '../../platform/error.js';

const INSPECT = 'mac element inspect';
const DOCTOR = 'mac doctor backend';

interface ErrorKind {
  retryable: boolean;
  meaning: string;
  next?: string;
}

/** Every error code of the contract. */
export const ERROR_CODES = {
  SESSION_NOT_FOUND: { retryable: false, meaning: 'No such session.', next: 'mac session start' },
  SESSION_EXPIRED: { retryable: false, meaning: 'Reserved.' },
  SESSION_CONFLICT: { retryable: true, meaning: 'Reserved.' },
  BACKEND_UNAVAILABLE: { retryable: true, meaning: 'Appium, the agent or the daemon is out of reach.', next: DOCTOR },
  BACKEND_RPC_TIMEOUT: { retryable: true, meaning: 'The backend did not answer in time.', next: DOCTOR },
  APP_NOT_FOUND: { retryable: false, meaning: 'The app is not installed, or no longer runs.', next: 'mac app list' },
  WINDOW_NOT_FOUND: { retryable: true, meaning: 'The app has no such window.', next: 'mac window list' },
  ELEMENT_NOT_FOUND: { retryable: true, meaning: 'Nothing matches the locator or ref.', next: INSPECT },
  ELEMENT_AMBIGUOUS: { retryable: false, meaning: 'Several elements match.', next: INSPECT },
  ELEMENT_REFERENCE_STALE: { retryable: true, meaning: 'The ref may no longer mean the same element.', next: INSPECT },
  ELEMENT_UNBOUND: { retryable: false, meaning: 'The agent gives no handle for the element.', next: INSPECT },
  ELEMENT_NOT_ACTIONABLE: { retryable: false, meaning: 'The element is hidden, disabled or covered.', next: INSPECT },
  GEOMETRY_UNRELIABLE: { retryable: false, meaning: 'The element does not stay in one place.', next: INSPECT },
  PERMISSION_DENIED: { retryable: false, meaning: 'macOS refused access.', next: 'mac doctor permissions' },
  ACTION_BLOCKED: { retryable: false, meaning: 'A dangerous command lacks --allow-dangerous.' },
  INVALID_ARGUMENT: { retryable: false, meaning: 'An argument, a trace or the config is wrong.' },
  ASSERTION_FAILED: { retryable: false, meaning: 'The asserted condition is false.' },
  TRACE_STEP_NOT_REPLAYABLE: {
    retryable: false,
    meaning: 'A step is missing, or lacks its locator, secret, app or outcome.',
  },
  TYPE_VERIFICATION_FAILED: { retryable: false, meaning: 'The field does not hold the typed text.', next: INSPECT },
  TIMEOUT: { retryable: true, meaning: 'The deadline passed.' },
  INTERNAL_ERROR: { retryable: false, meaning: 'An unexpected fault.' },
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
