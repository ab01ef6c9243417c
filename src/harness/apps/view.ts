import type { Cell, Section, Tone } from '../report/view.js';
import { agrees, type Recalled } from './observed/recall.js';
import { type PortCall, works } from './observed/serve.js';
import { type AppsReport, type OperationResult, tally } from './report.js';

const LABEL_TONES: Record<OperationResult['label'], Tone> = {
  verified: 'good',
  wrong: 'bad',
  unverified: 'warn',
  unchecked: 'muted',
};

function operationRow(app: string, { page, id, kind, label, detail, changed, call }: OperationResult): Cell[] {
  const status = { text: label, tone: LABEL_TONES[label] };
  const called = call ? ` (its inferred port: ${call.detail ?? call.status})` : '';
  return [`${app} · ${page} · ${id}`, kind, status, (detail ?? changed?.join(', ') ?? '') + called];
}

/** Which applications ran, and which labels their behaviour bore out. */
export function appsSection({ apps, appsSummary }: AppsReport): Section {
  const { operations, destructive, verified, wrong, called, worked } = appsSummary;
  return {
    title: 'Live applications',
    tiles: [
      { label: 'Operations', value: String(operations), note: `${destructive} destructive` },
      { label: 'Labels verified', value: String(verified), note: `${wrong} wrong` },
      ...(called > 0 ? [{ label: 'Ports that work', value: `${worked} of ${called}` }] : []),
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
        head: ['Operation', 'Kind', 'Label', 'What changed'],
        rows: apps.flatMap((app) => app.operations.map((operation) => operationRow(app.name, operation))),
        long: true,
      },
    ],
  };
}

function recallCell(labels: readonly Recalled[]): string {
  const { found, agreed } = tally(labels);
  return labels.length > 0 ? `${agreed} / ${found} / ${labels.length}` : '';
}

const callsCell = (calls: readonly PortCall[] | undefined): string =>
  calls ? `${calls.filter(works).length} of ${calls.length}` : '';

/** What the walks found, held against the labels, and which of their ports work. Empty if there was none. */
export function observationSections({ apps }: AppsReport): Section[] {
  const walks = apps.flatMap(({ name, observation }) => (observation ? { name, ...observation } : []));
  const overview = walks.map(({ name, stopped, operations, unproven, written, stored, inference, calls }) => [
    name,
    stopped ? `cut short (${stopped})` : 'whole',
    String(operations),
    String(unproven),
    recallCell(written),
    recallCell(stored),
    ...[undefined, true].map((page) => callsCell(calls?.filter((call) => call.page === page))),
    inference ? `${inference.strict.toFixed(1)} on ${inference.pages} pages, ${inference.unsafe} unsafe` : '',
  ]);
  const differences = walks.flatMap(({ name, written, stored }) =>
    [...written, ...stored]
      .filter((label) => !agrees(label))
      .map(({ id, kind, observed, reason }) => [`${name} · ${id}`, kind, observed ?? 'not found', reason ?? '']),
  );
  const failures = walks.flatMap(({ name, calls = [] }) =>
    calls.flatMap(({ id, kind, failure }) => (failure === undefined ? [] : [[`${name} · ${id}`, kind, failure]])),
  );
  const tables = [
    {
      title: 'Walks',
      note: 'Labels are given as agreeing / found / all.',
      head: [
        'Application',
        'Walk',
        'Proven',
        'Unproven',
        'Written labels',
        'Stored labels',
        'Operations that work',
        'Pages that work',
        'Inference',
      ],
      rows: overview,
    },
    {
      title: 'Labels that the walk did not bear out',
      head: ['Operation', 'Label', 'Observed', 'Why'],
      rows: differences,
      long: true,
    },
    { title: 'Ports that fail when called', head: ['Port', 'Kind', 'Why'], rows: failures, long: true },
  ].filter(({ rows }) => rows.length > 0);
  return walks.length > 0 ? [{ title: 'Observed', tiles: [], charts: [], tables }] : [];
}
