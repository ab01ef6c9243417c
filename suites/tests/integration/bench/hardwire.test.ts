import { join } from 'node:path';
import { expect, it } from 'vitest';
import { benchHardwire } from '../../../../src/harness/bench/hardwire/run.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';

const faulty = join(import.meta.dirname, 'faulty-hardwire.mjs');

it('times the reference beside its baselines, and gives a wrong module no figures', async () => {
  const report = await benchHardwire({ module: [faulty], quick: true, filter: 'digest,verify-trace,infer' });
  expect(schemaViolation('benchmark-report', report)).toBeUndefined();
  const outcomes = (subject) =>
    report.cases.filter((each) => each.subject === subject).map(({ status, timing }) => [status, timing?.samples]);
  expect(outcomes('reference')).toEqual(Array(3).fill(['pass', 2]));
  expect(outcomes(faulty)).toEqual(Array(3).fill(['fail', undefined]));
  expect(report.cases.find(({ id }) => id === 'infer/reference').ratios).toMatchObject([{ against: 'cheerio.load' }]);
  expect(report.verdict.pass).toBe(false);
});

it('fails a module that ends its process', async () => {
  const { verdict } = await benchHardwire({ module: [faulty], reference: false, quick: true, filter: 'build-trace' });
  expect(verdict).toEqual({ pass: false, reasons: [expect.stringContaining('its process ended (3)')] });
});
