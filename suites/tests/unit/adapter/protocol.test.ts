import { expect, test } from 'vitest';
import { resolveImplementation } from '../../../../src/harness/adapter/implementation.js';
import { parseReply } from '../../../../src/harness/adapter/protocol.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';

test.each([
  ['{"id":1,"result":{}}', 'result'],
  ['{"id":1,"result":{},"log":"x"}', 'result'],
  ['{"id":1,"error":{"code":"c"}}', 'error'],
  ['{"id":1,"error":{"code":"c","path":"p","message":"m"}}', 'error'],
  ['{"id":1,"unsupported":true}', 'unsupported'],
  ['{"id":1}', undefined],
  ['{"id":"1","result":{}}', undefined],
  ['{"id":1,"result":[]}', undefined],
  ['{"id":1,"result":{},"error":{"code":"c"}}', undefined],
  ['{"id":1,"error":"c"}', undefined],
  ['{"id":1,"error":{"code":"c","path":0}}', undefined],
  ['{"id":1,"unsupported":false}', undefined],
  ['null', undefined],
])('%s is read as %s, and the published schema agrees', (line, status) => {
  expect(parseReply(line, 1)?.status).toBe(status);
  expect(schemaViolation('adapter-message', JSON.parse(line)) === undefined).toBe(status !== undefined);
});

test.each([
  [{ impl: 'a', module: 'b' }, /not both/],
  [{ impl: ' ' }, /needs a command/],
  [{ module: 'absent.mjs' }, /no module at/],
  [{ module: '' }, /no module at/],
  [{ module: 'src' }, /no module at/],
])('%j names no implementation, and never falls back to the reference', (choice, message) => {
  expect(() => resolveImplementation(choice)).toThrow(message);
});
