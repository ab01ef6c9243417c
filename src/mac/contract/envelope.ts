import { ERROR_CODES, type ErrorCode, type Fields, type MacError } from './error.js';

export const DEFAULT_BACKEND = 'appium_mac2';

export interface EnvelopeError {
  code: ErrorCode;
  message: string;
  retryable: boolean;
  details: Fields;
  suggested_next_action: string | null;
  doctor_hint: string | null;
}

export interface Meta {
  backend: string;
  duration_ms: number;
  timestamp: string;
  /** Remembered by the session, not read live. */
  frontmost_app: string | null;
  frontmost_window: string | null;
  /** Only with `--verbose`. `backend_ms` is the part of `daemon_ms` spent waiting for the backend. */
  timing?: { daemon_ms: number; backend_ms: number; requests: number };
}

/** The reply to every command. */
export interface Envelope {
  ok: boolean;
  command: string;
  session_id: string | null;
  data: Fields | null;
  error: EnvelopeError | null;
  meta: Meta;
}

/** UTC, to the second. */
export function timestamp(): string {
  return new Date().toISOString().replace(/\.\d+Z$/, 'Z');
}

export function success(command: string, data: Fields | null): Envelope {
  const meta = {
    backend: DEFAULT_BACKEND,
    duration_ms: 0,
    timestamp: timestamp(),
    frontmost_app: null,
    frontmost_window: null,
  };
  return { ok: true, command, session_id: null, data, error: null, meta };
}

export function failure(command: string, { code, message, options }: MacError): Envelope {
  const kind = ERROR_CODES[code];
  const error = {
    code,
    message,
    retryable: kind.retryable,
    details: options.details ?? {},
    suggested_next_action: options.next ?? ('next' in kind ? kind.next : null),
    doctor_hint: options.hint ?? null,
  };
  return { ...success(command, options.data ?? null), ok: false, error };
}
