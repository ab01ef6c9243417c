import { once } from '../../platform/once.js';
import type { InferenceReport } from '../bindings/candidate.js';
import effect from './effect/weights.json' with { type: 'json' };
import { decodeWeights } from './purpose/model.js';
import stored from './purpose/weights.json' with { type: 'json' };
import { type InferOptions, inferWith } from './report.js';

export { type BuiltRequest, buildRequest, type HiddenValues, type RequestEntry } from '../bindings/request.js';
export { toPanelDraft } from './draft.js';
export { PAGE_LIMITS } from './page/limits.js';
export type { InferOptions } from './report.js';

const models = once(() => ({ purpose: decodeWeights(stored), effect: effect.weights }));

/**
 * Lists the operations that a page offers, reading it as a browser does with scripts off.
 * Offline, deterministic and synchronous.
 *
 * @throws `hardwire_infer_failed` at `html` for a page beyond `PAGE_LIMITS`, or `hardwire_origin_invalid`.
 */
export function inferFromHtml(html: string, options: InferOptions): InferenceReport {
  return inferWith(models(), html, options).report;
}
