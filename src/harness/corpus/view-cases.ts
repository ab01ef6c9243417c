import type { Kind, Port, Schema } from '../../hardwire/format/types.js';
import type { CaseView, Exhibit, Standing } from '../report/view.js';
import type { Finding } from '../score/types.js';
import type { CaseResult, CaseStatus, FixtureResult, LabelledForm, PortDetail } from './report.js';

const STANDINGS: Record<CaseStatus, Standing> = {
  pass: 'passed',
  miss: 'passed',
  fail: 'failed',
  unsafe: 'failed',
  crash: 'error',
  invalid: 'error',
};

const findingText = ({ port, message }: Finding): string => (port ? `${port}: ${message}` : message);

function typeText({ type, items, enum: values, writeOnly }: Schema): string {
  const base = items ? `array of ${typeText(items)}` : (values?.map(String).sort().join(' | ') ?? type);
  return writeOnly ? `${base}, secret` : base;
}

function argumentsText({ parameters: { properties, required } }: Port): string {
  const lines = Object.entries(properties).map(
    ([key, schema]) => `${key}${required.includes(key) ? '' : '?'}: ${typeText(schema)}`,
  );
  return lines.join('\n') || 'none';
}

const PORT_FIELDS: Record<string, (port: Port) => string> = {
  kind: ({ kind, reversible }) => (reversible ? `${kind}, reversible` : kind),
  confirmation: ({ confirmation }) => confirmation,
  endpoint: ({ endpoint }) => endpoint ?? 'none',
  arguments: argumentsText,
};

function portExhibit({ expected, actual, score, evidence, source }: PortDetail): Exhibit {
  const names = [...new Set([expected?.id ?? 'invented', actual?.id ?? 'missing'])];
  return {
    title: `${names.join(' → ')} (${score})`,
    fields: Object.entries(PORT_FIELDS).map(([label, read]) => ({
      label,
      expected: expected ? read(expected) : '',
      actual: actual ? read(actual) : '',
    })),
    evidence,
    listings: source ? [['Form source', source]] : [],
    long: true,
  };
}

function formExhibit({ index, type, expectedKind, actual, evidence, source }: LabelledForm): Exhibit {
  const kind = expectedKind ? [{ label: 'kind', expected: expectedKind, actual: actual?.kind ?? '' }] : [];
  return {
    title: `Form ${index}, labelled "${type}" → ${actual ? `${actual.id} (${actual.purpose ?? 'no purpose'})` : 'missing'}`,
    fields: kind,
    evidence,
    listings: source ? [['Form source', source]] : [],
    long: true,
  };
}

/** Selects the cases behind one cell of the confusion matrix. */
export function confusionTag(expected: Kind | 'none' = 'none', actual: Kind | 'none' = 'none'): string {
  if (expected === 'none') return `invented ${actual}`;
  return actual === 'none' ? `missing ${expected}` : `${expected} called ${actual}`;
}

function fixtureTags({ ports, findings, argumentScore }: FixtureResult): string[] {
  const holds = {
    'points lost': findings.length > 0,
    'wrong kind': ports.some(({ expected, actual }) => expected && expected.kind !== actual?.kind),
    'wrong arguments': argumentScore < 100,
    'destructive port': ports.some(({ expected }) => expected?.kind === 'destructive'),
  };
  return [
    ...ports.map(({ expected, actual }) => confusionTag(expected?.kind, actual?.kind)),
    ...Object.entries(holds).flatMap(([tag, yes]) => (yes ? tag : [])),
  ];
}

function details(result: CaseResult): Pick<CaseView, 'brief' | 'problems' | 'exhibits' | 'causes' | 'tags'> {
  if (result.type === 'fixture') {
    return {
      brief: `strict ${result.strict}, classic ${result.classic}`,
      problems: result.findings.map((finding) => `${findingText(finding)} (−${Number(finding.points.toFixed(1))})`),
      causes: result.findings.map(({ code }) => code),
      tags: fixtureTags(result),
      exhibits: result.ports.map(portExhibit),
    };
  }
  if (result.type === 'invalid') return { brief: '', problems: [], exhibits: [] };
  const invented = (result.inventedReads ?? []).map((message) => ({ figure: 'endpoints', message }));
  const misses = [...result.forms.flatMap((form) => form.misses), ...invented];
  return {
    brief: result.site,
    problems: [...(result.extras ?? []), ...misses.map(({ message }) => message)],
    causes: [
      ...result.unsafe.map((name) => name.split(' ', 1).join()),
      ...misses.flatMap(({ figure }) => (figure === 'unsafe' ? [] : `missed: ${figure}`)),
    ],
    tags: result.forms.flatMap(({ expectedKind, actual }) =>
      expectedKind ? confusionTag(expectedKind, actual?.kind) : [],
    ),
    exhibits: result.forms.map(formExhibit),
  };
}

const isUndrafted = (result: CaseResult): boolean => result.type === 'labelled' && result.tallies.drafts[0] === 0;

export function corpusCaseView(result: CaseResult, knownReason: string | undefined): CaseView {
  const { id, type, status, reason, ms } = result;
  const shown = details(result);
  const problems =
    reason && (status === 'crash' || shown.problems.length === 0 || isUndrafted(result)) ? [reason] : shown.problems;
  if (knownReason) problems.push(`Known failure: ${knownReason}`);
  const standing = STANDINGS[status];
  const causes = standing === 'error' ? [status === 'crash' ? 'no answer' : 'could not be read'] : shown.causes;
  return { ...shown, id, group: type, status, standing, problems, causes, ms };
}

/** The unsafe errors of a case, in words. */
export function unsafeMessages(result: CaseResult): string[] {
  if (result.type === 'fixture') return result.findings.filter(({ unsafe }) => unsafe).map(findingText);
  if (result.type === 'invalid') return [];
  const misses = result.forms.flatMap((form) => form.misses).filter(({ figure }) => figure === 'unsafe');
  return [...misses.map(({ message }) => message), ...(result.extras ?? [])];
}
