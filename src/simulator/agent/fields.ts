import { AgentError } from './error.js';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The fields of a request body. A missing or mistyped one is an invalid argument. */
export class Fields {
  readonly raw: Record<string, unknown>;

  constructor(body: unknown) {
    this.raw = isObject(body) ? body : {};
  }

  has(name: string): boolean {
    return this.raw[name] !== undefined && this.raw[name] !== null;
  }

  /** Like Foundation's `doubleValue`, this also reads a numeric string. */
  number(name: string): number {
    return Number(this.require(name, 'number', (value) => typeof value !== 'object')) || 0;
  }

  string(name: string): string {
    return this.require(name, 'string', (value) => typeof value === 'string') as string;
  }

  optionalString(name: string): string | undefined {
    return this.has(name) ? this.string(name) : undefined;
  }

  object(name: string): Fields {
    return new Fields(this.require(name, 'dictionary', isObject));
  }

  array(name: string): unknown[] {
    return this.require(name, 'array', Array.isArray) as unknown[];
  }

  private require(name: string, type: string, fits: (value: unknown) => boolean): unknown {
    if (!this.has(name)) throw new AgentError('invalid argument', `'${name}' argument must be provided`);
    if (!fits(this.raw[name])) throw new AgentError('invalid argument', `'${name}' argument must be of ${type} type`);
    return this.raw[name];
  }
}
