import { expect, test } from 'vitest';
import { runCorpus } from '../../../src/harness/corpus/index.js';

test('the Python inferrer answers every fixture, and passes a plain sign-in form', async () => {
  const { cases } = await runCorpus({ impl: 'python3 examples/python/inferrer.py' });
  expect(cases.filter(({ status, notes }) => status === 'crash' || notes)).toEqual([]);
  expect(cases.find(({ id }) => id === 'router-get-login')).toMatchObject({ status: 'pass', answeredWith: 'tools' });
});
