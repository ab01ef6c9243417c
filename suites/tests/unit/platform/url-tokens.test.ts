import { expect, test } from 'vitest';
import { splitTokens } from '../../../../src/platform/url-tokens.js';

const HEX = '7c1e9a40b5d3f2861ae07d94c3b8f615';
const UUID = '3f2b8c1e-9a40-4d3f-861a-e07d94c3b8f6';

test.each([
  [`/a?do=enter&sid=${HEX}`, '/a?do=enter'],
  [`/a?s=${HEX}&do=login`, '/a?do=login'],
  [`/a?action=post;b7e1=${HEX};board=2`, '/a?action=post;board=2'],
  [`https://a.example/up;jsessionid=${HEX}.node1?x=1`, 'https://a.example/up?x=1'],
  ['/a?_csrf=abc', '/a'],
  ['/a?PHPSESSID=kqzxvbnmwrtplkjhaaaaaaaaaa', '/a'],
  ['/a?CFID=1204&CFTOKEN=90817263', '/a'],
  ['/a?z=Zm9v%2BYmFyQ2hr3TqW8xLp0Ae%3D', '/a'],
  ['/a?z=L9ezx-PcQnQtLA1_zKnkFfGY5T', '/a'],
  ['/a?z=a8mqino26njunhed445avhe0f3', '/a'],
  ['/a?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk', '/a'],
  [`/a?visit=${UUID}`, '/a'],
  [`/a?task=delete&${HEX}=1`, '/a?task=delete'],
  [`/in?next=%2Fhome%3Fsid%3D${HEX}&lang=en`, '/in?lang=en'],
  ['/(S(lit3py55t21z5v55vlm25s55))/pay.aspx', '/pay.aspx'],
  ['/cart/add/form_key/H6bcIUI8zWXikiEV/', '/cart/add/form_key/{form_key}/'],
  [`/password/reset/${HEX}`, '/password/reset/{token}'],
])('%s is shown as %s, and can be put together again', (address, shown) => {
  const { url, parts, tokens } = splitTokens(address);
  expect(url).toBe(shown);
  const whole = parts.map((part) => (typeof part === 'string' ? part : encodeURIComponent(tokens.get(part.hidden))));
  expect(whole.join('')).toBe(address);
});

test.each([
  '/story?sid=3&key=colour&session=spring',
  `/notes/${UUID}/delete`,
  `/files/${HEX}/delete`,
  `/repo/commit/${HEX}`,
  `/a?id=${HEX}&noteId=${UUID}`,
  '/item/534e01528e16d53c3a000322',
  '/Top-10-Tips-For-2015-In-NY?controller=TaskModificationController&action=getUserByIdAndName',
  '/shop/prod201500014845/?from=2024-01-01T10:00:00Z&n=12345678901234567890&',
  '/in?next=%2Fhome%3Fpage%3D2',
  '/a?',
])('%s holds no token', (address) => {
  expect(splitTokens(address)).toEqual({ url: address, parts: [address], tokens: new Map() });
});
