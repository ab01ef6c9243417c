import { messageOf } from '../../platform/error.js';
import { type ErrorCode, MacError } from '../contract/error.js';

export const START_APPIUM =
  'Install Appium with `npm install -g appium && appium driver install mac2`, start it with ' +
  '`appium --address 127.0.0.1`, and set server_url in ~/.fsq-mac/config.json if it listens elsewhere. ' +
  'Without a Mac, run `portproof simulate --write-config ~/.fsq-mac/config.json`.';
const INSTALL_DRIVER = 'Run `appium driver install mac2`, then restart Appium.';
const CHECK_AGENT =
  "WebDriverAgentMac is not answering; the next command starts it again. If that fails too, read Appium's log " +
  'and run `appium driver doctor mac2`.';

export const SESSION_LOST = 'session_lost';

interface Rule {
  /** Tested against `<W3C error>: <message>`. */
  pattern: RegExp;
  code: ErrorCode;
  refused: boolean;
  hint?: string;
  reason?: string;
}

const RULES: Rule[] = [
  { pattern: /^invalid session id/, code: 'BACKEND_UNAVAILABLE', refused: true, reason: SESSION_LOST },
  { pattern: /^no such element/, code: 'ELEMENT_NOT_FOUND', refused: true },
  { pattern: /^stale element reference/, code: 'ELEMENT_REFERENCE_STALE', refused: true },
  { pattern: /^invalid element state.*not running/s, code: 'APP_NOT_FOUND', refused: true },
  { pattern: /^(invalid element state|element not visible)/, code: 'ELEMENT_NOT_ACTIONABLE', refused: false },
  { pattern: /^invalid (argument|selector)/, code: 'INVALID_ARGUMENT', refused: true },
  { pattern: /^timeout/, code: 'BACKEND_RPC_TIMEOUT', refused: false },
  { pattern: /Could not find a driver/, code: 'BACKEND_UNAVAILABLE', refused: true, hint: INSTALL_DRIVER },
  { pattern: /cannot be proxied|ECONNREFUSED/, code: 'BACKEND_UNAVAILABLE', refused: true, hint: CHECK_AGENT },
  { pattern: /Could not proxy|^session not created/, code: 'BACKEND_UNAVAILABLE', refused: false, hint: CHECK_AGENT },
];

/** The error in a reply of Appium. The message is left out where it could quote what the user typed. */
export function replyError(name: string, message: string, sensitive: boolean): MacError {
  const rule = RULES.find(({ pattern }) => pattern.test(`${name}: ${message}`));
  return new MacError(rule?.code ?? 'INTERNAL_ERROR', `Appium reports ${name}${sensitive ? '' : `: ${message}`}`, {
    refused: rule?.refused,
    hint: rule?.hint,
    details: { backend_error: name, reason: rule?.reason },
  });
}

export function describeStatus(status: number): string {
  const isRedirect = status >= 300 && status < 400;
  return `HTTP ${status}${isRedirect ? ', a redirect, which is never followed: set server_url to its target' : ''}`;
}

/** A request that got no usable reply. webdriverio's own message would quote the request. */
export function transportError(serverUrl: string, cause: unknown): MacError {
  const { code, statusCode }: { code?: string; statusCode?: number } = Object(cause);
  // A gateway's error page may say that a connection was refused, but not which.
  const refused = !statusCode && /ECONNREFUSED|Unable to connect/.test(`${code} ${messageOf(cause)}`);
  const status = statusCode ? ` (${describeStatus(statusCode)})` : '';
  const problem = refused ? 'Nothing is listening' : 'No usable reply came from Appium';
  return new MacError('BACKEND_UNAVAILABLE', `${problem} at ${serverUrl}${status}.`, { refused, hint: START_APPIUM });
}
