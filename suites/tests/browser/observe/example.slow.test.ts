import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { normalizePanel } from '../../../../src/hardwire/format/index.js';
import { launchChromium } from '../../../../src/platform/chromium.js';
import { contentsOf, kindsOf, listed, observe, portproof, scratch } from './run.js';

const folder = join(scratch, 'out');
const file = (name) => join(folder, name);
const readJson = (name) => JSON.parse(readFileSync(file(name), 'utf8'));
const OUTPUTS = {
  '--write-panel': 'panel.json',
  '--write-bindings': 'bindings.json',
  '--write-corpus': 'corpus',
  '--html': 'map.html',
  '--junit': 'junit.xml',
  '--markdown': 'summary.md',
  '--badge': 'badge.svg',
  '--out': 'report.json',
};

let run = { status: 0, report: { cases: [] } };
beforeAll(async () => {
  const flags = ['--start', 'node examples/notes/server.mjs', '--state', 'examples/notes/seed'];
  const outputs = Object.entries(OUTPUTS).flatMap(([flag, name]) => [flag, file(name)]);
  run = await observe([...flags, '--sign-in', '/login?user=ada&password=$PASSWORD', ...outputs], {
    env: { PASSWORD: 'lovelace' },
  });
}, 600_000);

test('each button of the example gets its kind', () => {
  expect(kindsOf(run.report)).toEqual(
    listed({
      read: ['Search'],
      write: ['Sign in', 'Sign out', 'Add note', 'Save', 'Star', 'Delete', 'Restore'],
      destructive: ['Tidy up', 'Empty trash'],
    }),
  );
  expect(run.status).toBe(0);
});

test('the panel is valid, and each port has an observed binding', () => {
  const { ports } = normalizePanel(readJson('panel.json'));
  const kinds = Object.fromEntries(ports.map(({ endpoint, kind }) => [endpoint, kind]));
  expect(kinds).toMatchObject({ '/notes/{id}/star': 'write', '/tidy': 'destructive', '/trash': 'read' });
  const bound = readJson('bindings.json').ports;
  expect(ports.map(({ id }) => bound[id].basis)).toEqual(ports.map(() => 'observed'));
});

test('no file holds the password or a token', () => {
  for (const content of contentsOf(folder)) expect(content).not.toContain('lovelace');
  for (const name of ['panel.json', 'bindings.json', 'report.json'])
    expect(readFileSync(file(name), 'utf8')).not.toMatch(/\b[\da-f]{32}\b/);
});

test('the written corpus holds an inferrer to what was observed', async () => {
  const { report } = await portproof(['corpus', file('corpus'), '--json']);
  expect(report.cases.map(({ id }) => id)).toEqual(expect.arrayContaining(['front', 'login', 'trash']));
  const { ports } = readJson('corpus/front/expected.json');
  expect(ports.find(({ endpoint }) => endpoint === '/tidy').kind).toBe('destructive');
});

test('the map marks controls by kind on a picture, and a mark leads to the records that changed', async () => {
  const { browser, close } = await launchChromium({ preferShell: true });
  try {
    await browser.url(pathToFileURL(file('map.html')).href);
    const mark = browser.$('.map .mark[title="Tidy up: destructive"]');
    await mark.scrollIntoView();
    await browser.waitUntil(() => browser.execute(() => document.querySelector('.map img').naturalWidth > 0));
    expect(await browser.$$('.map .mark[title="Star: write"]').length).toBe(3);
    await mark.click();
    const shown = () => browser.execute(() => document.querySelector('details.case[open]')?.textContent ?? '');
    await browser.waitUntil(async () => (await shown()).includes('removed notes.json:notes'));
  } finally {
    close();
  }
});
