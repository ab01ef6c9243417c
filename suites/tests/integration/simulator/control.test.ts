import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CALCULATOR, EDITOR, LIST, useAgent } from './agent.js';

const { simulator, bare, inSession, open, get, find, app } = await useAgent();
const HOUR = 3_600_000;
const clickCount = async () => inSession('POST', `/element/${await find('count')}/click`, {});

test('requests and tree reads are counted', async () => {
  await open(LIST);
  await get('/source');
  await get('/source');
  await clickCount();
  expect(simulator.counts()).toMatchObject({ requests: 4, treeReads: 3, elementsRead: 600 });
  expect(simulator.requests().at(-1)).toMatchObject({ route: 'POST /element/:uuid/click', kind: 'input', status: 200 });
});

test('an XPath that hits reads the tree twice', async () => {
  await open(LIST);
  for (const title of ['Add', 'Nothing']) await find(`//*[@title="${title}"]`, 'xpath');
  expect(simulator.requests().map(({ treeReads }) => treeReads)).toEqual([2, 1]);
});

test.each([
  ['delay', 0],
  ['late-reply', 1],
] as const)('a %s holds up every later request, with %i clicks made so far', async (kind, count) => {
  await open(LIST);
  simulator.inject({ kind, on: 'input', ms: HOUR });
  const clicked = clickCount();
  await expect.poll(() => simulator.requests().at(-1)?.fault).toBe(kind);
  const status = bare('GET', '/status');
  await fetch(`${simulator.controlUrl}/counts`);
  expect([app(LIST)?.count, simulator.counts().requests]).toEqual([count, 2]);
  await simulator.heal();
  expect([(await clicked).status, (await status).status, app(LIST)?.count]).toEqual([200, 200, 1]);
});

test('the modelled delay holds up tree reads only', async () => {
  await open(LIST);
  simulator.configure({ elementDelayMs: 1000 });
  expect((await bare('GET', '/status')).status).toBe(200);
  const source = get('/source');
  await expect.poll(() => simulator.requests().at(-1)).toMatchObject({ elementsRead: 200, status: null });
  await simulator.heal();
  expect(await source).toContain('Delete 1');
});

test.each([
  ['drop', 'no answer', 1],
  ['error', 500, 0],
  ['ignore', 200, 0],
] as const)('%s gives %s and %i clicks, once', async (kind, answer, count) => {
  await open(LIST);
  simulator.inject({ kind, on: '/click' });
  const { status } = await clickCount().catch(() => ({ status: 'no answer' }));
  expect([status, app(LIST)?.count]).toEqual([answer, count]);
  await clickCount();
  expect(app(LIST)?.count).toBe(count + 1);
});

test('a crash loses the session but not the apps', async () => {
  await open(LIST);
  simulator.inject({ kind: 'crash', on: 'input', ms: HOUR });
  await expect(clickCount()).rejects.toThrow();
  await expect(bare('GET', '/status')).rejects.toThrow();
  await simulator.heal();
  expect(await get('/source')).toMatchObject({ error: 'invalid session id' });
  expect(app(LIST)?.count).toBe(0);
});

test('the control port serves the same methods, and checks their arguments', async () => {
  const call = async (name: string, body?: string) => {
    const response = await fetch(`${simulator.controlUrl}/${name}`, body ? { method: 'POST', body } : {});
    return [response.status, await response.json()];
  };
  expect(await call('act', JSON.stringify({ action: 'launch', app: CALCULATOR }))).toEqual([200, null]);
  expect(await call('state')).toMatchObject([200, { frontmost: CALCULATOR }]);
  expect(await call('log')).toEqual([200, []]);
  expect(await call('inject', '{"kind":"melt"}')).toEqual([400, { error: expect.stringContaining('kind') }]);
  expect(await call('configure', '{')).toMatchObject([400, {}]);
  expect(await call('reset')).toMatchObject([404, {}]);
});

test('the stand-ins answer for the host', async () => {
  const run = ([program = '', ...args]: string[]) => promisify(execFile)(program, args);
  const ask = (question: string) => run([...simulator.hostCommand, '-l', 'JavaScript', '-e', 'script', question]);
  await open(CALCULATOR);
  expect(JSON.parse((await ask('frontmost-app')).stdout)).toEqual({ name: 'Calculator', bundle_id: CALCULATOR });
  await expect(ask('quit everything')).rejects.toMatchObject({ code: 1 });
  const copying = run(simulator.standIn('pbcopy'));
  copying.child.stdin?.end('né');
  await copying;
  expect((await run(simulator.standIn('pbpaste'))).stdout).toBe('né');
});

describe("fsq-mac's questions for the host", () => {
  const script = (text: string) =>
    simulator.host({ program: 'osascript', args: ['-e', text], stdin: '', ageMs: 0 }).stdout?.trim();
  const of = `(first application process whose bundle identifier is "${EDITOR}")`;

  test.each([
    [
      'get {name, position} of front window of (first application process whose frontmost is true)',
      `TextEdit|${EDITOR}|Untitled|350|90|440|300`,
    ],
    ['get name of first application process whose frontmost is true', `TextEdit|${EDITOR}`],
    ['every application process whose background only is false', `TextEdit|${EDITOR}\nFinder|com.apple.finder`],
    [`get bundle identifier of every process whose bundle identifier is "${EDITOR}"`, EDITOR],
    [`get bundle identifier of every process whose bundle identifier is "${LIST}"`, ''],
    [`get name of every window of ${of}`, 'Untitled, Notes'],
    [`get name of first window of ${of}`, 'Untitled'],
    [`get name of first application process whose bundle identifier is "${EDITOR}"`, 'TextEdit'],
    [`get unix id of every process whose bundle identifier is "${EDITOR}"`, ''],
  ])('%s', async (text, answer) => {
    await open(EDITOR);
    expect(script(text)).toBe(answer.replaceAll('|', '\x1f'));
    expect(simulator.log()).toEqual([]);
  });

  test('what they do is logged, and what they cannot do fails', async () => {
    await open(EDITOR);
    script(
      `on clickMenu(path)\n tell ${of} to get name of first window\nend clickMenu\nclickMenu({"Format", "Font", "Bold"})`,
    );
    script(`perform action "AXRaise" of window 2 of ${of}`);
    script(`tell application id "${LIST}" to activate`);
    script(`tell application id "${EDITOR}" to quit`);
    expect(simulator.log()).toMatchObject([
      { action: 'menu', target: 'Format > Font > Bold' },
      { action: 'raise', target: 'Notes' },
      { action: 'launch', app: LIST },
      { action: 'terminate', app: EDITOR },
    ]);
    expect(simulator.state().lastSeen[EDITOR]).toMatchObject({ bold: true, windows: ['Notes', 'Untitled'] });
    simulator.configure({ accessibility: false });
    for (const text of ['clickMenu({"File", "Shred"})', 'get name of first process', 'beep'])
      expect(() => script(text)).toThrow();
  });

  test('screencapture writes a region', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'pp-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [program, ...args] = simulator.standIn('screencapture');
    await promisify(execFile)(program, [...args, '-R10,20,30,40', join(folder, 'a.png')]);
    expect(PNG.sync.read(readFileSync(join(folder, 'a.png')))).toMatchObject({ width: 30, height: 40 });
  });
});
