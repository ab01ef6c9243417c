import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellBlocks } from '../../support/documented-commands.js';
import { scratchFolder } from '../../support/effects/subject.js';

import { portproof, prove, server } from './prove.js';

test('a tool that hangs, crashes, floods, prints or asks costs its own verdict and no more', () => {
  const { verdicts, cases } = prove(...server('unruly.mjs'), '--timeout', '3000');
  expect(verdicts).toMatchObject({ get_calm: 'pass', get_chatty: 'pass' });
  const reasons = {
    get_hang: /did not answer/,
    get_crash: /exit code 3/,
    get_flood: /flooded|did not answer/,
    get_consent: /asked/,
  };
  for (const [tool, reason] of Object.entries(reasons))
    expect(cases[tool]).toMatchObject({ status: 'unproven', reason: expect.stringMatching(reason) });
});

test('a server that saves a moment after it answers has no read blamed for it', () => {
  const { verdicts } = prove(...server('lagging.mjs'));
  expect(verdicts).toEqual({ list_items: 'pass', count_items: 'pass', add_item: 'pass', drop_item: 'destructiveHint' });
});

test.each([
  ['modern.mjs', { transport: 'stdio', protocol: '2026-07-28' }],
  ['modern.mjs http reject', { transport: 'http', protocol: '2026-07-28' }],
  ['modern.mjs http stateless', { transport: 'http', protocol: '2025-11-25' }],
])('%s is spoken to as %j', (command, spoken) => {
  const { report, verdicts } = prove(...server(command));
  expect(report.server).toMatchObject(spoken);
  expect(verdicts).toEqual({ get_honest: 'pass', get_lying: 'readOnlyHint', get_asking: 'unproven' });
});

test('a server that keeps its data at home is not green, and an example opens a lock', () => {
  const examples = join(
    scratchFolder({ 'examples.json': '\ufeff{"unlock": {"phrase": "open sesame"}}\r\n' }),
    'examples.json',
  );
  const start = ['--start', 'STATE=$HOME node suites/tests/support/mcp/liar.mjs'];
  const { verdicts, cases } = prove(...start, '--examples', examples, '--tool', 'unlock', '--tool', 'get_index');
  expect(verdicts).toEqual({ unlock: 'pass', get_index: 'unproven' });
  expect(cases.get_index.reason).toContain('$HOME/index.txt');
});

test("the manual's example fails, and its shards merge, compare and go into a baseline", () => {
  const file = join.bind(null, scratchFolder());
  const [, start, state] = /--start '(.*)' --state (\S+)/.exec(shellBlocks('docs/mcp-prove.md')[0]);
  const flags = ['--start', start, '--state', state];
  const whole = prove(
    ...flags,
    '--out',
    file('whole.json'),
    '--baseline',
    file('known.json'),
    '--update-baseline',
    '--accept-unsafe',
  );
  expect(whole.verdicts).toEqual({ list_todos: 'readOnlyHint', add_todo: 'pass', delete_todo: 'pass' });
  for (const part of [1, 2])
    expect(
      prove(...flags, '--shard', `${part}/2`, '--baseline', file('known.json'), '--out', file(`${part}.json`)).status,
    ).toBe(0);
  expect(portproof('merge', file('1.json')).status).not.toBe(0);
  const outputs = ['merged.json', 'report.html', 'report.md', 'report.xml'].map((name) => file(name));
  const merged = portproof(
    'merge',
    file('1.json'),
    file('2.json'),
    ...outputs.flatMap((path, at) => [['--out', '--html', '--markdown', '--junit'][at], path]),
  );
  expect(merged.status, merged.stderr).toBe(0);
  for (const path of outputs) expect(readFileSync(path, 'utf8')).toContain('list_todos');
  expect(portproof('compare', file('whole.json'), file('merged.json')).status).toBe(0);
});
