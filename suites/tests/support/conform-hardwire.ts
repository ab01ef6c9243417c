import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { schemaViolation } from '../../../src/harness/documents/schemas.js';

export const run = (command, args, input) => spawnSync(command, args, { input, encoding: 'utf8', maxBuffer: 2 ** 26 });
export const conform = (...args) => run('node', ['dist/harness/bin/portproof.js', 'conform', 'hardwire', ...args]);

export function reportOf(...args) {
  const { stdout, status } = conform('--json', ...args);
  const report = JSON.parse(stdout);
  expect(schemaViolation('conformance-report', report)).toBeUndefined();
  expect(status).toBe(report.verdict.pass ? 0 : 1);
  return report;
}
