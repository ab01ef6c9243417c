import { pathToFileURL } from 'node:url';
import { resolve } from 'import-meta-resolve';
import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import type { Backend } from './backend.js';
import type { Config } from './config.js';

export interface CheckResult {
  status: 'pass' | 'warn' | 'fail';
  detail?: string;
  /** What the user should do about it. */
  fix?: string;
}

export type DoctorCheck = (config: Config) => CheckResult | Promise<CheckResult>;

/** `builtIn` makes the Appium backend, for a plugin that only wraps it. */
export type BackendFactory = (config: Config, builtIn: (config: Config) => Backend) => Backend | Promise<Backend>;

/** The default export of a module named under `plugins` in the config. */
export interface MacPlugin {
  /** By the name that the config's `backend` key selects. */
  backends?: Record<string, BackendFactory>;
  /** By the name that `mac doctor` reports. */
  doctorChecks?: Record<string, DoctorCheck>;
}

export interface Plugins {
  backends: Map<string, BackendFactory>;
  doctorChecks: Map<string, DoctorCheck>;
  broken: { plugin: string; error: string }[];
}

/** Paths and packages are looked up from the config file, and packages also beside this one. */
function locate(name: string, configFile: string): string {
  try {
    return resolve(name, pathToFileURL(configFile).href);
  } catch (cause) {
    if (/^[./]/.test(name)) throw cause;
    return name;
  }
}

async function importPlugin(name: string, configFile: string): Promise<MacPlugin> {
  const { default: plugin } = await import(locate(name, configFile));
  const tables = isObject(plugin) ? [plugin.backends, plugin.doctorChecks].filter(Boolean) : [];
  const holdsFunctions = (table: unknown): boolean =>
    isObject(table) && Object.values(table).every((entry) => typeof entry === 'function');
  if (tables.length === 0 || !tables.every(holdsFunctions)) {
    throw new Error('its default export must have "backends" or "doctorChecks", each an object of functions');
  }
  return plugin;
}

/** A broken plugin is listed, and does not keep the others from loading. The first to claim a name keeps it. */
export async function loadPlugins(names: string[], configFile: string): Promise<Plugins> {
  const plugins: Plugins = { backends: new Map(), doctorChecks: new Map(), broken: [] };
  const claim = <T>(table: Map<string, T>, offered: Record<string, T> = {}): void => {
    for (const [name, entry] of Object.entries(offered)) if (!table.has(name)) table.set(name, entry);
  };
  for (const name of names) {
    try {
      const { backends, doctorChecks } = await importPlugin(name, configFile);
      claim(plugins.backends, backends);
      claim(plugins.doctorChecks, doctorChecks);
    } catch (cause) {
      plugins.broken.push({ plugin: name, error: messageOf(cause) });
    }
  }
  return plugins;
}
