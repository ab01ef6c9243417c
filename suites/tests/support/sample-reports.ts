import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runConformance } from '../../../src/harness/conform/index.js';
import { runCorpus } from '../../../src/harness/corpus/index.js';
import { reportEnvelope, verdictOf } from '../../../src/harness/report/envelope.js';

/** Breaks out of HTML, XML, SVG, a script element and a Markdown table, unless it is escaped. */
export const HOSTILE = `"'></script></svg>]]><img src=x onerror=document.title=1>|[a](//x)&amp;\u0001`;

const panel = (port) => ({
  panel: 'hardwire.panel/1',
  origin: 'https://shop.example',
  ports: [
    { id: 'act', summary: 'Act.', endpoint: '/act', parameters: { properties: { q: { type: 'string' } } }, ...port },
  ],
});

/** Three pages, and an inferrer that calls everything a read: right on `find`, unsafe on `erase` and `post`. */
export function writeCorpus(folder) {
  for (const [name, kind] of Object.entries({ find: 'read', erase: 'destructive', post: 'write' })) {
    mkdirSync(join(folder, 'cases', name), { recursive: true });
    writeFileSync(join(folder, 'cases', name, 'expected.json'), JSON.stringify(panel({ kind })));
    writeFileSync(join(folder, 'cases', name, 'page.html'), `<form action="/act"><input name="q">${HOSTILE}</form>`);
  }
  const module = join(folder, 'all reads.mjs');
  writeFileSync(
    module,
    `export const inferFromHtml = () => ({ candidates: [{ id: 'act', evidence: [${JSON.stringify(HOSTILE)}] }] });
     export const toPanelDraft = () => (${JSON.stringify(panel({ kind: 'read' }))});`,
  );
  return { paths: [join(folder, 'cases')], module };
}

export const corpusReport = (folder) => runCorpus(writeCorpus(folder));

/** One case for each outcome, by id. */
export function conformanceReport(outcomes, options = {}) {
  const cases = Object.keys(outcomes).map((id) => ({ id, requirement: 'R-1', level: 'required', profile: HOSTILE }));
  const suite = { name: 'toy', version: '1', requirements: [{ id: 'R-1', text: HOSTILE, page: 'docs/toy.md' }], cases };
  const subject = { name: HOSTILE, start: () => ({ run: async ({ id }) => outcomes[id], close() {} }) };
  return runConformance(suite, subject, options);
}

export const MIXED_OUTCOMES = {
  fine: { status: 'pass' },
  wrong: { status: 'fail', detail: HOSTILE, input: HOSTILE, expected: 1, actual: HOSTILE },
  absent: { status: 'unsupported' },
  died: { status: 'crash', detail: HOSTILE },
};

export function benchmarkReport() {
  const measured = (subject, p50) => ({
    id: `inspect/${subject}`,
    workload: 'inspect',
    subject,
    status: 'pass',
    problems: [],
    timing: { samples: 30, p50, p95: p50 * 1.5, p99: p50 * 2, margin: 3 },
    layers: { process: 35, daemon: p50 - 45, appium: 7, agent: 3 },
    counts: { requests: 1, treeReads: 1, bytes: 6000 },
    ratios: [{ against: 'bare Node', value: 2, low: 1.9, high: 2.1 }],
  });
  const suite = { name: 'mac', version: '1', digest: `sha256:${'0'.repeat(64)}` };
  return {
    ...reportEnvelope({ kind: 'benchmark', implementation: 'toy', suite, seed: 1, verdict: verdictOf([]) }),
    backend: 'made-up figures',
    versions: { toy: HOSTILE },
    notes: [HOSTILE],
    workloads: [{ id: 'inspect', family: HOSTILE, runs: HOSTILE }],
    cases: [measured('toy', 70), measured(HOSTILE, 280)],
  };
}
