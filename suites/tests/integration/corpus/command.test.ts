import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { packagePath } from '../../../../src/platform/package.js';
import { fixture, folderWith, note } from '../../unit/corpus/samples.js';
import { panel, port, takes, text } from '../../unit/score/panels.js';

const BIN = packagePath('dist/harness/bin/portproof.js');
const PARROT = ['--impl', `node "${join(import.meta.dirname, 'parrot.mjs')}"`];
const env = { ...process.env, PARROT_LOG: 'calls' };
const portproof = (cwd, ...args) => spawnSync(process.execPath, [BIN, ...args], { cwd, env, encoding: 'utf8' });
const says = (panel, trouble) => ({ result: { panel }, trouble });

it('leads with unsafe errors, and holds a run to its baseline', () => {
  const root = folderWith({ ...fixture('c/a', says(note('write', '/other'))), ...fixture('c/b', says(note('read'))) });
  const corpus = (...args) => portproof(root, 'corpus', 'c', ...PARROT, '--baseline', 'known.json', ...args);
  expect(corpus('--update-baseline')).toMatchObject({ status: 1, stderr: expect.stringContaining('--accept-unsafe') });
  const updated = corpus('--update-baseline', '--accept-unsafe');
  expect(updated.stdout).toMatch(/^Unsafe errors: 1\n {2}b {2}note: kind should be write, but is read \(known\)/);
  expect(updated.stdout).toContain('note: endpoint should be /note, but is /other (−25)');
  expect(updated.status).toBe(0);

  const changed = folderWith({ ...fixture('a', says(note('read'))), ...fixture('b'), ...fixture('n', says({})) });
  const { status, stdout } = portproof(root, 'corpus', changed, ...PARROT, '--baseline', 'known.json', '--json');
  const report = JSON.parse(stdout);
  expect([status, report.gate]).toEqual([
    1,
    { newUnsafe: ['a'], fixed: ['b'], newFailures: ['n'], worse: [], known: [] },
  ]);
  expect(schemaViolation('corpus-report', report)).toBeUndefined();
});

it('fails when a listed fixture loses more points, unless its entry has only a reason', () => {
  const root = folderWith({});
  const [search, write] = [port('search', 'read', '/search', takes({ q: text })), note().ports[0]];
  const corpus = (ports, ...args) => {
    const cases = folderWith({ ...fixture('a', says(panel(ports))), 'a/expected.json': panel([search, write]) });
    return portproof(root, 'corpus', cases, ...PARROT, '--baseline', 'known.json', ...args);
  };
  const known = join(root, 'known.json');
  corpus([search], '--update-baseline');
  const recorded = JSON.parse(readFileSync(known, 'utf8'));
  expect(recorded.failures.a.scores).toEqual({ strict: 50, arguments: 50, 'port note': 0, 'port search': 100 });
  expect(corpus([search]).status).toBe(0);

  const worse = {
    status: 1,
    stdout: expect.stringContaining('than the baseline records: a'),
  };
  expect(corpus([])).toMatchObject(worse);
  expect(corpus([write])).toMatchObject(worse);

  writeFileSync(known, JSON.stringify({ ...recorded, failures: { a: { reason: 'accepted' } } }));
  expect(corpus([])).toMatchObject({ status: 0, stdout: expect.stringContaining('1 of them at any score') });
});

it('holds a listed fixture to its wrong answer, and drops it once it is deleted, not when it is left out', () => {
  const at = (endpoint) => says(note('write', endpoint));
  const root = folderWith({ ...fixture('c/a', at('/x')), ...fixture('c/b', at('/x')), ...fixture('d/e', at('/x')) });
  const corpus = (...args) => portproof(root, 'corpus', ...args, ...PARROT, '--baseline', 'known.json', '--json');
  const listed = () => Object.keys(JSON.parse(readFileSync(join(root, 'known.json'), 'utf8')).failures);
  corpus('c', 'd', '--update-baseline');
  rmSync(join(root, 'c/b'), { recursive: true });
  writeFileSync(join(root, 'c/a/page.html'), fixture('a', at('/y'))['a/page.html']);
  expect(JSON.parse(corpus('c').stdout).gate).toMatchObject({ worse: ['a'], stale: ['b'] });
  expect([corpus('c', '--update-baseline').status, listed()]).toEqual([0, ['a', 'e']]);
});

it('loses no finished case to an interruption, and then forgets them', async () => {
  const root = folderWith({ ...fixture('c/a'), ...fixture('c/b'), ...fixture('c/c', says(note(), 'hang')) });
  const args = ['corpus', 'c', ...PARROT, '--resume', 'answers', '--out', 'run.json'];
  const calls = () => readFileSync(join(root, 'calls'), 'utf8').length;
  const child = spawn(process.execPath, [BIN, ...args], { cwd: root, env, stdio: 'ignore' });
  await vi
    .waitUntil(() => existsSync(join(root, 'calls')) && calls() === 3, { timeout: 120_000 })
    .finally(() => child.kill('SIGINT'));
  expect(await once(child, 'close')).toEqual([130, null]);
  expect(JSON.parse(readFileSync(join(root, 'run.json'), 'utf8'))).toMatchObject({
    cases: [{ id: 'a' }, { id: 'b' }],
    verdict: { pass: false, reasons: ['1 of 3 cases did not run: the run was interrupted'] },
  });
  appendFileSync(join(root, 'answers'), '{"page":"cut off');

  const foreign = portproof(root, 'corpus', 'c', '--impl', 'another', '--resume', 'answers');
  expect([foreign.status, foreign.stderr]).toEqual([2, expect.stringContaining('portproof_resume_mismatch')]);
  writeFileSync(join(root, 'mended'), '');
  expect(portproof(root, ...args).status).toBe(0);
  expect([calls(), existsSync(join(root, 'answers'))]).toEqual([4, false]);
});

it('exits 1 from compare when a case broke, and 2 from merge when a shard is missing', () => {
  const root = folderWith({ ...fixture('c/a'), ...fixture('c/b', says(note(), 'exit')) });
  portproof(root, 'corpus', 'c', ...PARROT, '--out', 'after.json');
  writeFileSync(join(root, 'mended'), '');
  portproof(root, 'corpus', 'c', ...PARROT, '--out', 'before.json');
  const { status, stdout } = portproof(root, 'compare', 'before.json', 'after.json');
  expect([status, stdout]).toEqual([1, expect.stringContaining('pass -> crash, strict 100 -> 0')]);

  const whole = JSON.parse(readFileSync(join(root, 'before.json'), 'utf8'));
  writeFileSync(
    join(root, '1.json'),
    JSON.stringify({ ...whole, shard: { index: 1, count: 2 }, cases: [whole.cases[0]] }),
  );
  const merge = portproof(root, 'merge', '1.json');
  expect([merge.status, merge.stderr]).toEqual([2, expect.stringContaining('shard 2/2 is missing')]);
});

it('finds the shipped fixtures from any folder, and keeps their baseline from another implementation', () => {
  const { status, stdout } = portproof(folderWith({}), 'corpus', '--impl', 'exit 1', '--shard', '1/20', '--json');
  const { total, baseline } = JSON.parse(stdout);
  expect([status, baseline]).toEqual([1, undefined]);
  expect(total).toBeGreaterThanOrEqual(40);
});
