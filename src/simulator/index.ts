export type { Settings } from './agent/settings.js';
export type { Counts, ElementRecord, SimulatorControl, UserAction } from './control/commands.js';
export { HOST_PROGRAMS } from './host/host.js';
export type { Fault } from './server/faults.js';
export type { RequestRecord } from './server/server.js';
export { type Simulator, type SimulatorOptions, startSimulator } from './simulator.js';
export type { DesktopState } from './ui/desktop.js';
export type { LogEntry } from './ui/log.js';
