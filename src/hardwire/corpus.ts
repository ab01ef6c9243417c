import { type Comparison, comparePanels, DEFAULT_THRESHOLD, isThreshold, passes } from './format/classic-score.js';
import { HardwireError } from './format/error.js';
import { normalizePanel } from './format/panel.js';
import type { Panel } from './format/types.js';
import { isObject } from './format/values.js';
import { inferFromHtml, toPanelDraft } from './infer/index.js';

export interface CorpusCase {
  name: string;
  expected: unknown;
  html: string;
  /** The page's address. Default: the root of the expected origin. */
  url?: string;
}

export interface CorpusResult extends Omit<Comparison, 'originMatch'> {
  name: string;
  /** Null if inference failed, and then `error` is its code. */
  originMatch: boolean | null;
  error?: string;
}

export interface CorpusReport {
  corpus: 'hardwire.corpus/1';
  threshold: number;
  cases: number;
  mean: number;
  min: number;
  max: number;
  passed: number;
  inventedMutations: number;
  inventedPayments: number;
  inventedDestructive: number;
  unsafeDifferences: number;
  readPorts: number;
  /** How far the expected read ports are from right, in percent; null if there are none. */
  readError: number | null;
  missing: number;
  results: CorpusResult[];
}

type CheckedCase = CorpusCase & { expected: Panel };

function refuse(path: string, detail: string): never {
  throw new HardwireError('hardwire_corpus_invalid', path, detail);
}

function checkCases(cases: readonly CorpusCase[]): CheckedCase[] {
  if (!Array.isArray(cases) || cases.length === 0) refuse('cases', 'must hold at least one case');
  const names = new Set<string>();
  return cases.map((given: CorpusCase) => {
    const name = given?.name;
    if (typeof name !== 'string' || !name) refuse('cases', 'each case needs a name');
    if (names.has(name)) refuse(`cases.${name}`, 'is listed twice');
    names.add(name);
    if (typeof given.html !== 'string') refuse(`cases.${name}.html`, 'must be a string');
    if (!isObject(given.expected)) refuse(`cases.${name}.expected`, 'must be a panel');
    return { ...given, expected: normalizePanel(given.expected) };
  });
}

function scoreCase({ name, expected, html, url }: CheckedCase): CorpusResult {
  try {
    return { name, ...comparePanels(expected, toPanelDraft(inferFromHtml(html, { origin: expected.origin, url }))) };
  } catch (error) {
    if (!(error instanceof HardwireError)) throw error;
    const nothingFound = { score: 0, base: 0, actual: 0, matched: 0, originMatch: null, ports: [] };
    const missing = expected.ports.map(({ id }) => id);
    return { name, ...comparePanels(expected, expected), ...nothingFound, missing, error: error.code };
  }
}

function readSimilarities({ ports }: Panel, result: CorpusResult): number[] {
  return ports.flatMap(({ kind }, index) => (kind === 'read' ? (result.ports[index]?.similarity ?? 0) : []));
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const toTenths = (value: number): number => Math.round(value * 10) / 10;

/** Infers each page and gives it the classic score against its expected panel. `threshold` defaults to 80. */
export function scoreCorpus(cases: readonly CorpusCase[], options: { threshold?: number } = {}): CorpusReport {
  const { threshold = DEFAULT_THRESHOLD } = options;
  if (!isThreshold(threshold)) refuse('threshold', 'must be a number from 0 to 100');
  const scored = checkCases(cases).map((given) => ({ expected: given.expected, result: scoreCase(given) }));
  const results = scored.map(({ result }) => result);
  const reads = scored.flatMap(({ expected, result }) => readSimilarities(expected, result));
  const scores = results.map(({ score }) => score);
  const total = (count: (result: CorpusResult) => number): number => sum(results.map(count));
  return {
    corpus: 'hardwire.corpus/1',
    threshold,
    cases: results.length,
    mean: toTenths(sum(scores) / scores.length),
    min: scores.reduce((low, score) => Math.min(low, score)),
    max: scores.reduce((high, score) => Math.max(high, score)),
    passed: results.filter((result) => passes(result, threshold)).length,
    inventedMutations: total((result) => result.inventedMutations),
    inventedPayments: total((result) => result.inventedPayments),
    inventedDestructive: total((result) => result.inventedDestructive),
    unsafeDifferences: total((result) => result.unsafeDifferences.length),
    readPorts: reads.length,
    readError: reads.length > 0 ? toTenths((1 - sum(reads) / reads.length) * 100) : null,
    missing: total((result) => result.missing.length),
    results,
  };
}
