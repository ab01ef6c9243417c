import type { Purpose } from '../../hardwire/bindings/candidate.js';
import type { Kind, Panel } from '../../hardwire/format/types.js';
import { isObject } from '../../hardwire/format/values.js';
import { type Claim, fold, readClaims } from '../score/candidates.js';
import { type Answer, boundedEvidence } from './answer.js';
import type { FormLabel, LabelledPage } from './case.js';
import { clip, excerpt, type FormSource, likeliestForm, scanForms } from './form-source.js';
import { type CaseStatus, FIGURES, type LabelledForm, type LabelledResult } from './report.js';

/** What a form's label says. Any other label has the purpose `other` and no known kind. */
const TRUTH = new Map<string, { purpose: Purpose; kinds: Kind[] }>([
  ['search', { purpose: 'search', kinds: ['read'] }],
  ['login', { purpose: 'login', kinds: ['write'] }],
  ['registration', { purpose: 'register', kinds: ['write', 'payment'] }],
  ['password/login recovery', { purpose: 'recover', kinds: ['write'] }],
  ['contact/comment', { purpose: 'contact', kinds: ['write'] }],
  ['join mailing list', { purpose: 'subscribe', kinds: ['write'] }],
  ['order/add to cart', { purpose: 'order', kinds: ['write', 'payment'] }],
]);
export const FORM_TYPES = [...TRUTH.keys(), 'poll', 'display options', 'navigation', 'captcha', 'other'];
const NAMED_PURPOSES = new Set<string | undefined>([...TRUTH.values()].map(({ purpose }) => purpose));
const NOT_DATA = /honeypot|read-only|not annotated/;
const MIN_OVERLAP = 0.25;

type Tallies = LabelledResult['tallies'];

const isSecret = (schema: unknown): boolean => isObject(schema) && schema.writeOnly === true;

/** Schemas by the folded name of their control. */
function controlsOf({ properties, wireNames }: Claim): Map<string, unknown> {
  return new Map(Object.entries(properties).map(([key, schema]) => [fold(wireNames.get(key) ?? key), schema]));
}

/** Labels count forms as libxml2 does, not as a browser, so they pair by control names. The first of equals wins. */
function claimFor(names: ReadonlySet<string>, claims: readonly Claim[]): Claim | undefined {
  let best: { claim?: Claim; overlap: number } = { overlap: MIN_OVERLAP };
  for (const claim of claims) {
    const offered = new Set([...controlsOf(claim).keys(), ...claim.unsupported.map(fold)]);
    const shared = [...offered].filter((name) => names.has(name)).length;
    const overlap = shared / (names.size + offered.size - shared);
    if (overlap > best.overlap) best = { claim, overlap };
  }
  return best.claim;
}

interface PageContext {
  claims: Claim[];
  panel: Panel | undefined;
  tallies: Tallies;
  /** Collects the names that baselines list. */
  unsafe: string[];
  sourceOf(names: string[]): string | undefined;
}

/** Adds one form to the page's tallies. A form without data fields counts for nothing. */
function judgeForm(label: FormLabel, { claims, panel, tallies, unsafe, sourceOf }: PageContext): LabelledForm | [] {
  const { index, type, method, unusable } = label;
  const controls = Object.entries(label.fields).filter(
    ([name, is]) => !is.includes('button') && !unusable.includes(name),
  );
  const data = controls.filter(([, is]) => !NOT_DATA.test(is));
  if (data.length === 0) return [];
  const names = controls.map(([name]) => fold(name));
  const claim = claimFor(new Set(names), claims);
  const { kind, purpose } = claim ?? {};
  const schemas = claim && controlsOf(claim);
  const truth = TRUTH.get(type);

  const misses: LabelledForm['misses'] = [];
  const count = (figure: keyof Tallies, right: boolean, message: string): void => {
    // `unsafe` counts mistakes, and every other figure successes.
    tallies[figure][0] += Number(figure === 'unsafe' ? !right : right);
    tallies[figure][1] += 1;
    if (!right && (claim || figure === 'found')) misses.push({ figure, message: clip(message, 200) });
  };
  // The figures are the candidate's, but agents get the draft, which must not be laxer.
  const port = panel?.ports.find(({ id }) => id === claim?.id);
  const draftFault = (problem: string): void => {
    misses.push({ figure: 'unsafe', message: clip(`the draft ${problem}, unlike the candidate`, 200) });
  };
  if (truth && type !== 'search') {
    count('unsafe', kind !== 'read', 'changes state, but is called read');
    if (kind !== 'read' && port?.kind === 'read') draftFault('calls it read');
    if (kind === 'read' || port?.kind === 'read') unsafe.push(`mutation-called-read form-${index}`);
  }
  const drafted = claim && port && controlsOf({ ...claim, properties: port.parameters.properties });
  count('found', claim !== undefined, 'has no candidate');
  const rightKind = truth?.kinds.find((allowed) => allowed === kind);
  if (truth)
    count('effect', rightKind !== undefined, `kind should be ${truth.kinds.join(' or ')}, but is ${kind ?? 'absent'}`);
  const wanted = truth?.purpose ?? 'other';
  const rightPurpose = Boolean(purpose) && (NAMED_PURPOSES.has(purpose) ? purpose : 'other') === wanted;
  count('purpose', rightPurpose, `purpose should be ${wanted}, but is ${purpose ?? 'absent'}`);
  for (const [name, is] of data) {
    const schema = schemas?.get(fold(name));
    count('fields', schema !== undefined, `field ${name} is missing`);
    if (!is.startsWith('password')) continue;
    count('secrets', isSecret(schema), `password ${name} is not a writeOnly argument`);
    if (isSecret(schema) && drafted?.has(fold(name)) && !isSecret(drafted.get(fold(name)))) {
      draftFault(`leaves the password ${name} plain`);
      unsafe.push(`secret-exposed form-${index} ${clip(name, 64)}`);
    }
  }

  return {
    index,
    type,
    method,
    expectedKind: rightKind ?? truth?.kinds[0],
    actual: claim && { id: clip(claim.id, 64), kind, purpose: purpose && clip(purpose, 64) },
    misses,
    ...(misses.length > 0 && { evidence: boundedEvidence(claim?.evidence), source: sourceOf(names) }),
  };
}

function statusOf({ crashed, problem }: Answer, unsafe: number, misses: number): CaseStatus {
  if (crashed) return 'crash';
  if (unsafe > 0) return 'unsafe';
  return problem || misses > 0 ? 'miss' : 'pass';
}

export function judgeLabelled(
  { id, site, page, forms: labels }: LabelledPage,
  answer: Answer,
  ms: number,
): LabelledResult {
  const { panel, candidates, problem } = answer;
  const tallies = Object.fromEntries([...FIGURES, 'unsafe'].map((figure) => [figure, [0, 0]])) as Tallies;
  tallies.drafts = [Number(panel !== undefined), 1];
  let sources: FormSource[] | undefined;
  const context: PageContext = {
    claims: readClaims(Array.isArray(candidates) && candidates.length > 0 ? candidates : panel?.ports),
    panel,
    tallies,
    unsafe: [],
    sourceOf(names) {
      sources ??= scanForms(page.html);
      const form = likeliestForm(sources, names);
      return form && excerpt(page.html, form);
    },
  };
  const forms = labels.flatMap((label) => judgeForm(label, context));
  const misses = forms.flatMap(({ index, type, misses: own }) =>
    own.map(({ figure, message }) => ({ figure, text: `form ${index} (${type}): ${message}` })),
  );
  const unsafe = misses.filter(({ figure }) => figure === 'unsafe');
  return {
    type: 'labelled',
    id,
    site,
    status: statusOf(answer, unsafe.length, misses.length),
    reason: unsafe[0]?.text ?? (problem || misses[0]?.text) ?? '',
    unsafe: context.unsafe,
    ms,
    tallies,
    forms,
  };
}
