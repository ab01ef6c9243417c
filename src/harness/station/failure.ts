import { mismatch } from './pattern.js';

export interface Outcome {
  status: 'fail' | 'crash' | 'timeout' | 'not-run';
  detail?: string;
  input?: unknown;
  expected?: unknown;
  actual?: unknown;
}

/** Ends a scenario with an outcome. Any other error is a fault of the suite, and ends the run. */
export class Failure extends Error {
  readonly outcome: Outcome;

  constructor(detail: string, rest: Partial<Outcome> = {}) {
    super(detail);
    this.outcome = { status: 'fail', detail, ...rest };
  }

  /** The same failure, told with what was being done. */
  during(context: string): Failure {
    const { detail, ...rest } = this.outcome;
    return new Failure(`${context}: ${detail}`, rest);
  }
}

export function notRun(reason: string): Failure {
  return new Failure(reason, { status: 'not-run' });
}

/** Without a pattern, anything fits. */
export function mustFit(what: string, expected: unknown, actual: unknown): void {
  const difference = expected === undefined ? undefined : mismatch(expected, actual, what);
  if (difference) throw new Failure(difference, { expected, actual });
}

export async function during<T>(context: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Failure ? error.during(context) : error;
  }
}

/** Resolves to the failure, if there was one. */
export async function attempt(work: () => Promise<unknown>): Promise<Failure | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
