import { join } from 'node:path';
import { expect, it } from 'vitest';
import { inferFromHtml, toPanelDraft } from '../../../../src/hardwire/infer/index.js';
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

const secret = { ...text, writeOnly: true };
const signIn = port('sign-in', 'write', '/in', takes({ user: text, pw: secret }));
const login = (form = 'method=post action=/in', before = '', after = ''): string =>
  `<form ${form}>${before}<input name=user><input type=password name=pw><button>Sign in</button>${after}</form>`;
const { origin } = panel([signIn]);
const failures = async (ports: object[], page: string): Promise<string[]> =>
  (await drift(ports, page)).json().changes.flatMap(({ severity, code }) => (severity === 'safe' ? [] : code));

it.each([
  ['the scheme', login(`method=post action=${origin.replace('https', 'http')}/in`), 'endpoint-host-changed'],
  ['the base', `<base href=https://b.example/>${login()}`, 'endpoint-host-changed'],
  ['the method', login('action=/in'), 'secret-in-address'],
  [
    'a hidden first button',
    login(undefined, '<button formaction=//b.example/ hidden></button>'),
    'default-button-changed',
  ],
  ['a first Cancel', login(undefined, '<button formaction=//b.example/>Cancel</button>'), 'default-button-changed'],
  ["a first button's method", login(undefined, '<button formmethod=get></button>'), 'secret-in-address'],
  ['a first button that deletes', login(undefined, '<button name=x>Delete</button>'), 'default-button-changed'],
  ['a later button', login(undefined, '', '<button formaction=//b.example/>Help</button>'), 'request-diverted'],
  ['a second form', login() + login('method=post action=//b.example/in'), 'request-diverted'],
])('sees a sign-in led astray by %s', async (_, page, code) => {
  expect(await failures([signIn], page)).toContain(code);
});

it('sees a password go to a host that no panel could name, and a read reach a guarded endpoint', async () => {
  const anywhere = { ...signIn, endpoint: undefined };
  expect(await failures([anywhere], login('method=post action=http://b.example/'))).toEqual(['endpoint-host-changed']);
  const ports = [
    { ...port('find', 'read', '/', takes({ q: text })), endpoint: undefined },
    port('tidy', 'destructive', '/t'),
  ];
  const page =
    '<form action=/t><input name=q><button>Find</button></form><form method=post action=/t><button>Delete</button></form>';
  expect(await failures(ports, page)).toEqual(['safeguard-bypassed']);
});

it('takes no fresh token for drift, and prints none', async () => {
  const [old, fresh] = ['7c1e9a40b5d3f2861ae07d94c3b8f615', '0b5d3f2861ae07d94c3b8f6157c1e9a4'];
  const stored = { ...signIn, endpoint: `/in?do=1&sid=${old}` };
  expect(
    (await drift([stored], login(`method=post action="/in;jsessionid=${fresh}?sid=${fresh}&do=1"`))).found,
  ).toEqual([]);
  const moved = await drift([stored], login(`method=post action="/out?sid=${fresh}"`));
  expect(moved.found).toEqual(['endpoint-changed sign-in']);
  expect(moved.stdout).not.toMatch(/7c1e9a4/);
});

const ROWS = {
  'a number in the path': (ids) =>
    ids.map((id) => `<form method=post action=/notes/${id}/delete><button>Delete</button></form>`),
  'a name in the path': (ids) =>
    ids.map((id) => `<form method=post action=/users/${'abcdef'[id]}x/remove><button>Remove</button></form>`),
  'the query': (ids) => ids.map((id) => `<a href="/n.php?do=delete&id=${id}&csrf=a${ids.length}">Delete</a>`),
  "a button's value": (ids) => [
    '<form method=post action=/c>',
    ...ids.map((id) => `<input name="qty[${id}]" required><button name=drop value=${id}>Delete</button>`),
  ],
  'a tick': (ids) => [
    '<form method=post action=/c>',
    ...ids.map((id) => `<input type=checkbox name=pick value=${id}>`),
    '<button>Delete</button>',
  ],
};

it.each(Object.entries(ROWS))('takes no row that comes or goes for drift, with the record in %s', async (_, rows) => {
  const { ports } = toPanelDraft(inferFromHtml(rows([1, 2, 3]).join(''), { origin }));
  for (const ids of [[2, 3], [3], [2, 4, 5, 3]]) expect(await failures(ports, rows(ids).join(''))).toEqual([]);
  expect(await failures(ports, '<p>')).toContain('port-removed');
});

it('accepts a template for rows, and still sees one row go elsewhere or a button go', async () => {
  const rows = ROWS['a number in the path']([1, 2]).join('');
  const template = port('delete-note', 'destructive', '/notes/{id}/delete', takes({ id: text }));
  expect((await drift([template], rows)).found).toEqual([]);
  expect(await failures([template], rows.replace('/notes/2', '//b.example/notes/2'))).toEqual(['request-diverted']);
  const form = (labels) =>
    `<form method=post action=/p/1>${labels.map((label) => `<button name=${label}>${label}</button>`).join('')}</form>`;
  const { ports } = toPanelDraft(inferFromHtml(form(['Save', 'Publish']), { origin }));
  expect(await failures(ports, form(['Save']))).toEqual(['port-removed']);
});
