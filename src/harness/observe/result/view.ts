import { describeChange } from '../../../effects/verdict/evidence.js';
import type { CaseMeasure, ReportKind } from '../../report/kind.js';
import {
  type CaseView,
  type Exhibit,
  type JobView,
  type PageMap,
  type Table,
  type Tone,
  withGate,
} from '../../report/view.js';
import type { Observed } from '../walk/operation.js';
import { DIED, OBSERVED, type ObserveCase, type ObserveReport, type PortResult } from './report.js';
import { gateId, mergeObserve } from './verdict.js';

const TONES: Record<Observed, Tone> = { destructive: 'bad', write: 'warn', unproven: 'muted', read: 'good' };

const titleOf = ({ label, selector, type }: ObserveCase): string =>
  `“${label || `a ${type} with no label`}”${selector?.label ? ` with “${selector.label}”` : ''}`;

function effectsOf({ evidence }: ObserveCase): string[] {
  const { changes = [], omitted = 0, sent = [], session } = evidence ?? {};
  return [
    ...changes.map(describeChange),
    ...(omitted > 0 ? [`and ${omitted} more changes`] : []),
    ...sent.map(({ type, to }) => `${type} to ${to}`),
    ...(session ? [`the user was ${session}`] : []),
  ];
}

function exhibitOf(one: ObserveCase): Exhibit {
  const { steps = [], input = {}, request, status, asked = [] } = one.evidence ?? {};
  const evidence = [
    ...(steps.length > 0 ? [`after pressing ${steps.map((label) => `“${label}”`).join(', ')}`] : []),
    ...(Object.keys(input).length > 0 ? [`input ${JSON.stringify(input).slice(0, 600)}`] : []),
    ...asked.map((message) => `confirmed “${message}”`),
    ...(request ? [`${request.method} ${request.url} → ${status}`] : []),
    ...effectsOf(one),
  ];
  return { title: `${titleOf(one)} on ${one.page}${one.guest ? ', signed out' : ''}`, fields: [], evidence };
}

function operationView(one: ObserveCase, report: ObserveReport): CaseView {
  const { observed, reason, status, page } = one;
  const problems =
    status === 'missing'
      ? [`The panel has no port for this ${observed} operation.`]
      : reason === DIED
        ? ['The app died.']
        : [];
  return {
    id: gateId(one, report),
    group: page,
    path: [page],
    status: status === 'missing' ? status : observed,
    standing: problems.length > 0 ? 'failed' : 'passed',
    brief: `${titleOf(one)}${reason ? `: ${reason}` : one.endpoint ? ` ${one.method} ${one.endpoint}` : ''}`,
    problems,
    causes: problems,
    tags: [observed],
    exhibits: [exhibitOf(one)],
  };
}

function portView({ id, status, reason, observed, cases }: PortResult, report: ObserveReport): CaseView {
  const own = report.cases.filter((one) => cases.includes(one.id));
  const page = own[0]?.page ?? report.pages.find((one) => cases.includes(one.id))?.page ?? 'not found';
  const problems = status === 'pass' ? [] : [reason];
  return {
    id,
    group: page,
    path: [page],
    status,
    standing: status === 'pass' ? 'passed' : 'failed',
    brief: reason,
    problems,
    tags: [observed],
    exhibits: own.map(exhibitOf),
  };
}

/** With a panel, a port stands for its operations. */
function caseViews(report: ObserveReport): CaseView[] {
  const { cases, ports = [] } = report;
  const judged = new Set(ports.map(({ id }) => id));
  const portless = cases.filter((one) => one.reason === DIED || !one.ports?.some((id) => judged.has(id)));
  return [...ports.map((port) => portView(port, report)), ...portless.map((one) => operationView(one, report))];
}

function mapsOf(report: ObserveReport): PageMap[] {
  const byKey = new Map(report.cases.map((one) => [one.key, one]));
  return report.maps.map(({ title, page, marks, ...picture }) => ({
    ...picture,
    title: title ? `${title} (${page})` : page,
    marks: marks.flatMap(({ key, ...box }) => {
      const one = byKey.get(key);
      return one
        ? [{ ...box, label: one.label, kind: one.observed, caseId: one.ports?.[0] ?? gateId(one, report) }]
        : [];
    }),
  }));
}

function tablesOf({ cases, unreached, conditions, notInPanel = [], ports }: ObserveReport): Table[] {
  const rowOf = (one: ObserveCase): Table['rows'][number] => [
    one.id,
    { text: one.observed, tone: TONES[one.observed] },
    titleOf(one),
    (one.reason ?? effectsOf(one)[0] ?? '').replace(/^(.{89}).{2,}$/su, '$1…'),
  ];
  const tables: Table[] = [
    {
      title: 'Operations',
      head: ['Id', 'Observed', 'Control', 'Evidence'],
      rows: cases.map(rowOf),
      long: ports !== undefined,
    },
    {
      title: 'Not reached',
      head: ['Address', 'Control', 'Why'],
      rows: unreached.map(({ address, label = '', reason }) => [address, label, reason]),
      long: unreached.length > 10,
    },
    {
      title: 'Left out of the written panel',
      note: 'A panel holds 256 ports.',
      head: ['Id'],
      rows: notInPanel.map((id) => [id]),
      long: notInPanel.length > 10,
    },
    {
      title: 'Treated as noise',
      head: ['Mask'],
      rows: conditions.masks.map((mask) => [mask]),
      long: conditions.masks.length > 10,
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

function observeView(report: ObserveReport): JobView {
  const { summary, ports, gate, conditions, stopped, unreached, notInPanel = [] } = report;
  const kinds = OBSERVED.filter((kind) => summary[kind] > 0).map((kind) => `${summary[kind]} ${kind}`);
  const remarks = [
    ports && `${ports.filter(({ status }) => status === 'pass').length} of ${ports.length} ports pass`,
    `${summary.operations} operation${summary.operations === 1 ? '' : 's'}${kinds.length > 0 ? `: ${kinds.join(', ')}` : ''}`,
    gate.known.length > 0 && `${gate.known.length} excused by the baseline`,
    stopped === 'budget' && 'the budget ran out',
    notInPanel.length > 0 && `${notInPanel.length} left out of the written panel`,
  ];
  const contradicted = ports?.filter(({ status }) => status === 'contradicted');
  return {
    title: 'Observed operations',
    headline: remarks.filter(Boolean).join('; '),
    facts: [
      ['Walk', `${report.trials} trials, ${report.pages.length} sorts of page, ${unreached.length} not reached`],
      ['Stores', conditions.stores.slice(0, 8).join(', ') || 'none'],
      ['Sandbox', `${conditions.sandbox}; outbound requests ${conditions.outbound}`],
    ],
    unsafe: contradicted?.map(({ id, reason }) => ({ id, message: reason, known: gate.known.includes(id) })),
    sections: [
      {
        title: 'The app',
        tiles: OBSERVED.map((kind) => ({
          label: kind,
          value: String(summary[kind]),
          tag: kind,
          ...(summary[kind] > 0 && { tone: TONES[kind] }),
        })),
        charts: [],
        tables: [],
        maps: mapsOf(report),
      },
      { title: 'What was found', tiles: [], charts: [], tables: tablesOf(report) },
    ],
    cases: caseViews(report).map(withGate(gate)),
  };
}

/** Without a panel, a case's status is its kind, so that a comparison shows a read that has become a write. */
function measureOf({ id, path = [], status, brief }: CaseView): CaseMeasure {
  const unsafe = status === 'contradicted' ? ['kind-lowered'] : [];
  return {
    id,
    path,
    status: status === 'read' ? 'pass' : status,
    reason: brief,
    unsafe,
    measured: true,
    figures: new Map(),
  };
}

export const observeKind: ReportKind<ObserveReport> = {
  view: observeView,
  runs: {
    measures: (report) => caseViews(report).map(measureOf),
    mergeable: { panels: ({ panel }) => panel },
    merge: mergeObserve,
  },
};
