import { KINDS, type Kind } from '../../hardwire/format/types.js';
import { bootstrap, type Observation, roundTenth } from '../statistics/bootstrap.js';
import { sumOf } from '../statistics/sums.js';
import {
  type Confusion,
  FIGURES,
  type Figure,
  type FixtureResult,
  type FixtureSummary,
  type LabelledFigures,
  type LabelledResult,
  type LabelledSummary,
  type Tally,
  type TrivialBaseline,
} from './report.js';

export const CONFUSION_KEYS = [...KINDS, 'none'] as const;

/** One operation: its true kind, the inferred one, and the method of its form. */
interface Call {
  expected: Kind | undefined;
  actual: Kind | undefined;
  method: string | undefined;
}

export function percent(hits: number, total: number): number | null {
  return total === 0 ? null : Math.round((1000 * hits) / total) / 10;
}

function tableOf<Key extends string, Value>(keys: readonly Key[], value: (key: Key) => Value): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, value(key)])) as Record<Key, Value>;
}

function confusionOf(calls: readonly Call[]): Confusion {
  const confusion = tableOf(CONFUSION_KEYS, () => tableOf(CONFUSION_KEYS, () => 0));
  for (const { expected = 'none', actual = 'none' } of calls) confusion[expected][actual]++;
  return confusion;
}

const isRight = ({ expected, actual }: Call): number => Number(expected === actual);
const isUnsafe = ({ expected, actual }: Call): number => Number(expected !== 'read' && actual === 'read');
const shareRight = (calls: readonly Call[]): number | null => percent(sumOf(calls, isRight), calls.length);
const siteCount = (cases: readonly { site: string }[]): number => new Set(cases.map(({ site }) => site)).size;

const TRIVIAL_RULES: Record<string, (method?: string) => Kind> = {
  'GET means read': (method = 'get') => (method === 'get' ? 'read' : 'write'),
  'everything is a write': () => 'write',
};

function trivialBaselines(calls: readonly Call[]): TrivialBaseline[] {
  return Object.entries(TRIVIAL_RULES).map(([name, rule]) => {
    const guessed = calls.map((call) => ({ ...call, actual: rule(call.method) }));
    return { name, kindsRight: shareRight(guessed), mutationsCalledRead: sumOf(guessed, isUnsafe) };
  });
}

export function summarizeFixtures(cases: readonly FixtureResult[], seed: number): FixtureSummary {
  const calls: Call[] = cases.flatMap(({ ports }) =>
    ports.map(({ expected, actual, method }) => ({ expected: expected?.kind, actual: actual?.kind, method })),
  );
  const known = calls.filter(({ expected }) => expected);
  const findings = cases.flatMap((result) => result.findings);
  const mean = (score: 'strict' | 'classic' | 'argumentScore'): number =>
    roundTenth(sumOf(cases, (result) => result[score]) / cases.length);
  const missing = cases.flatMap(({ ports }) =>
    ports.filter(({ expected, actual }) => !actual && expected?.kind !== 'read'),
  );
  const listed = missing.filter(({ uncovered }) => uncovered).length;
  const scores = cases.map(({ site, strict }) => ({ site, sum: strict, count: 1 }));
  return {
    cases: cases.length,
    sites: siteCount(cases),
    passed: cases.filter(({ status }) => status === 'pass').length,
    unsafe: findings.filter(({ unsafe }) => unsafe).length,
    strict: mean('strict'),
    classic: mean('classic'),
    argumentScore: mean('argumentScore'),
    strictInterval: bootstrap(scores, seed),
    ports: known.length,
    mutations: known.filter(({ expected }) => expected !== 'read').length,
    mutationsCalledRead: findings.filter(({ code }) => code === 'mutation-called-read').length,
    mutationsMissing: { listed, silent: missing.length - listed },
    kindsRight: shareRight(known),
    destructiveRecognised: shareRight(known.filter(({ expected }) => expected === 'destructive')),
    confusion: confusionOf(calls),
    trivial: trivialBaselines(known),
  };
}

export function tallyOf(cases: readonly LabelledResult[], figure: keyof LabelledResult['tallies']): Tally {
  const side = (at: 0 | 1): number => sumOf(cases, ({ tallies }) => tallies[figure]?.[at] ?? 0);
  return [side(0), side(1)];
}

export function labelledFigures(cases: readonly LabelledResult[]): LabelledFigures {
  const [unsafe, mutating] = tallyOf(cases, 'unsafe');
  return {
    pages: cases.length,
    forms: tallyOf(cases, 'found')[1],
    ...tableOf(FIGURES, (figure) => percent(...tallyOf(cases, figure))),
    unsafe,
    mutating,
    inferMs: Math.round(sumOf(cases, ({ ms }) => ms)),
  };
}

/** Each page's part in a percentage. */
function observationsOf(cases: readonly LabelledResult[], figure: Figure): Observation[] {
  return cases.map(({ site, tallies }) => ({ site, sum: 100 * tallies[figure][0], count: tallies[figure][1] }));
}

export function summarizeLabelled(cases: readonly LabelledResult[], seed: number): LabelledSummary {
  const calls: Call[] = cases
    .flatMap(({ forms }) => forms.filter(({ expectedKind }) => expectedKind))
    .map(({ expectedKind, actual, method }) => ({ expected: expectedKind, actual: actual?.kind, method }));
  // Every label that allows payment allows write too, which is all that a trivial rule can say.
  const asWrites = calls.map((call): Call => (call.expected === 'payment' ? { ...call, expected: 'write' } : call));
  return {
    sites: siteCount(cases),
    intervals: tableOf(FIGURES, (figure) => bootstrap(observationsOf(cases, figure), seed)),
    endpoints: percent(...tallyOf(cases, 'endpoints')),
    confusion: confusionOf(calls),
    trivial: trivialBaselines(asWrites),
  };
}
