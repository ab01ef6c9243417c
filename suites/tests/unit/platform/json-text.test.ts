import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JSON_LIMITS, parseJson } from '../../../../src/platform/json-text.js';

test.each([
  ['text', '{"a":"é"}'],
  ['text with a byte order mark', '\ufeff{"a":"é"}'],
  ['bytes with a byte order mark and CRLF', Buffer.from('\ufeff{\r\n"a":"é"\r\n}\r\n\r\n')],
])('%s is read', (_name, content) => {
  expect(parseJson(content, 'f')).toEqual({ a: 'é' });
});

test.each([
  ['a missing comma', '{\r\n  "a": 1\r\n  "b": 2\r\n}', /comma expected at line 3, column 3/],
  ['a final comma', '[1,\n]', /line 2, column 1/],
  ['a comment', '// note\n{}', /comment.* line 1, column 1/],
  ['two documents', '{} {}', /line 1, column 4/],
  ['an empty file', '', /value expected at line 1, column 1/],
  ['UTF-16', Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
  ['Latin-1', Buffer.from('"é"', 'latin1'), /not UTF-8/],
  ['endless nesting', '['.repeat(200_000), /not valid JSON/],
])('%s is refused with its cause', (_name, content, cause) => {
  expect(() => parseJson(content, 'f.json')).toThrow(
    expect.objectContaining({ source: 'f.json', detail: expect.stringMatching(cause) }),
  );
});

test('an error does not quote the text, which may hold a secret', () => {
  expect(() => parseJson('{"pin": tiger}', 'f')).toThrow(/^(?!.*tiger).*column 9/);
});

test.each([
  ['at the root', '{"kind":"destructive",\r\n "kind":"read"}', 'the key "kind" twice, again at line 2, column 2'],
  ['with one value', '{"a":1,"a":1}', '"a"'],
  ['in an array', '[1,{"x":[{"a":1,"b":{"a":2},"a":3}]}]', '"a" twice, again at line 1, column 29'],
  ['under another spelling', '{"kind":1,"k\\u0069nd":2}', '"kind"'],
  ['after a string that ends in a backslash', '{"a":"\\\\","a":"\\""}', '"a"'],
  ['when it is empty', '{"":1,"":2}', '""'],
  ['when it is __proto__', '{"__proto__":1,"__proto__":2}', '"__proto__"'],
])('a key given twice is refused %s', (_name, text, detail) => {
  expect(() => parseJson(text, 'f')).toThrow(
    expect.objectContaining({ reason: 'repeated-key', detail: expect.stringContaining(detail) }),
  );
});

test('equal keys of different objects, and keys that differ in case or are values, are no repeats', () => {
  const value = { a: { a: 'a', A: ['a', 'a'] }, b: [{ a: '","a":' }, {}, { a: 1 }] };
  expect(parseJson(JSON.stringify(value), 'f')).toEqual(value);
});

test('any document is read at exactly its count of values, and refused at one less', () => {
  const count = (value) =>
    1 + (value && typeof value === 'object' ? Object.values(value).reduce((sum, item) => sum + count(item), 0) : 0);
  const holds = (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    expect(parseJson(text, 'f', { maxBytes: 1e6, maxValues: count(value) })).toEqual(JSON.parse(text));
    expect(() => parseJson(text, 'f', { maxBytes: 1e6, maxValues: count(value) - 1 })).toThrow(/values/);
  };
  fc.assert(fc.property(fc.jsonValue(), fc.nat(2), holds), { seed: 1, numRuns: 200 });
});

test.each([
  ['bytes', '"éé"', { maxBytes: 5 }, 'f is larger than 5 bytes'],
  ['members', '{"a":[1,2,3', { maxMembers: 2 }, 'f lists more than 2 members'],
  ['depth', '[{"a":[', { maxDepth: 2 }, 'f is nested deeper than 2'],
  ['the root', ' [{', { objectOnly: true }, 'f must hold a JSON object'],
])('the limit on %s is applied before parsing', (_name, text, limit, message) => {
  expect(() => parseJson(text, 'f', { ...JSON_LIMITS.settings, ...limit })).toThrow(message);
});
