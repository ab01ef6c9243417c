import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readCorpus } from '../../../../src/harness/corpus/discover.js';
import { fixture, folderWith, labelledLine, note } from './samples.js';

async function read(...paths) {
  const cases = [];
  for await (const found of readCorpus(paths)) cases.push(found);
  return cases;
}
const outline = (cases) => cases.map(({ type, id }) => `${type} ${id}`);

describe('fixtures', () => {
  it('are found at any depth, in name order, and keep distinct ids', async () => {
    const root = folderWith({ ...fixture('b'), ...fixture('a/x'), 'README.md': '', '.git/HEAD': '' });
    expect(outline(await read(root, join(root, 'b')))).toEqual(['fixture a/x', 'fixture b', 'fixture b~2']);
  });

  it('hide no case that lies beside or below them', async () => {
    const root = folderWith({
      ...fixture('a'),
      ...fixture('a/b'),
      ...fixture('a/more/c'),
      'a/page_files/page.html': '',
      'a/images/x.png': '',
      'p.jsonl': labelledLine('p', []),
    });
    expect(outline(await read(root))).toEqual(['fixture a', 'fixture a/b', 'fixture a/more/c', 'labelled p']);
  });

  it('are read in any letter case, and refused where two files could be meant', async () => {
    const metadata = { case: 'portproof.case/1', tags: ['read'] };
    const root = folderWith({
      'a/PAGE.HTM': '<p>',
      'a/Expected.JSON': note(),
      'a/Case.json': metadata,
      ...fixture('b'),
      'b/page.htm': '',
      ...fixture('c'),
      'c/case.json.txt': metadata,
    });
    symlinkSync(root, join(root, 'loop'));
    expect(await read(root)).toMatchObject([
      { tags: ['read'], page: { html: '<p>' } },
      { reason: expect.stringContaining('page.htm and page.html') },
      { reason: expect.stringContaining('case.json.txt is not read') },
      { reason: expect.stringContaining('a link back') },
    ]);
  });

  it.each([
    ['its declared encoding', Buffer.from('<meta charset="windows-1251">\xc4\xe0', 'latin1')],
    ['UTF-16 with a byte order mark', Buffer.from('\ufeffДа', 'utf16le')],
    ['UTF-8 when it declares none', Buffer.from('Да')],
  ])('read a page as %s', async (_, bytes) => {
    const [found] = await read(
      folderWith({ 'page.html': bytes, 'expected.json': `\ufeff${JSON.stringify(note())}\r\n` }),
    );
    expect(found.page.html).toMatch(/Да$/);
  });

  it.each([
    ['expected.json', '{"panel":', /expected\.json.*line 1/],
    ['expected.json', { ...note(), ports: [] }, /expected\.json.*hardwire_ports_empty/],
    ['case.json', { case: 'portproof.case/1', tag: [] }, /case\.json.*"tag"/],
    ['case.json', { case: 'portproof.case/1', ports: { gone: {} } }, /case\.json.*gone/],
    ['case.json', { case: 'portproof.case/1', url: '/a' }, /case\.json.*whole address/],
  ])('report a bad %s with file and cause, and go on', async (file, content, reason) => {
    const cases = await read(folderWith({ ...fixture('a'), [`a/${file}`]: content, ...fixture('b') }));
    expect(outline(cases)).toEqual(['invalid a', 'fixture b']);
    expect(cases[0].reason).toMatch(reason);
  });

  it('report a folder that lacks a file, and an oversized page', async () => {
    const root = folderWith({ 'a/expected.json': note(), 'b/index.html': '', ...fixture('c') });
    truncateSync(join(root, 'c/page.html'), 8 * 1024 * 1024 + 1);
    const reasons = (await read(root)).map(({ reason }) => reason);
    expect(reasons).toEqual([/a.page\.html/, /b.expected\.json/, /8 MiB/].map((cause) => expect.stringMatching(cause)));
  });

  it('refuse a path that is missing, and report one that is empty', async () => {
    const root = folderWith({});
    await expect(read(join(root, 'gone'))).rejects.toMatchObject({ code: 'portproof_file_unreadable' });
    expect(await read(root)).toMatchObject([{ type: 'invalid' }]);
  });
});

describe('labelled pages', () => {
  const lines = `\ufeff${labelledLine('a', [])}\r\n\r\n{"id":\r\n{"id":"x"}\n${labelledLine('b', [])}`;

  it.each([
    ['p.jsonl', lines],
    ['p.JSONL.gz', gzipSync(lines)],
  ])('stream from %s past blank and bad lines', async (name, content) => {
    const cases = await read(join(folderWith({ [name]: content }), name));
    expect(outline(cases)).toEqual(['labelled a', `invalid ${name}:3`, `invalid ${name}:4`, 'labelled b']);
    expect(cases[0]).toMatchObject({
      site: 'a.com',
      page: { origin: 'https://www.a.com', url: 'https://www.a.com/a' },
    });
  });

  it('take labels in any letter case, but no unknown form type', async () => {
    const typed = ['Login ', 'log in'].map((type) => labelledLine('a', [{ type, fields: { pw: 'Password' } }]));
    const [loose, unknown] = await read(folderWith({ 'p.jsonl': typed.join('\n') }));
    expect(loose.forms).toMatchObject([{ type: 'login', fields: { pw: 'password' } }]);
    expect(unknown.reason).toMatch(/p\.jsonl:2: the form type "log in" is not one of/);
  });

  it('report an archive that is cut short', async () => {
    const root = folderWith({ 'p.jsonl.gz': gzipSync(`${labelledLine('a', [])}\n`).subarray(0, -6) });
    expect((await read(join(root, 'p.jsonl.gz'))).at(-1).reason).toMatch(/p\.jsonl\.gz.*unexpected end/);
  });

  it('load from the Formasaurus layout, always as UTF-8', async () => {
    const codes = (types) => ({ types: Object.entries(types).map(([short, full]) => ({ short, full })) });
    const url = 'http://shop.example.co.uk/';
    const root = folderWith({
      'formasaurus/data/config.json': { form_types: codes({ l: 'login' }), field_types: codes({ p1: 'password' }) },
      'formasaurus/data/index.json': {
        'html/1.html': { url, forms: ['X', 'l'], visible_html_fields: [{}, { é: 'p1' }] },
        'html/2.html': { url, forms: ['-'] },
        'html/3.html': { url, forms: ['l'] },
        'html/4.html': { url, forms: ['l'] },
      },
      'formasaurus/data/html/4.html': '',
      'docs/index.rst': '',
      ...fixture('own'),
      'formasaurus/data/html/1.html':
        '<meta charset=latin1><form></form><form method=POST><input name=é disabled><input type=file name=f></form>',
    });
    const cases = await read(root);
    expect(outline(cases)).toEqual(['labelled 1', 'invalid 3', 'invalid 4', 'fixture own']);
    expect(cases[0].site).toBe('example.co.uk');
    expect(cases[0].forms).toEqual([
      { index: 1, type: 'login', method: 'post', fields: { é: 'password' }, unusable: ['é', 'f'] },
    ]);
  });
});
