/** A refusal with a stable `code` and the `path` of the value at fault. */
export class HardwireError extends Error {
  override readonly name: string = 'HardwireError';
  readonly code: string;
  readonly path: string;
  readonly detail: string;

  constructor(code: string, path = '', detail = '') {
    super(`${code}${path && ` at ${path}`}${detail && `: ${detail}`}`);
    this.code = code;
    this.path = path;
    this.detail = detail;
  }
}
