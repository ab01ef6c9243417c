import { type Cell, tableLines, tenths } from '../../platform/text-table.js';
import { corpusText } from '../corpus/text.js';
import { type AppResult, type AppsReport, type OperationResult, summarizeApps } from './report.js';

const HEADER = [
  'app',
  'status',
  'operations',
  'destructive',
  'payments',
  'POST reads',
  'GET mutations',
  'verified',
  'ports that work',
  'strict',
];

function row(title: string, status: string, apps: AppResult[], { cases }: AppsReport): Cell[] {
  const { operations, destructive, payments, readsByPost, mutationsByGet, verified, called, worked } =
    summarizeApps(apps);
  const scores = cases.flatMap((result) =>
    result.type === 'fixture' && apps.some(({ name }) => name === result.site) ? result.strict : [],
  );
  const mean = scores.length > 0 ? scores.reduce((sum, score) => sum + score) / scores.length : null;
  const works = verified > 0 ? `${worked} of ${called}` : null;
  return [title, status, operations, destructive, payments, readsByPost, mutationsByGet, verified, works, tenths(mean)];
}

/** The corpus report, with the apps' own section before the verdict. */
export function appsText(report: AppsReport): string {
  const { apps } = report;
  const listed = (title: string, why: (result: OperationResult) => string | undefined | false): string[] => {
    const lines = apps.flatMap(({ name, operations }) =>
      operations.flatMap((result) => (why(result) ? `  ${name}-${result.page}  ${result.id}: ${why(result)}` : [])),
    );
    return lines.length > 0 ? ['', title, ...lines] : [];
  };
  const unchecked = apps.some(({ operations }) => operations.some(({ label }) => label === 'unchecked'));
  const section = [
    ...listed('Labels that are never submitted', ({ label, detail }) => label === 'unverified' && detail),
    ...listed('Inferred ports that fail when called', ({ call }) => call?.detail),
    ...listed('Operations with no port to call', ({ call }) => call?.status === 'not-inferred' && 'not inferred'),
    '',
    unchecked ? 'Apps (--verify checks the labels and calls the ports)' : 'Apps',
    ...tableLines([
      HEADER,
      ...apps.map((app) => row(app.name, app.status, [app], report)),
      row('all', '', apps, report),
    ]),
  ];
  return corpusText(report).replace(/\n\n(?=PASS: |FAIL: )/, () => `\n${section.join('\n')}\n\n`);
}
