export { benchHardwire, type HardwireBenchmarkOptions } from '../bench-hardwire/run.js';
export { benchMac, type MacBenchmarkOptions } from '../bench-mac/run.js';
export type { BenchmarkReport } from './report.js';
