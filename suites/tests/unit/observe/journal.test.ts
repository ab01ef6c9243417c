import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Journal } from '../../../../src/harness/observe/journal.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const task = (open) => ({ guest: false, route: [{ open }] });
const answer = (refused) => async () => ({ answer: { refused } });

test('whole lines are kept, and one that was cut off is made again', async () => {
  const path = join(scratch, 'cut');
  await (await Journal.open(path, 'run')).outcome(task('/a'), answer('first'));
  appendFileSync(path, 'f'.repeat(100));
  await (await Journal.open(path, 'run')).outcome(task('/b'), answer('second'));
  const journal = await Journal.open(path, 'run');
  const outcomes = await Promise.all(['/a', '/b', '/c'].map((open) => journal.outcome(task(open), answer('new'))));
  expect(outcomes.map(({ answer }) => answer.refused)).toEqual(['first', 'second', 'new']);
});

test('a file of something else is refused, and left as it is', async () => {
  const path = join(scratch, 'other');
  writeFileSync(path, 'my notes');
  await expect(Journal.open(path, 'run')).rejects.toMatchObject({ code: 'portproof_resume_mismatch' });
  expect(readFileSync(path, 'utf8')).toBe('my notes');
});
