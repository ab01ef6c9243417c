import {
  type CaseView,
  type Cell,
  type Fact,
  type ReportView,
  type Section,
  type Tone,
  withGate,
} from '../report/view.js';
import { type CaseResult, type ConformanceReport, STATUSES, type Status } from './report.js';

const TONES: Record<Status, Tone> = {
  pass: 'good',
  fail: 'bad',
  unsupported: 'muted',
  crash: 'warn',
  timeout: 'warn',
  'not-run': 'muted',
};

const show = (value: unknown): string => JSON.stringify(value, null, 2) ?? '';
const withoutCodeMarks = (markdown: string): string => markdown.replaceAll('`', '');
const countOf = (cases: CaseResult[], wanted: Status): number => cases.filter(({ status }) => status === wanted).length;

function caseView(result: CaseResult, rule: string): CaseView {
  const { id, status, detail, replay, input, expected, actual } = result;
  const listings: Fact[] = [
    ['Input', show(input)],
    ['Replay', replay ? `--replay ${replay}` : ''],
  ];
  const answered = expected !== undefined || actual !== undefined;
  const unpassed = status === 'fail' ? 'failed' : 'error';
  return {
    id,
    group: result.profile,
    status,
    standing: status === 'pass' ? 'passed' : unpassed,
    brief: result.requirement,
    problems: status === 'pass' ? [] : [detail ?? status],
    exhibits: [
      {
        title: `${result.requirement} (${result.level}): ${rule}`,
        fields: answered ? [{ label: 'answer', expected: show(expected), actual: show(actual) || `(${status})` }] : [],
        listings: listings.filter(([, text]) => text),
      },
    ],
  };
}

function coverage({ requirements, cases, summary }: ConformanceReport): Section {
  const tested = requirements.map((requirement) => {
    const own = cases.filter((result) => result.requirement === requirement.id);
    const passed = countOf(own, 'pass');
    return { ...requirement, total: own.length, passed, met: own.length > 0 && passed === own.length };
  });
  const row = ({ id, text, excluded, total, passed, met }: (typeof tested)[number]): Cell[] => [
    id,
    total === 0 ? { text: 'not tested', tone: 'muted' } : { text: `${passed} of ${total}`, tone: met ? 'good' : 'bad' },
    withoutCodeMarks(excluded ? `${text} Not tested: ${excluded}` : text),
  ];
  const head = ['Requirement', 'Cases passing', 'Rule'];
  const unmet = tested.filter(({ total, met }) => total > 0 && !met);
  const met = tested.filter((requirement) => requirement.met).length;
  const seen = STATUSES.filter((status) => summary[status] > 0);
  const profiles = [...new Set(cases.map(({ profile }) => profile))];
  const counts = profiles.map((label) => {
    const own = cases.filter(({ profile }) => profile === label);
    return { label, values: seen.map((status) => countOf(own, status)) };
  });
  return {
    title: 'Requirement coverage',
    tiles: [
      {
        label: 'Requirements met',
        value: `${met} of ${met + unmet.length}`,
        note: `${tested.length - met - unmet.length} more not tested`,
      },
      ...seen.map((status) => ({ label: `Cases: ${status}`, value: String(summary[status]), tone: TONES[status] })),
    ],
    charts: [
      {
        type: 'stack',
        title: 'Cases by profile',
        axis: 'cases',
        series: seen.map((name) => ({ name, tone: TONES[name] })),
        rows: counts,
      },
    ],
    tables: [
      {
        title: 'Counts',
        head: ['Profile', ...seen],
        rows: counts.map(({ label, values }) => [label, ...values.map(String)]),
      },
      { title: 'Requirements not met', head, rows: unmet.map(row), long: unmet.length > 12 },
      { title: 'All requirements', head, rows: tested.map(row), long: true },
    ],
  };
}

export function conformanceView(report: ConformanceReport): ReportView {
  const { selection, summary, gate } = report;
  const rules = new Map(report.requirements.map(({ id, text }) => [id, withoutCodeMarks(text)]));
  const scope = [selection.level, selection.profile?.join(', '), selection.filter && `filter "${selection.filter}"`];
  const selected = scope.filter(Boolean).join('; ');
  const known = gate.known.length > 0 ? `, ${gate.known.length} known to fail` : '';
  return {
    title: `${report.suite.name} conformance`,
    headline: `${summary.pass} of ${summary.total} pass${known} (${selected})`,
    facts: report.backend ? [['Backend', report.backend]] : [],
    sections: [coverage(report)],
    cases: report.cases.map((result) => caseView(result, rules.get(result.requirement) ?? '')).map(withGate(gate)),
  };
}
