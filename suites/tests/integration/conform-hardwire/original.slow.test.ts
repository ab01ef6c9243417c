import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { AS_THE_ORIGINAL, writePatched } from '../../mutation/patched-format.js';
import { reportOf } from '../../support/conform-hardwire.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test("an implementation with the original's limits and quirks passes level original, and so required", () => {
  const { cases, verdict } = reportOf('--module', writePatched(scratch, AS_THE_ORIGINAL), '--level', 'original');
  expect(verdict).toEqual({ pass: true, reasons: [] });
  expect(cases.filter(({ superseded }) => superseded).length).toBeGreaterThan(10);
  expect(cases.filter(({ id }) => id.startsWith('interop-'))).toHaveLength(65);
});
