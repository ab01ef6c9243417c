import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePanel } from '../../../hardwire/format/index.js';
import { JSON_LIMITS } from '../../../platform/json-text.js';
import { type CorpusOptions, runCorpus } from '../../corpus/run.js';
import { readJsonFile } from '../../documents/json-file.js';
import { type Label, provenLabels } from './labels.js';
import { type Recalled, recall } from './recall.js';
import { type PortCall, servePorts } from './serve.js';
import { type Seeded, type WalkOptions, walk } from './walk.js';

/** What `portproof observe` made of one app. */
export interface Observation {
  /** Proven operations. */
  operations: number;
  unproven: number;
  /** Why the walk ended early. */
  stopped?: string;
  /** The labels of `truth.json` and of `observed.json`. */
  written: Recalled[];
  stored: Recalled[];
  /** How inference did on the pages that the walk labelled. Nobody has reviewed those labels, so it fails no run. */
  inference?: { pages: number; strict: number; unsafe: number };
  calls?: PortCall[];
}

export interface ObservationOptions extends WalkOptions, Pick<CorpusOptions, 'impl' | 'module' | 'timeout'> {
  serve?: boolean;
}

export async function runObserved(
  seeded: Seeded,
  known: Record<'written' | 'stored', Label[]>,
  options: ObservationOptions,
): Promise<{ observation: Observation; labels: Label[] }> {
  const { home, impl, module, timeout } = options;
  const report = await walk(seeded, options);
  const [panelFile, pages] = [join(home, 'panel.json'), join(home, 'pages')];
  const panel = existsSync(panelFile) ? normalizePanel(await readJsonFile(panelFile, JSON_LIMITS.message)) : undefined;
  const labels = provenLabels(report.cases, panel);
  const scores = existsSync(pages) ? (await runCorpus({ impl, module, timeout, paths: [pages] })).fixtures : undefined;
  const observation = {
    operations: labels.length,
    unproven: report.summary.unproven,
    stopped: report.stopped,
    written: recall(known.written, report.cases),
    stored: recall(known.stored, report.cases),
    inference: scores && { pages: scores.cases, strict: scores.strict, unsafe: scores.unsafe },
    calls: options.serve && panel ? await servePorts(seeded, home, report, panel) : undefined,
  };
  return { observation, labels };
}
