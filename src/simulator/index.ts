export type { RequestRecord } from './agent/server.js';
export type { Counts, ElementRecord, Settings, SimulatorControl, UserAction } from './control/commands.js';
export type { Fault } from './control/faults.js';
export { type Simulator, startSimulator } from './simulator.js';
export type { DesktopState, LogEntry } from './ui/desktop.js';
