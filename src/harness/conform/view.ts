import {
  type CaseView,
  type Cell,
  type Fact,
  type JobView,
  type Section,
  type Tone,
  withGate,
} from '../report/view.js';
import { type CaseResult, type ConformanceReport, STATUSES, type Status } from './report.js';
import type { Requirement } from './requirements.js';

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

/** A wrong answer breaks its requirement. Cases without an answer share whatever kept it from them. */
function causesOf({ status, requirement, detail = 'no reason given' }: CaseResult, rule: string): string[] {
  if (status === 'pass') return [];
  if (status === 'fail') return [`${requirement} ${rule}`];
  return [
    status === 'unsupported' ? 'unsupported, which is no pass: claim a part with --profile' : `${status}: ${detail}`,
  ];
}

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
    path: [result.profile, `${result.requirement} ${rule}`],
    brief: '',
    causes: causesOf(result, rule),
    problems: status === 'pass' ? [] : [detail ?? status],
    exhibits:
      status === 'pass'
        ? []
        : [
            {
              title: `${result.requirement} (${result.level}): ${rule}`,
              fields: answered
                ? [{ label: 'answer', expected: show(expected), actual: show(actual) || `(${status})` }]
                : [],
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
  const row = ({ id, text, excluded = '' }: Requirement): Cell[] => [id, text, excluded].map(withoutCodeMarks);
  const untested = tested.filter(({ total }) => total === 0);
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
        note: `${untested.length} more not tested`,
        tag: 'not passing',
      },
      ...seen.map((status) => ({
        label: `Cases: ${status}`,
        value: String(summary[status]),
        tone: TONES[status],
        tag: status,
      })),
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
        charted: true,
        head: ['Profile', ...seen],
        rows: counts.map(({ label, values }) => [label, ...values.map(String)]),
      },
      {
        title: 'Requirements not tested',
        head: ['Requirement', 'Rule', 'Why not'],
        rows: untested.map(row),
        long: true,
      },
    ],
  };
}

export function conformanceView(report: ConformanceReport): JobView {
  const { selection, summary, gate } = report;
  const rules = new Map(report.requirements.map(({ id, text }) => [id, withoutCodeMarks(text)]));
  const scope = [selection.level, selection.profile?.join(', '), selection.filter && `filter "${selection.filter}"`];
  const selected = scope.filter(Boolean).join('; ');
  const known = gate.known.length > 0 ? `, ${gate.known.length} known to fail` : '';
  return {
    title: `${report.suite.name} conformance`,
    headline: `${summary.pass} of ${summary.total} cases pass${known} (${selected})`,
    facts: report.backend ? [['Backend', report.backend]] : [],
    sections: [coverage(report)],
    cases: report.cases.map((result) => caseView(result, rules.get(result.requirement) ?? '')).map(withGate(gate)),
  };
}
