import { expect, test } from 'vitest';
import { parseJson } from '../../../../src/hardwire/format/json-text.js';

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
    expect.objectContaining({ code: 'hardwire_json_invalid', path: 'f.json', detail: expect.stringMatching(cause) }),
  );
});

test('an error does not quote the text, which may hold a secret', () => {
  expect(() => parseJson('{"pin": tiger}', 'f')).toThrow(/^(?!.*tiger).*column 9/);
});
