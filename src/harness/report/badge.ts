import { makeBadge } from 'badge-maker';
import type { ReportView } from './view.js';

/** An SVG badge. A pass that rests on known failures is yellow, not green. */
export function renderBadge({ title, headline, cases, verdict: { pass } }: ReportView): string {
  const passColor = cases.some(({ standing }) => standing === 'excused') ? 'yellow' : 'brightgreen';
  return makeBadge({
    label: title,
    message: pass ? headline : `failing: ${headline}`,
    color: pass ? passColor : 'red',
  });
}
