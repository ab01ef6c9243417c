import { type Cell, tableLines } from '../../platform/text-table.js';
import { type CaseResult, type ConformanceReport, STATUSES } from './report.js';

const MAX_FAILURES_SHOWN = 20;
const MAX_VALUE_UNITS = 1000;

function clip(text: string): string {
  return text.length > MAX_VALUE_UNITS ? `${text.slice(0, MAX_VALUE_UNITS)}... (--json shows more)` : text;
}

function describeFailure(result: CaseResult, report: ConformanceReport): string {
  const { id, status, detail, replay } = result;
  const requirement = report.requirements.find((listed) => listed.id === result.requirement);
  const rows = {
    requirement: `${result.requirement} (${requirement?.page}) ${requirement?.text}`,
    problem: detail && clip(detail),
    ...Object.fromEntries(
      (['input', 'expected', 'actual'] as const).map((key) => [key, clip(JSON.stringify(result[key]) ?? '')]),
    ),
    replay: replay && `--replay ${replay}`,
  };
  const lines = Object.entries(rows).flatMap(([label, text]) => (text ? `  ${label.padEnd(12)} ${text}` : []));
  return [`${status.toUpperCase()} ${id}`, ...lines, ''].join('\n');
}

function countsTable({ cases }: ConformanceReport): string[] {
  const profiles = [...new Set(cases.map(({ profile }) => profile))];
  const counts = (name: string, some: CaseResult[]): Cell[] => [
    name,
    some.length,
    ...STATUSES.map((wanted) => some.filter(({ status }) => status === wanted).length),
  ];
  const inProfile = (name: string): CaseResult[] => cases.filter(({ profile }) => profile === name);
  return tableLines([
    ['profile', 'cases', ...STATUSES],
    ...profiles.map((name) => counts(name, inProfile(name))),
    counts('all', cases),
  ]);
}

function notRunReasons({ cases }: ConformanceReport): string[] {
  const reasons = cases.flatMap(({ status, detail = '' }) => (status === 'not-run' ? [clip(detail)] : []));
  return [...new Set(reasons)].map(
    (reason) => `NOT RUN (${reasons.filter((one) => one === reason).length}) ${reason}\n`,
  );
}

/** A report for the terminal: new failures in full, the counts, and the verdict last. */
export function conformanceText(report: ConformanceReport): string {
  const { suite, selection, shard, summary, gate, verdict } = report;
  const isNew = new Set([...gate.newFailures, ...gate.worse]);
  const failures = report.cases.filter(({ id }) => isNew.has(id));
  // An unsupported case has nothing to show but its count.
  const telling = failures.filter(({ status }) => status !== 'unsupported');
  const hidden = telling.length - MAX_FAILURES_SHOWN;
  const scope = [
    report.backend && `backend ${report.backend}`,
    `level ${selection.level}`,
    selection.profile && `profile ${selection.profile.join(',')}`,
    selection.filter && `filter ${selection.filter}`,
    shard && `shard ${shard.index}/${shard.count} of ${report.planned} cases`,
  ];
  const known = gate.known.length > 0 ? `, ${gate.known.length} known to fail` : '';
  return [
    `${suite.name} suite ${suite.version} on ${report.implementation} (${scope.filter(Boolean).join(', ')})\n`,
    ...telling.slice(0, MAX_FAILURES_SHOWN).map((result) => describeFailure(result, report)),
    ...(hidden > 0 ? [`${hidden} more failures: see them with --filter or --json.\n`] : []),
    ...notRunReasons(report),
    ...countsTable(report),
    ...(telling.length < failures.length ? ['\nUnsupported is not a pass: claim a part with --profile.'] : []),
    `\n${verdict.pass ? 'PASS' : 'FAIL'}: ${summary.pass} of ${summary.total} cases pass${known}`,
    ...verdict.reasons.map((reason) => `  ${reason}`),
    '',
  ].join('\n');
}
