import type { InferenceReport } from '../bindings/candidate.js';
import { HardwireError } from '../format/error.js';
import { normalizePanel } from '../format/panel.js';
import { PANEL_LIMITS, PANEL_VERSION, type Panel } from '../format/types.js';

/**
 * A report's candidates as a normalized panel, each with its kind's default confirmation.
 *
 * @throws `hardwire_infer_failed` at `candidates` if there are none.
 */
export function toPanelDraft(report: InferenceReport): Panel {
  if (!Array.isArray(report?.candidates) || report.candidates.length === 0) {
    throw new HardwireError('hardwire_infer_failed', 'candidates', 'the page offers no operation to make a port of');
  }
  return normalizePanel({
    panel: PANEL_VERSION,
    origin: report.origin,
    title: 'Inferred draft: review every port before publishing',
    revision: 'inferred/1',
    ports: report.candidates.map(({ id, kind, summary, parameters, endpoint }) => ({
      id,
      kind,
      summary: summary?.slice(0, PANEL_LIMITS.summary),
      parameters,
      endpoint,
    })),
  });
}
