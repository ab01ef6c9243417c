import { renderText } from '../../../src/harness/report/terminal.js';
import { viewOf } from '../../../src/harness/results/report.js';

/** A report as the terminal shows it. */
export const textOf = (report) => renderText(viewOf(report));
