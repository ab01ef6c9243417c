import { type Candidate, INFERENCE_VERSION, type InferenceReport, type Uncovered } from '../bindings/candidate.js';
import { PANEL_LIMITS } from '../format/types.js';
import { withinLimit, withoutRepeats } from './choose.js';
import type { FactWeights } from './effect/judge.js';
import { judgePresses } from './judged.js';
import { distinctIds } from './naming.js';
import type { Operation, Unsent } from './operation.js';
import { pageAddress, withBase } from './page/address.js';
import { pageCharset } from './page/charset.js';
import { scanPage } from './page/scan.js';
import { isUndecoded, tidy, UNDECODED_NOTE } from './page/text.js';
import { findPresses } from './presses.js';
import type { Weights } from './purpose/model.js';
import { searchActionOperations } from './search-action.js';

export interface InferOptions {
  /** The site's origin, which becomes the panel's. */
  origin: string;
  /** The page's address. Default: the origin's root. */
  url?: string;
  /** The encoding that the page came in, which its forms are sent in too. Default: what it declares, or UTF-8. */
  charset?: string;
}

const REVIEW_NOTE =
  'These candidates are guesses from static HTML, read with scripts off. Check each kind before you publish a panel.';
const MAX_NAMED = 20;

function listed(names: string[]): string {
  const all = [...new Set(names)];
  const more = all.length > MAX_NAMED ? ` and ${all.length - MAX_NAMED} more` : '';
  return (
    all
      .slice(0, MAX_NAMED)
      .map((name) => tidy(name, 80))
      .join(', ') + more
  );
}

function toCandidates(operations: Operation[]): Candidate[] {
  const namings = operations.map(({ naming }) => naming());
  const ids = distinctIds(namings);
  return operations.map(({ verdict: { kind, confidence, reason }, purpose, details }, index) => {
    const { evidence, endpoint, unsupported, parameters, request } = details();
    return {
      id: ids[index] as string,
      kind,
      purpose,
      summary: namings[index]?.summary as string,
      // Without an endpoint nobody knows where the request goes.
      confidence: endpoint === undefined && confidence === 'low' ? 'very-low' : confidence,
      evidence: [`${kind}, because ${reason}`, ...evidence],
      ...(unsupported && { unsupported }),
      parameters,
      ...(endpoint !== undefined && { endpoint }),
      request,
    };
  });
}

/** A declared search is left out where a form already sends the same one. */
function withoutKnownSearches(declared: Operation[], found: Operation[]): Operation[] {
  if (declared.length === 0) return declared;
  const searches = found.filter(({ purpose, verdict }) => purpose === 'search' && verdict.kind === 'read');
  const known = new Set(searches.slice(0, PANEL_LIMITS.ports).map(({ details }) => details().request.url));
  return declared.filter(({ details }) => !known.has(details().request.url));
}

/** What was fitted: the model of a form's purpose, and the model of whether a press changes nothing. */
export interface Models {
  purpose: Weights;
  effect: FactWeights;
}

const distinct = (controls: Uncovered[]): Uncovered[] => [
  ...new Map(controls.map(({ label, reason }) => [`${label}\n${reason}`, { label, reason }])).values(),
];

/** Inference with given models, and the operation behind each candidate: what the trainer needs to cross-validate it. */
export function inferWith(
  models: Models,
  html: string,
  options: InferOptions,
): { report: InferenceReport; chosen: Operation[]; unsent: Unsent[] } {
  const given = pageAddress(options?.origin, options?.url);
  const page = scanPage(html);
  const address = withBase({ ...given, charset: pageCharset(page, options.charset) }, page.base);
  const notes = new Set([REVIEW_NOTE]);
  const groups = findPresses(page, address, models.purpose);
  const { operations: found, unsent } = judgePresses(groups, models.effect, page.text, address);
  const declared = withoutKnownSearches(searchActionOperations(page, address, notes), found);
  const operations = withoutRepeats([...found, ...declared]);
  const chosen = withinLimit(operations);
  const candidates = toCandidates(chosen);

  if (chosen.length < operations.length) {
    const kept = new Set(chosen);
    const omitted = operations.filter((operation) => !kept.has(operation));
    for (const { label, naming, verdict } of omitted.filter(({ verdict }) => verdict.kind !== 'read'))
      unsent.push({
        label: label || naming().summary,
        reason: `it is a ${verdict.kind} operation for which a panel has no room`,
      });
    const sorts = [...new Map(omitted.map((operation) => [operation.shape, operation])).values()];
    const names = listed(sorts.slice(0, MAX_NAMED).map(({ naming, verdict }) => `${naming().id} (${verdict.kind})`));
    notes.add(
      `A panel holds ${PANEL_LIMITS.ports} ports and 16 MiB, so ${omitted.length} of ${operations.length} operations were left out, among them: ${names}.`,
    );
  }
  if (groups.some(({ presses }) => presses.some(({ label, traits }) => traits.undecoded || isUndecoded(label.text))))
    notes.add(UNDECODED_NOTE);
  else if (html.includes('\uFFFD\uFFFD')) notes.add(UNDECODED_NOTE);
  const unsupported = candidates.flatMap((candidate) => candidate.unsupported ?? []);
  if (unsupported.length > 0) notes.add(`No argument can express these controls: ${listed(unsupported)}.`);
  const report = { origin: address.origin, candidates, uncovered: distinct(unsent), notes: [...notes] };
  return { report: { inference: INFERENCE_VERSION, ...report }, chosen, unsent };
}
