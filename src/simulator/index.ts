export type { Counts, ElementRecord, SimulatorControl, UserAction } from './control/commands.js';
export type { Fault } from './server/faults.js';
export type { RequestRecord } from './server/server.js';
export type { Settings } from './server/settings.js';
export { type Simulator, startSimulator } from './simulator.js';
export type { DesktopState } from './ui/desktop.js';
export type { LogEntry } from './ui/log.js';
