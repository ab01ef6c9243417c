import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { COOKIES, SESSION, startGarden } from '../../support/garden.js';
import { hardwire } from '../../unit/toolkit/run-cli.js';

const app = await startGarden(300);
const folder = mkdtempSync(join(tmpdir(), 'serve-'));
const [panel, bindings, cookies, page] = ['panel.json', 'bindings.json', 'cookies.txt', 'page.html'].map((name) =>
  join(folder, name),
);
const served = ['serve', panel, '--bindings', bindings, '--origin', app.origin, '--cookies', cookies];
const network = {
  resolve: async () => ['127.0.0.1'],
  connect: async (_, port) => (await import('node:net')).connect(port, '127.0.0.1'),
};

/** Starts the server as the printed configuration says. */
async function connect(flags, options, onQuestion) {
  const { mcpServers } = (await hardwire([...served, ...flags, '--print-config'])).json();
  const client = new Client(
    { name: 'test', version: '1' },
    { ...options, capabilities: onQuestion ? { elicitation: { form: {} } } : {} },
  );
  if (onQuestion) client.setRequestHandler('elicitation/create', onQuestion);
  await client.connect(new StdioClientTransport(Object.values(mcpServers)[0]));
  return { client, call: (name, args) => client.callTool({ name, arguments: args }) };
}

beforeAll(async () => {
  writeFileSync(cookies, COOKIES);
  const flags = ['--cookies', cookies, '--allow-private', '--write-bindings', bindings, '--write-panel', panel];
  const { status, stderr } = await hardwire(['infer', `${app.origin}/plots`, '/plots/7', '/account', ...flags], {
    network,
  });
  expect(status, stderr).toBe(0);
});
beforeEach(() => app.reset());
afterAll(() => {
  app.close();
  rmSync(folder, { recursive: true });
});

describe('hardwire infer --write-bindings', () => {
  it('makes one draft of several pages, with one port for 300 rows and read ports for the pages', () => {
    const { ports } = JSON.parse(readFileSync(panel, 'utf8'));
    expect(
      ports.map(({ kind, endpoint, parameters }) => `${kind} ${endpoint} ${parameters.required}`.trim()).sort(),
    ).toEqual([
      'destructive /bulk ids',
      'destructive /plots/{id}/delete id',
      'read /account',
      'read /plots',
      'read /plots/{id} id',
      'write /account',
      'write /bulk ids',
      'write /logout',
      'write /plots',
      'write /plots/{id} id',
    ]);
    expect(readFileSync(panel, 'utf8') + readFileSync(bindings, 'utf8')).not.toMatch(
      new RegExp(`[\\da-f]{24}|${SESSION}`),
    );
  });

  it('gives a panel in which diff --html finds no drift', async () => {
    writeFileSync(page, await (await fetch(`${app.origin}/plots`, { headers: { cookie: `sid=${SESSION}` } })).text());
    const { ports } = JSON.parse(readFileSync(bindings, 'utf8'));
    const here = Object.keys(ports).filter((id) => ports[id].page === '/plots');
    const { stdout, status } = await hardwire([
      'diff',
      panel,
      '--html',
      page,
      '--url',
      '/plots',
      '--ports',
      here.join(),
    ]);
    expect(status, stdout).toBe(0);
  });
});

describe('hardwire serve', () => {
  it.each([
    ['2025', {}],
    ['2026', { versionNegotiation: { mode: 'auto' } }],
  ])('asks the user through a client of %s, and never for the owner', async (_, options) => {
    const questions = [];
    const actions = ['accept', 'decline'];
    const { client, call } = await connect([], options, ({ params }) => {
      questions.push(params.message);
      return { action: actions.shift(), content: {} };
    });
    const replies = [
      await call('add_plot', { name: 'Pond' }),
      await call('add_plot', { name: 'Bog' }),
      await call('delete_plot', { id: '1' }),
    ];
    await client.close();
    expect(replies.map(({ isError }) => isError)).toEqual([false, true, true]);
    expect(questions).toEqual([expect.stringContaining('name: "Pond"'), expect.stringContaining('name: "Bog"')]);
    expect(app.posts().map(({ body }) => body.get('name'))).toEqual(['Pond']);
  });

  it('asks the --approve command, and appends traces that verify', async () => {
    const traces = join(folder, 'calls.jsonl');
    const { client, call } = await connect(['--approve', `grep '"id":"2"'`, '--trace', traces]);
    const replies = [
      await call('delete_plot', { id: '1' }),
      await call('delete_plot', { id: '2' }),
      await call('delete_plot', {}),
    ];
    await client.close();
    expect(replies.map(({ isError }) => isError)).toEqual([true, false, true]);
    expect(app.posts().map(({ url }) => url)).toEqual(['/plots/2/delete']);
    const lines = readFileSync(traces, 'utf8').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).outcome.status)).toEqual(['refused', 'succeeded', 'refused']);
    expect((await hardwire(['verify', traces, '--panel', panel])).status).toBe(0);
    writeFileSync(traces, lines.join('\n').replace('"succeeded"', '"failed"'));
    expect(await hardwire(['verify', traces])).toMatchObject({ status: 1, stdout: expect.stringContaining('line 2') });
  });

  it('sends nothing where there is no way to ask', async () => {
    const { client, call } = await connect(['--user-is-owner']);
    const { content } = await call('delete_plot', { id: '1' });
    await client.close();
    expect(content[0].text).toContain('--approve');
    expect(app.log).toEqual([]);
  });

  it('refuses a private origin that only the panel names', async () => {
    const { status, stdout, stderr } = await hardwire(['serve', panel, '--bindings', bindings]);
    expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining('--origin')]);
  });
});
