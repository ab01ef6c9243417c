import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { ProcessAdapter } from '../../../../src/harness/adapter/adapter.js';
import { resolveImplementation } from '../../../../src/harness/adapter/implementation.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function start(choice = { impl: `node '${import.meta.dirname}/misbehaving.mjs'` }) {
  const adapter = new ProcessAdapter(resolveImplementation(choice));
  onTestFinished(() => adapter.close());
  return adapter;
}

/** Has the adapter start a child. Resolves to a function that counts how many of the two still run. */
async function withChild(adapter) {
  let running = 0;
  const server = createServer((socket) => {
    running++;
    socket
      .on('error', () => {})
      .on('close', () => running--)
      .resume();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  await adapter.call('startChild', { port: server.address().port });
  await expect.poll(() => running, { timeout: 20_000 }).toBe(2);
  return () => running;
}

/** Lets a request time out without waiting, and without a timeout so short that a slow start would hit it. */
async function timedOut(adapter, op) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  try {
    const reply = adapter.call(op, {});
    for (let turn = 0; turn < 200; turn++) await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(30_000);
    return await reply;
  } finally {
    vi.useRealTimers();
  }
}

test('one process answers every request in order, each a line that the schema admits', async () => {
  const adapter = start();
  const replies = await Promise.all(['a', '\u2028\n'].map((text) => adapter.call('echo', { text })));
  const [first, second] = replies.map(({ result }) => result);
  expect([first.input, second.input, second.pid]).toEqual([{ text: 'a' }, { text: '\u2028\n' }, first.pid]);
  expect(second.line).toBe('{"id":2,"op":"echo","input":{"text":"\\u2028\\n"}}');
  expect(schemaViolation('adapter-message', { ...JSON.parse(second.line), op: 'normalize' })).toBeUndefined();
});

test('a reply may come byte by byte, with CRLF and blank lines, or after much on stderr', async () => {
  const adapter = start();
  expect(await adapter.call('trickle', {})).toEqual({ status: 'result', result: { text: 'é🚢' } });
  expect(await adapter.call('print', { text: '\r\n{"id":ID,"unsupported":true}\r\n' })).toEqual({
    status: 'unsupported',
  });
  expect(await adapter.call('chatter', {})).toEqual({ status: 'result', result: {} });
});

test.each([
  ['exits', 'exit', {}, /status 3; stderr: last words/],
  ['is killed', 'signal', {}, /exited with/],
  ['prints noise', 'print', { text: 'Listening...\n{"id":ID,"result":{}}\n' }, /not a reply.*Listening/],
  ['prints noise with its reply', 'print', { text: '{"id":ID,"result":{}}\nDone\n' }, /not a reply.*Done/],
  ['answers twice', 'print', { text: '{"id":ID,"result":{}}\n{"id":ID,"unsupported":true}\n' }, /not a reply/],
  ['answers another request', 'print', { text: '{"id":999,"result":{}}\n' }, /not a reply/],
  ['floods one line', 'floodOneLine', {}, /a line of more than/],
  ['floods with lines', 'floodLines', {}, /not a reply/],
])('an adapter that %s crashes on that request alone', async (_name, op, input, detail) => {
  const adapter = start();
  expect(await adapter.call(op, input)).toEqual({ status: 'crash', detail: expect.stringMatching(detail) });
  expect((await adapter.call('echo', {})).status).toBe('result');
});

test.each(['hang', 'floodBlankLines'])('%s times out, and the adapter and its children are ended', async (op) => {
  const adapter = start();
  const running = await withChild(adapter);
  expect((await timedOut(adapter, op)).status).toBe('timeout');
  await expect.poll(running, { timeout: 20_000 }).toBe(0);
  expect((await adapter.call('echo', {})).status).toBe('result');
});

test.each([
  ['exits', async (adapter) => expect((await adapter.call('exit', {})).status).toBe('crash')],
  ['is closed', (adapter) => adapter.close()],
])('a child that holds the pipes is ended when its adapter %s', async (_name, end) => {
  const adapter = start();
  const running = await withChild(adapter);
  await end(adapter);
  await expect.poll(running, { timeout: 20_000 }).toBe(0);
});

test('closing answers the calls that wait, and starts nothing for them', async () => {
  const adapter = start();
  const replies = [adapter.call('hang', {}), adapter.call('echo', {})];
  await new Promise(setImmediate);
  adapter.close();
  expect(await Promise.all(replies)).toEqual(Array(2).fill({ status: 'crash', detail: 'the adapter was closed' }));
});

test('an input that is not JSON spoils no later call', async () => {
  const adapter = start();
  await expect(adapter.call('echo', { n: 1n })).rejects.toThrow(TypeError);
  expect((await adapter.call('echo', {})).status).toBe('result');
});

test('a command that does not exist is a crash that says so', async () => {
  const reply = await start({ impl: join(scratch, 'absent') }).call('echo', {});
  expect(reply).toEqual({ status: 'crash', detail: expect.stringMatching(/status 127.*absent/) });
});

describe('a module', () => {
  function moduleOf(name, source) {
    writeFileSync(join(scratch, name), source);
    return start({ module: join(scratch, name) });
  }

  test('may print, be asynchronous, lack exports and throw without a code', async () => {
    const adapter = moduleOf(
      'partial #1.mjs',
      `console.log('loading');
       export async function canonicalJson(value) { console.log(value); if (value) return 'ok'; throw new RangeError('no'); }`,
    );
    expect(await adapter.call('canonical', { json: '1' })).toEqual({ status: 'result', result: { canonical: 'ok' } });
    expect((await adapter.call('canonical', { json: '0' })).error).toEqual({
      code: 'uncoded_exception',
      path: '',
      message: 'no',
    });
    for (const op of ['normalize', 'constructor'])
      expect(await adapter.call(op, {})).toEqual({ status: 'unsupported' });
  });

  test('that gives no candidates keeps the code of its refusal to draft', async () => {
    const adapter = moduleOf(
      'bare.mjs',
      `export const inferFromHtml = () => ({});
       export function toPanelDraft() { throw { code: 'hardwire_infer_failed' }; }`,
    );
    expect((await adapter.call('infer', {})).result).toMatchObject({
      panel: null,
      draftError: { code: 'hardwire_infer_failed' },
    });
  });

  test('that does not load is a crash that gives the cause', async () => {
    const reply = await moduleOf('broken.mjs', 'throw new Error("cannot load");').call('canonical', { json: '1' });
    expect(reply).toEqual({ status: 'crash', detail: expect.stringContaining('cannot load') });
  });
});
