import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';

const BIN = 'dist/harness/bin/portproof.js';
export const portproof = (...args) => spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8' });
export const server = (command) => ['--start', `node suites/tests/support/mcp/${command}`];

export function prove(...args) {
  const { status, stdout, stderr } = portproof('mcp', 'prove', '--json', ...args);
  expect(stdout, stderr).not.toBe('');
  const report = JSON.parse(stdout);
  expect(schemaViolation('report', report)).toBeUndefined();
  const verdictOf = ({ status, contradictions }) => contradictions.map(({ hint }) => hint).join() || status;
  const byId = (pick) => Object.fromEntries(report.cases.map((one) => [one.id, pick(one)]));
  return { status, report, verdicts: byId(verdictOf), cases: byId((one) => one) };
}
