import { corpusRuns } from '../corpus/kind.js';
import { corpusView } from '../corpus/view.js';
import type { ReportKind } from '../report/kind.js';
import type { AppsReport } from './report.js';
import { appsSection, observationSections } from './view.js';

export const APPS_SUITE = 'apps';

export const appsKind: ReportKind<AppsReport> = {
  view(report) {
    const view = corpusView(report);
    return { ...view, sections: [...view.sections, appsSection(report), ...observationSections(report)] };
  },
  // A run has no shards, and its verdict holds more than its cases say.
  runs: { ...corpusRuns, merge: ([whole]) => whole },
};
