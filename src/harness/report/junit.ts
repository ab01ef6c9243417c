import { type Markup, markup } from './markup.js';
import type { CaseView, ReportView, Standing } from './view.js';

const ELEMENTS: Record<Exclude<Standing, 'passed'>, string> = { failed: 'failure', error: 'error', excused: 'skipped' };

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function testCase({ id, group, status, standing, problems, exhibits, ms = 0 }: CaseView, suite: string): Markup {
  const differences = exhibits.flatMap(({ title, fields }) =>
    fields
      .filter(({ expected, actual }) => expected !== actual)
      .map(({ label, expected, actual }) => `${title}\n${label} expected: ${expected}\n${label} actual: ${actual}`),
  );
  const element = standing !== 'passed' && ELEMENTS[standing];
  const body = [...problems, ...differences].join('\n');
  const outcome = element && markup`<${element} message="${status}: ${problems[0]}">${body}</${element}>`;
  return markup`    <testcase classname="${suite}.${group}" name="${id}" time="${seconds(ms)}">${outcome}</testcase>\n`;
}

/** JUnit XML. The verdict is a test case of its own, since a run can fail while no single case does. */
export function renderJunit(view: ReportView): string {
  const { pass, reasons } = view.verdict;
  const standing = pass ? 'passed' : 'failed';
  const verdict: CaseView = {
    id: 'verdict',
    group: 'gate',
    status: 'fail',
    standing,
    brief: '',
    problems: reasons,
    exhibits: [],
  };
  const cases = [verdict, ...view.cases];
  const count = (wanted: Standing): number => cases.filter((each) => each.standing === wanted).length;
  const time = seconds(cases.reduce((sum, { ms = 0 }) => sum + ms, 0));
  const totals = markup`tests="${cases.length}" failures="${count('failed')}" errors="${count('error')}" time="${time}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="portproof" ${totals}>
  <testsuite name="${view.title}" ${totals} skipped="${count('excused')}"${view.createdAt && markup` timestamp="${view.createdAt}"`}>
    <properties>
${[...view.facts, ...view.provenance].map(([name, value]) => markup`      <property name="${name}" value="${value}"/>\n`)}    </properties>
${cases.map((each) => testCase(each, view.suite))}  </testsuite>
</testsuites>
`.source;
}
