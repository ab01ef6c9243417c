import { PortproofError } from '../../../platform/error.js';
import { ProcessAdapter } from '../../adapter/adapter.js';
import { type ImplementationChoice, resolveImplementation } from '../../adapter/implementation.js';
import { type CaseRunner, type ConformanceOptions, type ConformanceReport, runConformance } from '../index.js';
import type { HardwireCase } from './case.js';
import { parseReplay } from './property.js';
import { DEFAULT_GENERATION, hardwireSuite } from './suite.js';

export interface HardwireConformanceOptions extends ConformanceOptions, ImplementationChoice {
  /** Milliseconds for each request. Default: 30000. */
  timeout?: number;
  /** Of the invariants' inputs. Default: 1. */
  seed?: number;
  /** Inputs for each invariant. Default: 25. */
  runs?: number;
  /** The `replay` of a failed invariant: runs that one input, whatever else is selected. */
  replay?: string;
}

/** Checks an implementation of the Hardwire format; with no `impl` or `module`, the reference. */
export async function conformHardwire(options: HardwireConformanceOptions = {}): Promise<ConformanceReport> {
  const implementation = resolveImplementation(options);
  const replay = options.replay === undefined ? undefined : parseReplay(options.replay);
  const seed = replay?.seed ?? options.seed ?? DEFAULT_GENERATION.seed;
  const suite = await hardwireSuite({ seed, runs: options.runs ?? DEFAULT_GENERATION.runs, path: replay?.path });
  if (replay && !suite.cases.some((it) => it.id === replay.id && 'seed' in it)) {
    throw new PortproofError('portproof_usage', `there is no invariant or differential case ${replay.id} to replay`);
  }
  // A program that speaks the protocol has no exports to call.
  if (options.impl !== undefined) suite.cases = suite.cases.filter(({ profile }) => profile !== 'library');
  const start = (): CaseRunner<HardwireCase> => {
    const adapter = new ProcessAdapter(implementation, options.timeout, options.signal);
    return { run: (testCase) => testCase.run(adapter), close: () => adapter.close() };
  };
  const only = replay && { level: 'portproof' as const, filter: replay.id, profile: undefined, shard: undefined };
  return runConformance(suite, { name: implementation.name, repeatable: true, start }, { ...options, ...only, seed });
}
