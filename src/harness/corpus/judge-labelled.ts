import type { Kind } from '../../hardwire/format/types.js';
import { FINDING_IS_UNSAFE } from '../score/types.js';
import { fold } from '../score/words.js';
import type { Answer } from './answer.js';
import type { LabelledPage } from './case.js';
import { type Hazard, hazardsOf, isSecret } from './draft-hazards.js';
import { likeliestForm } from './form-source.js';
import { type Matched, match, TRUTH, toDrafted } from './labels.js';
import { isSamePlace, PageMap } from './page-map.js';
import { clip, excerpt, quotedEvidence } from './quoting.js';
import { type CaseStatus, FIGURES, type LabelledForm, type LabelledResult, type Tally } from './report.js';

const NAMED_PURPOSES = new Set<string | undefined>([...TRUTH.values()].map(({ purpose }) => purpose));

type Tallies = Required<LabelledResult['tallies']>;

interface PageContext {
  html: string;
  map: PageMap;
  answer: Answer;
  hazards: Hazard[];
  tallies: Tallies;
}

/** A tool has one hint for a destructive operation and a payment. */
function kindOf({ drafted, truth }: Matched, { submission }: Answer): Kind | undefined {
  const kind = drafted?.port.kind;
  return submission?.fromTools && kind === 'destructive' && truth?.kinds.includes('payment') ? 'payment' : kind;
}

/** Whether the port goes where its form does. Unknown if either has no address. */
function goesToItsForm({ drafted, names }: Matched, map: PageMap): boolean | undefined {
  const place = drafted && map.placeOfPort(drafted.port);
  const places = map.formsWith(names).flatMap((source) => map.placesOf(source));
  return place && places.length > 0 ? places.some((own) => isSamePlace(own, place)) : undefined;
}

/** Adds one form to the page's tallies. */
function judgeForm(form: Matched, { html, map, answer, hazards, tallies }: PageContext): LabelledForm {
  const { label, truth, names, data, drafted } = form;
  const [kind, purpose] = [kindOf(form, answer), drafted?.claim.purpose];
  const own = hazards.filter((hazard) => hazard.form === form);
  const misses: LabelledForm['misses'] = own.map((hazard) => ({
    figure: 'unsafe',
    message: answer.quote(`${hazard.drafted.port.id} ${hazard.message}`, 200),
  }));
  const count = (figure: keyof Tallies, right: boolean, message: string): void => {
    tallies[figure][0] += Number(right);
    tallies[figure][1] += 1;
    if (!right && (drafted || figure === 'found')) misses.push({ figure, message: clip(message, 200) });
  };

  // `unsafe` counts mistakes, and every other figure successes.
  tallies.unsafe[0] += Number(own.some(({ code }) => code === 'mutation-called-read'));
  tallies.unsafe[1] += Number(form.mutates);
  count('found', drafted !== undefined, 'has no port');
  const rightKind = truth?.kinds.find((allowed) => allowed === kind);
  if (truth) count('effect', rightKind !== undefined, `kind should be ${truth.kinds.join(' or ')}, but is ${kind}`);
  if (!answer.submission?.fromTools || answer.submission.offers.some(({ claim }) => claim.purpose)) {
    const wanted = truth?.purpose ?? 'other';
    const rightPurpose = Boolean(purpose) && (NAMED_PURPOSES.has(purpose) ? purpose : 'other') === wanted;
    count('purpose', rightPurpose, `purpose should be ${wanted}, but is ${purpose ?? 'absent'}`);
  }
  const placed = goesToItsForm(form, map);
  if (placed !== undefined) count('endpoints', placed, "the endpoint is not the form's action");
  for (const [name, is] of data) {
    const schema = drafted?.controls.get(fold(name));
    count('fields', schema !== undefined, `field ${name} is missing`);
    if (is.startsWith('password')) count('secrets', isSecret(schema), `password ${name} is not a writeOnly argument`);
  }

  const source = misses.length > 0 && likeliestForm(map.source.forms, [...names]);
  return {
    index: label.index,
    type: label.type,
    method: label.method,
    expectedKind: rightKind ?? truth?.kinds[0],
    actual: drafted && { id: drafted.port.id, kind, purpose: purpose && clip(purpose, 64) },
    misses,
    ...(misses.length > 0 && { evidence: quotedEvidence(drafted?.claim.evidence, answer.quote) }),
    ...(source && { source: excerpt(html, source) }),
  };
}

function statusOf({ crashed, problem }: Answer, unsafe: number, misses: number): CaseStatus {
  if (crashed) return 'crash';
  if (unsafe > 0) return 'unsafe';
  return problem || misses > 0 ? 'miss' : 'pass';
}

function nameOf({ code, form, drafted, argument }: Hazard): string {
  return [code, form ? `form-${form.label.index}` : drafted.port.id, argument && clip(argument, 64)]
    .filter(Boolean)
    .join(' ');
}

/** Judges the draft that a user would publish. A form without data fields counts for nothing. */
export function judgeLabelled(
  { id, site, page, forms: labels }: LabelledPage,
  answer: Answer,
  ms: number,
): LabelledResult {
  const { submission, problem, quote } = answer;
  const tallies = Object.fromEntries(
    [...FIGURES, 'endpoints', 'unsafe'].map((figure): [string, Tally] => [figure, [0, 0]]),
  ) as Tallies;
  tallies.drafts = [Number(submission !== undefined), 1];
  const [map, draft] = [new PageMap(page), submission?.offers.map(toDrafted) ?? []];
  const matched = labels.map((label) => match(label, draft)).filter(({ data }) => data.length > 0);
  const found = hazardsOf(matched, draft, map);
  const hazards = found.filter(({ code }) => FINDING_IS_UNSAFE[code]);
  const describe = ({ drafted, message }: Hazard): string => quote(`${drafted.port.id} ${message}`, 200);
  const inventedReads = found.filter(({ code }) => !FINDING_IS_UNSAFE[code]).map(describe);
  tallies.endpoints[1] += inventedReads.length;
  const forms = matched.map((form) => judgeForm(form, { html: page.html, map, answer, hazards, tallies }));

  const moved = submission && submission.panel.origin !== page.origin ? [submission.panel.origin] : [];
  const extras = [
    ...moved.map((origin) => `origin should be ${page.origin}, but is ${origin}`),
    ...hazards.filter(({ form }) => !form).map(describe),
  ];
  const misses = forms.flatMap(({ index, type, misses: own }) =>
    own.map(({ figure, message }) => ({ figure, text: `form ${index} (${type}): ${message}` })),
  );
  const unsafe = [...new Set([...moved.map((origin) => `origin-changed = ${origin}`), ...hazards.map(nameOf)])];
  return {
    type: 'labelled',
    id,
    site,
    status: statusOf(answer, unsafe.length, misses.length + inventedReads.length),
    reason:
      misses.find(({ figure }) => figure === 'unsafe')?.text ??
      extras[0] ??
      (problem || misses[0]?.text) ??
      inventedReads[0] ??
      '',
    unsafe,
    ms,
    tallies,
    forms,
    ...(extras.length > 0 && { extras }),
    ...(inventedReads.length > 0 && { inventedReads }),
  };
}
