import { makeBadge } from 'badge-maker';
import type { Report } from '../results/report.js';
import { viewOf } from '../results/view.js';

/** An SVG badge. A pass that rests on known failures is yellow, not green. */
export function renderBadge(report: Report): string {
  const { title, headline, cases } = viewOf(report);
  const passColor = cases.some(({ standing }) => standing === 'excused') ? 'yellow' : 'brightgreen';
  const { pass } = report.verdict;
  return makeBadge({
    label: title,
    message: pass ? headline : `failing: ${headline}`,
    color: pass ? passColor : 'red',
  });
}
