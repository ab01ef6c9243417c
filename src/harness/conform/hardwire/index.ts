export { conformHardwire, type HardwireConformanceOptions } from './run.js';
