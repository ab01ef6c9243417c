import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { SubjectOptions } from '../../../effects/index.js';
import { PortproofError } from '../../../platform/error.js';
import { JSON_LIMITS } from '../../../platform/json-text.js';
import { packagePath } from '../../../platform/package.js';
import { ownGroup } from '../../../platform/process-group.js';
import { readJsonFile } from '../../documents/json-file.js';
import { conforming } from '../../documents/schemas.js';
import type { ObserveReport } from '../../observe/result/report.js';

/** An app with its seed built. */
export interface Seeded {
  subject: SubjectOptions & { state: string; cwd: string; env: string[] };
  signIn?: string;
  password: string;
}

export interface WalkOptions {
  /** Where the report, panel, bindings and pages go. */
  home: string;
  /** Seconds. With 0, an unfinished walk that `home` holds is taken as it is. */
  maxTime?: number;
  /** The most trials. */
  budget?: number;
}

/** Runs `portproof observe` as the app's owner would, unless `home` holds a whole walk. It gets no label and no mask. */
export async function walk(
  { subject, signIn, password }: Seeded,
  { home, maxTime, budget }: WalkOptions,
): Promise<ObserveReport> {
  const [file, fresh] = [join(home, 'report.json'), join(home, 'new-report.json')];
  const read = async (): Promise<ObserveReport> =>
    conforming('report', await readJsonFile(file, JSON_LIMITS.record), file);
  const kept = existsSync(file) ? await read() : undefined;
  if (kept && (!kept.stopped || maxTime === 0)) return kept;

  const { start, state, dump, cwd, env, sandbox } = subject;
  const flags = Object.entries({
    start,
    state,
    dump,
    'sign-in': signIn,
    budget,
    'max-time': maxTime || undefined,
    resume: join(home, 'journal'),
    out: fresh,
    html: join(home, 'map.html'),
    'write-panel': join(home, 'panel.json'),
    'write-bindings': join(home, 'bindings.json'),
    'write-corpus': join(home, 'pages'),
  }).flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}=${value}`));
  flags.push(...env.map((variable) => `--env=${variable}`), ...(sandbox === false ? ['--no-sandbox'] : []));
  for (const old of [file, fresh, join(home, 'pages')]) await rm(old, { recursive: true, force: true });
  const child = spawn(process.execPath, [packagePath('dist/harness/bin/portproof.js'), 'observe', ...flags], {
    cwd,
    env: { ...process.env, PASSWORD: password },
    stdio: ['ignore', 'ignore', 'inherit'],
    detached: true,
  });
  const [status] = await once(ownGroup(child), 'exit');
  // It writes a report even if the app dies on the way.
  if (!existsSync(fresh) || (status !== 0 && status !== 1))
    throw new PortproofError('portproof_app_failed', `portproof observe ended with status ${status}`);
  await rename(fresh, file);
  return read();
}
