import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { loopbackSite } from './loopback.js';

const node = (args: string[], options = {}) => spawnSync(process.execPath, args, { encoding: 'utf8', ...options });
const BIN = 'dist/hardwire/bin/hardwire.js';

it('the walkthrough goes from a page to a verified trace', () => {
  const { status, stdout } = node(['examples/walkthrough.mjs']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/"password":"\[redacted\]".*verifies: true.*verifies: false.*weakening delete-account/s);
});

it('the consumer runs a handler only with its confirmation and preconditions', () => {
  expect(node(['examples/consumer.mjs']).stdout.trimEnd().split('\n')).toEqual([
    '  handler: searched for basil',
    'search, confirmed by none: succeeded',
    'delete_account, confirmed by owner: refused precondition',
    'sign_in, confirmed by none: refused needs_user',
    'sign_in, confirmed by user: succeeded',
    'delete_account, confirmed by user: refused needs_owner',
    '  handler: account deleted',
    'delete_account, confirmed by owner: succeeded',
  ]);
});

it('hardwire reads a pipe and sets its exit code', () => {
  expect(node([BIN, 'validate', '-'], { input: '[]' })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^hardwire_panel_invalid: /),
  });
});

it('--render says what to install when Chromium is absent', async () => {
  const { origin } = await loopbackSite({});
  const run = node([BIN, 'infer', origin, '--render', '--allow-private'], { env: { PATH: '' } });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('set CHROMIUM') });
});
