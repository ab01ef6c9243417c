import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

export const action = parse(readFileSync('action.yml', 'utf8'));

/** Runs the gate step of action.yml as a runner would. */
export function runAction(workspace, inputs) {
  const step = action.runs.steps.find(({ id }) => id === 'gate');
  const fill = (template) =>
    template.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default ?? '');
  const files = { GITHUB_STEP_SUMMARY: join(workspace, 'summary'), GITHUB_OUTPUT: join(workspace, 'output') };
  for (const file of Object.values(files)) writeFileSync(file, '');
  const declared = Object.fromEntries(Object.entries(step.env).map(([name, template]) => [name, fill(template)]));
  const env = { ...process.env, ...files, ...declared, GITHUB_ACTION_PATH: process.cwd() };
  const { status } = spawnSync('bash', ['-c', step.run], { cwd: workspace, env });
  return {
    status,
    summary: readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
    output: readFileSync(files.GITHUB_OUTPUT, 'utf8'),
  };
}
