import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../corpus/samples.js';
import { panel, port, takes, text } from '../score/panels.js';
import { hardwire } from './run-cli.js';

async function drift(ports: object[], page: string, ...flags: string[]) {
  const file = join(folderWith({ 'panel.json': panel(ports) }), 'panel.json');
  const run = await hardwire(['diff', file, '--html', '-', '--json', ...flags], { stdin: page });
  return { ...run, found: run.json().changes.map(({ code, port }) => `${code} ${port}`) };
}

it('tells the buttons of one form apart by their labels, and so sees swapped kinds', async () => {
  const page = `<form method=post action=/db><fieldset><legend>Search data in tables</legend><input type=search name=q>
    <input type=submit name=search value=Search></fieldset><input type=submit name=optimize value=Optimize></form>`;
  const ports = (search: string, optimize: string): object[] => [
    { ...port('search-tables', search, '/db', takes({ q: text })), summary: 'Search data in all tables.' },
    { ...port('optimize-tables', optimize, '/db', takes({ q: text })), summary: 'Rebuild the selected ones.' },
  ];
  expect((await drift(ports('read', 'write'), page)).found).toEqual([]);
  expect((await drift(ports('write', 'read'), page)).found).toContain('kind-understated optimize-tables');
});

it.each([
  ['-webkit-text-security:disc', []],
  ['width: 8em; -WEBKIT-text-security : square !important;', []],
  ['width: 8em', ['secret-unmasked sign-in']],
  ['text-security: disc', ['secret-unmasked sign-in']],
  ['-webkit-text-security: none', ['secret-unmasked sign-in']],
  ['-webkit-text-security: disc; -webkit-text-security: none', ['secret-unmasked sign-in']],
  ['/* ; -webkit-text-security: disc; */', ['secret-unmasked sign-in']],
])('a password in a text box styled "%s" gives %j', async (style, expected) => {
  const signIn = port('sign-in', 'write', '/in', takes({ passwd: { ...text, writeOnly: true } }));
  const page = `<form method=post action=/in><input name=passwd style="${style}"><button>Log in</button></form>`;
  expect((await drift([signIn], page)).found).toEqual(expected);
});

it('asks for --url only when the address of the page could explain a failure', async () => {
  const ports = [port('search', 'read', '/shop/find', takes({ q: text }))];
  const page = (action: string): string => `<form action="${action}"><input name=q><button>Search</button></form>`;
  expect(await drift(ports, page('find'))).toMatchObject({ status: 1, stderr: expect.stringContaining('--url') });
  expect(await drift(ports, page('find'), '--url', '/shop/')).toMatchObject({ status: 0, stderr: '' });
  expect(await drift(ports, page('/find'))).toMatchObject({ status: 1, stderr: '' });
});
