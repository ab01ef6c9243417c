import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { schemaViolation } from '../../../src/harness/documents/schemas.js';
import { conform, reportOf, run } from '../support/conform-hardwire.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const PYTHON = 'examples/python/adapter.py';

describe('Python', () => {
  test('passes canonical JSON and verification without a panel, and is not green for the rest', () => {
    const { cases, verdict } = reportOf('--impl', `python3 ${PYTHON}`, '--profile', 'canonical,trace');
    const claimed = ({ id, profile }) => profile === 'canonical' || id.startsWith('verify-');
    expect(cases.filter((it) => it.status !== (claimed(it) ? 'pass' : 'unsupported'))).toEqual([]);
    expect(cases.filter(claimed).length).toBeGreaterThan(150);
    expect(verdict.pass).toBe(false);
  });

  test("as the tutorial begins it fails just the requirements that the tutorial's table explains", () => {
    const page = readFileSync('examples/python/README.md', 'utf8');
    const file = join(scratch, 'adapter.py');
    writeFileSync(file, /```python\n(.*?)```/s.exec(page)[1]);
    const { cases } = reportOf('--impl', `python3 '${file}'`, '--profile', 'canonical');
    const failed = cases.filter(({ id, status }) => status !== 'pass' && !id.startsWith('invariant-'));
    expect([...new Set(failed.map(({ requirement }) => requirement))]).toEqual(page.match(/(?<=^\| )CANON-\d+/gm));
  });

  test('computes every digest that the exported cases expect', () => {
    const file = join(scratch, 'cases.json');
    expect(conform('--export', file, '--level', 'original').status).toBe(0);
    const text = readFileSync(file, 'utf8');
    expect(text).not.toMatch(/"\$(text|list|keys|number)"/);
    expect(text).toContain('"enum":[1e999]');

    const exported = JSON.parse(text);
    expect(schemaViolation('vectors', exported)).toBeUndefined();
    const pairs = exported.vectors.flatMap(({ expect: { normalized, digest, trace } }) => {
      if (trace) return [[{ ...trace, digest: undefined }, trace.digest]];
      return normalized ? [[normalized, digest]] : [];
    });
    expect(pairs.length).toBeGreaterThan(200);
    const { stdout } = run('python3', [PYTHON, '--digest'], pairs.map(([value]) => JSON.stringify(value)).join('\n'));
    expect(stdout.trim().split('\n')).toEqual(pairs.map(([, digest]) => digest));
  });
});
