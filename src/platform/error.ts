/** A usage or I/O fault that stops a run before it has a verdict. The CLI exits 2 on it. */
export class PortproofError extends Error {
  override readonly name: string = 'PortproofError';
  readonly code: `portproof_${string}`;
  /** What to do about it. */
  readonly hint: string | undefined;

  constructor(code: `portproof_${string}`, message: string, options: ErrorOptions & { hint?: string } = {}) {
    super(message, options);
    this.code = code;
    this.hint = options.hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
