const HTTP_STATUS = {
  'invalid argument': 400,
  'invalid selector': 400,
  'invalid element state': 400,
  'element not visible': 400,
  'no such element': 404,
  'stale element reference': 404,
  'invalid session id': 404,
  'unknown command': 404,
  'session not created': 500,
  'unable to capture screen': 500,
  'unknown error': 500,
} as const;

/** A refusal, with the name and HTTP status that WebDriverAgentMac gives it. */
export class AgentError extends Error {
  readonly status: number;

  constructor(
    readonly error: keyof typeof HTTP_STATUS,
    message: string,
  ) {
    super(message);
    this.status = HTTP_STATUS[error];
  }
}
