import { expect, test } from 'vitest';
import { canonicalJson, HardwireError } from '../../../../src/hardwire/format/index.js';

const refusal = (code) => expect.objectContaining({ name: 'HardwireError', code: `hardwire_document_${code}` });

test.each([
  ['undefined', undefined],
  ['an undefined member', { a: undefined }],
  ['a big integer', [1n]],
  ['a function', { toJSON: () => 1 }],
  ['a symbol', [Symbol('s')]],
  ['a symbol key', { [Symbol('s')]: 1 }],
  ['a hole', Array(1)],
  ['a hole that a prototype fills', Object.setPrototypeOf(Array(1), [0])],
  ['a date', new Date(0)],
  ['a map', new Map()],
  ['a boxed string', Object('a')],
])('%s is refused with a code', (_name, value) => {
  expect(() => canonicalJson(value)).toThrow(refusal('invalid'));
});

test.each([
  [{}, 'a'],
  [[], 0],
])('an accessor in %j is refused without being run', (container, key) => {
  const value = Object.defineProperty(container, key, { enumerable: true, get: () => expect.unreachable() });
  expect(() => canonicalJson(value)).toThrow(refusal('invalid'));
});

test('a cycle is refused, and a shared value or a bare object is not', () => {
  const cycle = [];
  cycle.push(cycle);
  expect(() => canonicalJson(cycle)).toThrow(HardwireError);
  const shared = Object.assign(Object.create(null), { a: 1 });
  expect(canonicalJson([shared, shared])).toBe('[{"a":1},{"a":1}]');
});

test('NaN is refused', () => {
  expect(() => canonicalJson([Number.NaN])).toThrow(refusal('number_invalid'));
});

test.each([
  ['maxDepth', [[0]], 2, 'too_deep'],
  ['maxValues', { a: [0] }, 3, 'too_large'],
  ['maxBytes', { é: '語' }, 12, 'too_large'],
])('%s is inclusive', (limit, value, size, code) => {
  expect(canonicalJson(value, { [limit]: size })).toBe(JSON.stringify(value));
  expect(() => canonicalJson(value, { [limit]: size - 1 })).toThrow(refusal(code));
});

test('a limit given as undefined keeps its default', () => {
  const deep = JSON.parse(`${'['.repeat(66)}${']'.repeat(66)}`);
  expect(() => canonicalJson(deep, { maxDepth: undefined })).toThrow(refusal('too_deep'));
});

test('a string that would outgrow the engine when escaped is refused with a code', () => {
  const text = '\0'.repeat(100_000_000);
  expect(() => canonicalJson(text)).toThrow(refusal('too_large'));
});
