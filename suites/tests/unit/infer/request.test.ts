import { describe, expect, test } from 'vitest';
import { buildRequest } from '../../../../src/hardwire/infer/index.js';
import { button, candidates, get, hidden, ORIGIN, only, post, saving } from './pages.js';

describe('addresses', () => {
  const page = `${ORIGIN}/shop/list?page=2`;
  test.each([
    [post('<input name=a>', 'save?x=1&amp;y=2#top'), `${ORIGIN}/shop/save?x=1&y=2`, '/shop/save?x=1&y=2'],
    [get('<input name=a>', 'find?x=1'), `${ORIGIN}/shop/find`, '/shop/find'],
    [`<base href=/v2/>${post('<input name=a>', 'save')}`, `${ORIGIN}/v2/save`, '/v2/save'],
    [`<base href=/v2/>${post('<input name=a>', '')}`, page, '/shop/list?page=2'],
    [post('<input name=a>', '//pay.example/go'), 'https://pay.example/go', 'https://pay.example/go'],
    [post('<input name=a>', 'http://other.example/go'), 'http://other.example/go', undefined],
    [post('<input name=a>', 'https://u:p@site.example/go'), 'https://u:p@site.example/go', undefined],
  ])('%s', (html, url, endpoint) => {
    const found = only(html, page);
    expect([found.request.url, found.endpoint]).toEqual([url, endpoint]);
  });

  test('a dialog form sends nothing, unless a button says otherwise', () => {
    const html = `<form method=dialog action=/x>${button('OK')}${button('Save', 'formmethod=post')}</form>`;
    expect(only(html).request).toMatchObject({ method: 'POST', submitter: { label: 'Save' } });
  });

  test('a form with an unusable address costs the page no other port', () => {
    expect(candidates(post(button('Save'), 'https://[') + post(button('Delete')))).toMatchObject([
      { kind: 'destructive' },
    ]);
  });
});

describe('buildRequest', () => {
  test('sends entries in page order, with the defaults of what is left out', () => {
    const inner = `<input name=a value=1>${hidden('t', 'x')}<button name=go value=yes>Save</button>
      <select name=s><option>p<option selected>q</select><input type=checkbox name=c checked><textarea name=m></textarea>`;
    expect(buildRequest(only(post(inner)), { m: 'x\ny é' }, { t: 'live' })).toMatchObject({
      method: 'POST',
      url: `${ORIGIN}/x`,
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: 'a=1&t=live&go=yes&s=q&c=on&m=x%0D%0Ay+%C3%A9',
    });
  });

  test("puts a GET form's entries in the query", () => {
    const request = buildRequest(only(get('<input name=q>', '/s?old=1')), { q: 'a&b=c' });
    expect([request.url, request.body]).toEqual([`${ORIGIN}/s?q=a%26b%3Dc`, undefined]);
  });

  test('makes a multipart body that a server can read', async () => {
    const found = only('<form method=post enctype=multipart/form-data><input name=a><input type=file name=f></form>');
    const request = buildRequest(found, { a: '--\r\n"' });
    const sent = await new Request(request.url, request).formData();
    expect([sent.get('a'), sent.has('f')]).toEqual(['--\r\n"', true]);
  });

  test("sends in the page's encoding, and what that lacks as a reference", () => {
    const found = only(`<meta charset=latin1>${post(`<input name=a>${hidden('_charset_', '')}`)}`);
    expect(buildRequest(found, { a: 'ü予' }).body).toBe('a=%FC%26%2320104%3B&_charset_=windows-1252');
  });

  test('refuses an encoding that it cannot write', () => {
    const found = only(`<meta charset=iso-2022-jp>${post('<input name=a>')}`);
    expect(() => buildRequest(found, { a: '予' })).toThrow('hardwire_params_invalid at request.charset');
  });

  test('refuses a missing hidden value and an argument that does not fit', () => {
    const found = saving(`${hidden('t', 'x')}<input type=number name=n>`);
    expect(() => buildRequest(found)).toThrow('hardwire_params_invalid at hidden.t');
    expect(() => buildRequest(found, { n: '1' }, { t: 'x' })).toThrow('hardwire_params_invalid at .n');
  });
});

describe('JSON-LD SearchAction', () => {
  const declared = (target: unknown) =>
    `<script type="application/ld+json">${JSON.stringify({ '@graph': [{ potentialAction: { '@type': 'SearchAction', target } }] })}</script>`;

  test.each([
    ['/find?lang=en&k={search_term_string}', `${ORIGIN}/find?lang=en&k=a+b`],
    [{ urlTemplate: '/find/{term}' }, `${ORIGIN}/find/a%20b`],
  ])('%j', (target, url) => {
    const found = only(declared(target));
    expect(found).toMatchObject({ id: 'search', kind: 'read', parameters: { required: ['query'] } });
    expect(buildRequest(found, { query: 'a b' }).url).toBe(url);
  });

  test('adds nothing to a form that sends the same search', () => {
    expect(candidates(declared('/find?q={q}') + get('<input name=q>', '/find'))).toHaveLength(1);
  });
});
