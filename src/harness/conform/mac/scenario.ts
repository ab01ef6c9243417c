import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import { packagePath } from '../../../platform/package.js';
import type { Fault, Settings, UserAction } from '../../../simulator/index.js';
import { readJsonFile } from '../../documents/json-file.js';
import { conforming } from '../../documents/schemas.js';
import { commandOf, usesHost } from '../../station/contract.js';
import type { Invocation } from '../../station/invocation.js';
import { type CaseInfo, readRequirements, type Suite } from '../index.js';

export interface Step extends Partial<Invocation> {
  write?: Record<string, unknown>;
  reset?: boolean;
  user?: UserAction;
  configure?: Partial<Settings>;
  inject?: Fault;
  appium?: 'down' | 'up' | 'restart';
  daemon?: 'stop' | 'kill';
  script?: string;
  reply?: unknown;
  stdout?: unknown;
  json?: unknown;
  lines?: unknown;
  exit?: number;
  effects?: unknown;
  state?: unknown;
  files?: Record<string, unknown>;
  save?: Record<string, string>;
  pick?: Record<string, unknown>;
  follow?: Record<string, string>;
}

export interface ModelRun {
  moves: string[];
  runs: number;
  length: number;
  replay?: boolean;
}

export interface Scenario extends CaseInfo {
  /** The bundle id of an app to launch, in a new session, before the first step. */
  app?: string;
  portable?: boolean;
  host?: boolean;
  config?: Record<string, unknown>;
  secret?: string;
  steps?: Step[];
  model?: ModelRun;
}

interface ScenarioFile {
  scenarios: (Omit<Scenario, 'profile' | 'level'> & Partial<CaseInfo>)[];
}

/** Each file of suites/mac is a profile. */
export async function loadMacSuite(): Promise<Suite<Scenario>> {
  const cases: Scenario[] = [];
  for (const file of (await readdir(packagePath('suites', 'mac'))).filter((name) => name.endsWith('.json')).sort()) {
    const path = packagePath('suites', 'mac', file);
    const profile = basename(file, '.json');
    for (const scenario of conforming<ScenarioFile>('mac-scenarios', await readJsonFile(path), path).scenarios) {
      cases.push({ level: 'required', ...scenario, id: `${profile}/${scenario.id}`, profile });
    }
  }
  return { name: 'mac', version: '2', requirements: readRequirements(['suites/mac/mac-requirements.md']), cases };
}

/** Replies that come before a command does any work. */
const REFUSALS: unknown[] = ['usage', 'ACTION_BLOCKED', 'SESSION_NOT_FOUND'];

export function needsHost({ host = false, steps = [] }: Scenario): boolean {
  return host || steps.some(({ run = [], expect }) => usesHost(commandOf(run) ?? '') && !REFUSALS.includes(expect));
}

export function needsStop({ config, steps = [] }: Scenario): boolean {
  return config !== undefined || steps.some(({ daemon }) => daemon);
}

/** Whether it launches its app and then cares neither for a session's history nor for its number of refs. */
export function canShareSession({ app, config, steps }: Scenario): boolean {
  const sensitive = /\be\d+\b|"session"|--snapshot|"(daemon|appium|inject|script)":/;
  return Boolean(app && steps && !config) && !sensitive.test(JSON.stringify(steps));
}
