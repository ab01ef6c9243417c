import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Settings } from './agent/settings.js';
import { recordedApp } from './apps/recorded.js';
import { createMac, type SimulatorControl } from './control/commands.js';
import { controlListener } from './control/port.js';
import type { HostCall } from './host/host.js';

export interface Simulator extends SimulatorControl {
  /** The agent's address, for the capability `appium:webDriverAgentMacUrl`. */
  url: string;
  controlUrl: string;
  /** The stand-in for `osascript`, for the `host_command` key of mac's config. */
  hostCommand: string[];
  /** The command that stands in for one of the Mac's own programs. */
  standIn(program: HostCall['program']): string[];
  stop(): Promise<void>;
}

export interface SimulatorOptions extends Partial<Settings> {
  /** Apps to make from page sources. Each replaces a built-in app of the same bundle id. `file` is for messages. */
  apps?: { bundleId: string; source: string; file?: string }[];
}

async function listen(listener: RequestListener): Promise<{ url: string; close(): Promise<unknown> }> {
  // An idle connection stays open, since closing one can race with the next request and look like a fault.
  const server = createServer({ keepAliveTimeout: 0 }, listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** Starts a simulated WebDriverAgentMac in this process, on free loopback ports. */
export async function startSimulator({ apps = [], ...settings }: SimulatorOptions = {}): Promise<Simulator> {
  const recorded = apps.map(({ bundleId, source, file }) => recordedApp(bundleId, source, file));
  const { server, control } = createMac(settings, recorded);
  const agentPort = await listen((request, response) => server.accept(request, response));
  const controlPort = await listen(controlListener(control));
  // By way of the package root, so that the built file is named even when this module runs from source.
  const host = join(import.meta.dirname, '..', '..', 'dist', 'simulator', 'bin', 'host.js');
  const standIn = (program: string): string[] => [process.execPath, host, controlPort.url, program];
  return {
    ...control,
    url: agentPort.url,
    controlUrl: controlPort.url,
    hostCommand: standIn('osascript'),
    standIn,
    async stop() {
      await Promise.all([agentPort.close(), controlPort.close(), control.heal()]);
    },
  };
}
