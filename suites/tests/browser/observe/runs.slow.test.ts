import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { app, kindsOf, observe, PASSWORD, portproof, scratch } from './run.js';

const KINDS = ['Find: read', 'Jot: write', 'Leave: write', 'Sweep: destructive'];
const file = (name) => join(scratch, name);
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const statusesOf = ({ ports }) => Object.fromEntries(ports.map(({ id, status }) => [id, status]));

/** A panel as a person would write it, with ids of their own. */
function panelOf(name, kinds) {
  const ports = Object.entries(kinds).map(([endpoint, kind]) => ({
    id: `my${endpoint.replace('/', '-')}`,
    kind,
    summary: 'Does something.',
    endpoint,
    parameters: { properties: {} },
  }));
  writeFileSync(
    file(name),
    JSON.stringify({ panel: 'hardwire.panel/1', origin: 'https://kiosk.example', title: 'Kiosk', ports }),
  );
  return file(name);
}

test.concurrent('two jobs find what one does, and a true panel passes', async () => {
  const panel = panelOf('true.json', { '/find': 'read', '/memos': 'write', '/door': 'write', '/sweep': 'destructive' });
  const { status, report } = await observe([...app('kiosk'), '--jobs', '2', '--panel', panel]);
  expect(kindsOf(report)).toEqual(KINDS);
  expect(Object.values(statusesOf(report))).toEqual(['pass', 'pass', 'pass', 'pass']);
  expect(status).toBe(0);
});

test.concurrent('merged shards fail a false panel as a whole run does, until a baseline lists each fault', async () => {
  const panel = panelOf('false.json', { '/find': 'read', '/door': 'write', '/sweep': 'write', '/gone': 'read' });
  const gate = [...app('kiosk'), '--panel', panel];
  const baseline = ['--baseline', file('known.json')];
  const shards = [1, 2].map((part) => observe([...gate, '--shard', `${part}/2`, '--out', file(`${part}.json`)]));
  const whole = await observe([...gate, ...baseline, '--update-baseline', '--accept-unsafe']);
  const parts = await Promise.all(shards);
  expect(parts.flatMap(({ report }) => kindsOf(report)).sort()).toEqual(KINDS);

  const merged = await portproof(['merge', file('1.json'), file('2.json'), '--json']);
  const statuses = { 'my-door': 'pass', 'my-find': 'pass', 'my-gone': 'unproven', 'my-sweep': 'contradicted' };
  for (const { report } of [merged, whole]) {
    expect(kindsOf(report)).toEqual(KINDS);
    expect(statusesOf(report)).toEqual(statuses);
    expect(report.cases.filter(({ status }) => status === 'missing').map(({ label }) => label)).toEqual(['Jot']);
  }
  expect([merged.status, merged.report.verdict.reasons.length]).toEqual([1, 3]);
  expect((await portproof(['merge', file('1.json')])).status).not.toBe(0);

  expect(Object.keys(readJson(file('known.json')).failures)).toHaveLength(3);
  const excused = await observe([...gate, ...baseline]);
  expect([excused.status, excused.report.gate.known.length]).toEqual([0, 3]);
});

test.concurrent('an interrupted run reports what it has, and --resume goes on from there', async () => {
  const journal = file('journal');
  const flags = [...app('kiosk'), '--resume', journal];
  const trialsKept = () => readFileSync(journal, 'utf8').split('\n').length - 2;
  const started = (child) =>
    vi.waitFor(() => expect(trialsKept()).toBeGreaterThan(2), 280_000).then(() => child.kill('SIGINT'));
  writeFileSync(file('whole.json'), 'from a whole walk');
  const first = await observe([...flags, '--write-panel', file('whole.json')], { started });
  expect(readFileSync(file('whole.json'), 'utf8')).toBe('from a whole walk');
  expect([first.report.stopped, first.report.verdict.pass]).toEqual(['interrupted', false]);
  const kept = readFileSync(journal, 'utf8');
  expect(kept).not.toContain(PASSWORD);

  const other = await observe([...app('kiosk', 'dies'), '--resume', journal]);
  expect(other.stderr).toContain('portproof_resume_mismatch');
  expect(readFileSync(journal, 'utf8')).toBe(kept);

  // A trial that was made again would add its line again.
  const budget = trialsKept() + 1;
  expect((await observe([...flags, '--budget', String(budget)])).report.stopped).toBe('budget');
  expect(trialsKept()).toBe(budget);

  const last = await observe(flags);
  expect(kindsOf(last.report)).toEqual(KINDS);
  expect([last.status, existsSync(journal)]).toEqual([0, false]);
});
