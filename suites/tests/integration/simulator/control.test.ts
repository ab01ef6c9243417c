import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CALCULATOR, LIST, useAgent } from './agent.js';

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
