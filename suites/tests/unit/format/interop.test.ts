import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as format from '../../../../src/hardwire/format/index.js';
import { answer } from '../../../../src/harness/adapter/operations.js';

const { vectors } = JSON.parse(readFileSync('suites/interop/hardwire-vectors.json', 'utf8'));
const pick = (from, like) => Object.fromEntries(Object.keys(like).map((key) => [key, from[key]]));

test('every result recorded from the original is here', () => {
  expect(vectors).toHaveLength(65);
});

test.each(vectors)('$id replays as the original answered it', async ({ op, input, expect: recorded }) => {
  const { result, error } = await answer(format, op, input);
  // The vectors record an error's code and path, and the summary fields of a comparison.
  if (error) expect({ error: { code: error.code, path: error.path } }).toEqual(recorded);
  else expect(op === 'compare' ? pick(result, recorded) : result).toEqual(recorded);
});
