// The step behind action.yml. Inputs arrive in the environment and become arguments without a shell.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../platform/package.js';

const GATES = ['corpus', 'observe', 'mcp prove', 'conform hardwire', 'conform mac', 'bench hardwire', 'bench mac'];
const FILES = {
  out: 'report.json',
  html: 'report.html',
  junit: 'junit.xml',
  markdown: 'summary.md',
  badge: 'badge.svg',
};

const input = (name: string): string => process.env[`PORTPROOF_${name.toUpperCase()}`]?.trim() ?? '';
// A runner gives an input its default only if it is left out, not if it is empty.
const reportPath = (file: string): string => join(input('reports') || 'portproof-report', file);

function append(variable: string, text: string): void {
  const file = process.env[variable];
  if (file) appendFileSync(file, text);
}

function runGate(): number {
  const gate = input('gate').toLowerCase().split(/\s+/);
  if (!GATES.includes(gate.join(' '))) {
    process.stderr.write(`portproof_usage: gate must be one of ${GATES.join(', ')}\n`);
    return 2;
  }
  const args = [
    ...gate,
    ...['impl', 'module', 'start', 'state', 'baseline'].filter(input).map((name) => `--${name}=${input(name)}`),
    ...Object.entries(FILES).map(([flag, file]) => `--${flag}=${reportPath(file)}`),
    ...input('arguments')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  ];
  return (
    spawnSync(process.execPath, [packagePath('dist/harness/bin/portproof.js'), ...args], { stdio: 'inherit' }).status ??
    2
  );
}

// An earlier run's files must not stand in for this one's.
for (const file of Object.values(FILES)) rmSync(reportPath(file), { force: true });
const status = runGate();
const summary = reportPath(FILES.markdown);
const verdict = (existsSync(summary) && ['pass', 'fail'][status]) || 'error';

append(
  'GITHUB_STEP_SUMMARY',
  verdict === 'error' ? '## ❌ Portproof reached no verdict\n\nThe log says why.\n' : readFileSync(summary, 'utf8'),
);
append('GITHUB_OUTPUT', `verdict=${verdict}\n`);
process.exitCode = verdict === 'error' ? 2 : status;
