import type { Cell, Section, Tone } from '../report/view.js';
import type { AppsReport, OperationResult } from './report.js';

const LABEL_TONES: Record<OperationResult['label'], Tone> = {
  verified: 'good',
  wrong: 'bad',
  unverified: 'warn',
  unchecked: 'muted',
};

function operationRow(app: string, { page, id, kind, label, detail, changed, call }: OperationResult): Cell[] {
  const status = { text: label, tone: LABEL_TONES[label] };
  return [
    `${app} · ${page} · ${id}`,
    kind,
    status,
    detail ?? changed?.join(', ') ?? '',
    call?.detail ?? call?.status ?? '',
  ];
}

/** Which applications ran, and which labels their behaviour bore out. */
export function appsSection({ apps, appsSummary }: AppsReport): Section {
  const { operations, destructive, verified, wrong, called, worked } = appsSummary;
  return {
    title: 'Live applications',
    tiles: [
      { label: 'Operations', value: String(operations), note: `${destructive} destructive` },
      { label: 'Labels verified', value: String(verified), note: `${wrong} wrong` },
      { label: 'Inferred ports that work', value: called > 0 ? `${worked} of ${called}` : 'not called' },
    ],
    charts: [],
    tables: [
      {
        title: 'Applications',
        head: ['Application', 'Status', 'Operations', 'Verified', 'Note'],
        rows: apps.map(({ name, status, problems, install, operations }) => [
          name,
          { text: status, tone: status === 'ran' ? 'good' : 'bad' },
          String(operations.length),
          String(operations.filter(({ label }) => label === 'verified').length),
          [...problems, ...(install ? [install] : [])].join('; '),
        ]),
      },
      {
        title: 'Labels',
        head: ['Operation', 'Kind', 'Label', 'What changed', 'Inferred port'],
        rows: apps.flatMap((app) => app.operations.map((operation) => operationRow(app.name, operation))),
        long: true,
      },
    ],
  };
}
