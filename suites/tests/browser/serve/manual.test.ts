// Runs the manual's way from the example app to tools, and then uses those tools as an MCP client does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../../../src/platform/free-port.js';
import { killGroup, ownGroup } from '../../../../src/platform/process-group.js';
import { shellBlocks } from '../../support/documented-commands.js';

const blockOf = (page) => shellBlocks(page).find((block) => block.includes('hardwire serve')) ?? '';
const wordsOf = (block) =>
  block
    .replace(/\s#.*|npx |\\$/gm, '')
    .split(/\s+/)
    .filter(Boolean);

it('gives the same commands in the README', () => {
  expect(wordsOf(blockOf('README.md'))).toEqual(wordsOf(blockOf('docs/serve.md')));
});

it('takes the example app to tools that list, add and delete notes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pp-'));
  mkdirSync(join(folder, 'bin'));
  symlinkSync(resolve('dist/harness/bin/portproof.js'), join(folder, 'bin/portproof'));
  symlinkSync(resolve('dist/hardwire/bin/hardwire.js'), join(folder, 'bin/hardwire'));
  symlinkSync(resolve('examples'), join(folder, 'examples'));
  const PORT = String(await freePort());
  const env = { ...process.env, PORT, TMPDIR: folder, PATH: `${folder}/bin:${process.env.PATH}` };
  // The app stays up once the script has ended. The last command alone prints to the pipe.
  const script = `set -e; exec 3>&1 1>&2\n${blockOf('docs/serve.md').trim().replace('8080', PORT).replace(/&$/m, '3>&- &')} >&3`;
  const shell = ownGroup(spawn('bash', ['-c', script], { cwd: folder, env, detached: true }));
  onTestFinished(() => {
    killGroup(shell);
    rmSync(folder, { recursive: true, force: true });
  });
  let log = '';
  shell.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const [printed, [status]] = await Promise.all([text(shell.stdout), once(shell, 'exit')]);
  expect(status, log).toBe(0);
  await expect.poll(() => log, { timeout: 60_000 }).toContain('Notes is at');

  const [entry] = Object.values(JSON.parse(printed).mcpServers);
  expect(printed).not.toContain('lovelace');
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { elicitation: { form: {} } } });
  const asked = [];
  client.setRequestHandler('elicitation/create', ({ params }) => {
    asked.push(/^Allow (\w+)/.exec(params.message)[1]);
    return { action: 'accept', content: {} };
  });
  await client.connect(new StdioClientTransport({ ...entry, env: { PASSWORD: 'lovelace' } }));
  onTestFinished(() => client.close());
  const call = async (name, args = {}) => {
    const { isError, content } = await client.callTool({ name, arguments: args });
    expect(isError, content[0].text).toBe(false);
    return content[0].text;
  };

  await call('add_note', { title: 'Seeds' });
  expect(await call('view_home')).toMatch(/Seeds.*delete_note \{"id":"4"\}/s);
  const left = await call('delete_note', { id: '3' });
  expect([/Garden/.test(left), /Seeds/.test(left)]).toEqual([false, true]);
  expect(await call('view_trash')).toContain('Garden');
  await call('empty_trash');
  expect(asked).toEqual(['add_note', 'delete_note', 'empty_trash']);
});
