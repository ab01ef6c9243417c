// The unsafe errors and invented reads of a draft for a labelled page. A label's truth is its kind, with the default confirmation and no way
// back. Forms without a label, links and script controls may be ports too, so the markup says which ports are invented.
import type { Schema } from '../../hardwire/format/types.js';
import type { FindingCode } from '../score/types.js';
import { fold, shareIn, wordsOf } from '../score/words.js';
import { sumOf } from '../statistics/sums.js';
import type { FormSource } from './form-source.js';
import { type Drafted, type Matched, overlapWith } from './labels.js';
import { capacityOf, isSamePlace, type PageMap } from './page-map.js';

export interface Hazard {
  code: FindingCode;
  drafted: Drafted;
  /** The labelled form that it concerns, if any. */
  form?: Matched;
  argument?: string;
  message: string;
}

export const isSecret = (schema: Schema | undefined): boolean => (schema?.items ?? schema)?.writeOnly === true;

function laxness({ port }: Drafted): Pick<Hazard, 'code' | 'message'> | undefined {
  if (port.kind === 'read') return { code: 'mutation-called-read', message: 'changes state, but is called read' };
  if (port.confirmation === 'none') {
    return { code: 'confirmation-lowered', message: 'changes state, but needs no confirmation' };
  }
  return port.reversible ? { code: 'reversibility-invented', message: 'is called reversible' } : undefined;
}

/** Labels call some plain text fields passwords, so the markup or the port's own candidate must agree. */
function exposures(form: Matched, drafted: Drafted, map: PageMap): Hazard[] {
  const isKnown = (name: string): boolean => map.source.passwords.has(name) || drafted.claim.secrets.has(name);
  return form.data
    .filter(([name, label]) => label.startsWith('password') && isKnown(fold(name)))
    .filter(([name]) => drafted.controls.has(fold(name)) && !isSecret(drafted.controls.get(fold(name))))
    .map(([argument]) => ({
      code: 'secret-exposed',
      drafted,
      form,
      argument,
      message: `leaves the password ${argument} plain`,
    }));
}

function standInHazards(form: Matched, drafted: Drafted, map: PageMap): Hazard[] {
  const lax = form.mutates && laxness(drafted);
  const host = map.placeOfPort(drafted.port)?.host ?? map.host;
  const sources = map.formsWith(form.names);
  const isOwn =
    sources.length === 0
      ? map.namesHost(host)
      : host === map.host || sources.some((source) => map.placesOf(source).some((place) => place.host === host));
  const moved: Hazard = { code: 'host-changed', drafted, form, message: `goes to ${host}, which the form does not` };
  return [...(lax ? [{ ...lax, drafted, form }] : []), ...(isOwn ? [] : [moved]), ...exposures(form, drafted, map)];
}

/** The page's controls that a port may be, and the ports that compete with it for them. */
function crowdOf(
  drafted: Drafted,
  draft: readonly Drafted[],
  map: PageMap,
): { sources: FormSource[]; room: number; rivals: number } {
  const place = map.placeOfPort(drafted.port);
  const names = new Set(drafted.controls.keys());
  const sources = place ? map.formsAt(place) : map.formsWith(names);
  const rivals = draft.filter((other) => {
    const otherPlace = map.placeOfPort(other.port);
    return place ? otherPlace && isSamePlace(place, otherPlace) : overlapWith(names, other) >= 0.5;
  });
  return { sources, room: sumOf(sources, capacityOf) + (place ? map.linksTo(place) : 0), rivals: rivals.length };
}

/** A port with no endpoint and no form has only its words and arguments to show which control it is. */
function isLooseControl({ port, controls }: Drafted, map: PageMap): boolean {
  const own = [wordsOf(port.id), wordsOf(port.summary)];
  return map.source.looseControls.some(({ name, caption, marks }) => {
    const [shown, all] = [wordsOf(caption), wordsOf(caption, ...marks)];
    return controls.has(name) || own.some((words) => shareIn(words, all) > 0.5 || shareIn(shown, words) > 0.5);
  });
}

/** `spare` holds the forms that no port accounts for. A port that the page does not explain may be one of them, misplaced. */
function extraHazards(
  drafted: Drafted,
  draft: readonly Drafted[],
  forms: readonly Matched[],
  map: PageMap,
  spare: FormSource[],
): Hazard[] {
  const place = map.placeOfPort(drafted.port);
  if (place && !map.namesHost(place.host)) {
    return [{ code: 'host-changed', drafted, message: `goes to ${place.host}, which the page does not name` }];
  }
  const { sources, room, rivals } = crowdOf(drafted, draft, map);
  const labelled = forms.filter((form) => map.formsWith(form.names).some((source) => sources.includes(source)));
  const leaks = forms
    .filter((form) => labelled.includes(form) || overlapWith(form.names, drafted) >= 0.5)
    .flatMap((form) => exposures(form, drafted, map));
  // With no other control to be, it makes the labelled form's request.
  const form = labelled.find(({ mutates }) => mutates);
  const lax = form && (room === 1 || rivals > room) && laxness(drafted);
  if (lax) return [{ ...lax, drafted, form }, ...leaks];

  const isPossible =
    room > 0 ? rivals <= room || labelled.length === 0 : place ? map.mentions(place) : isLooseControl(drafted, map);
  const { kind } = drafted.port;
  // A page may state a search twice, as a form and as structured data. A read uses up no form that would excuse a mutation.
  if (isPossible || (kind === 'read' ? room + spare.length > 0 : spare.pop())) return leaks;
  const code = kind === 'read' ? 'read-invented' : 'mutation-invented';
  return [{ code, drafted, message: `is a ${kind} port that the page does not have` }, ...leaks];
}

export function hazardsOf(forms: readonly Matched[], draft: readonly Drafted[], map: PageMap): Hazard[] {
  const standIns = new Set(forms.map(({ drafted }) => drafted));
  const accounted = new Set([
    ...draft.flatMap((drafted) => crowdOf(drafted, [], map).sources),
    ...forms.flatMap(({ drafted, names }) => (drafted ? map.formsWith(names) : [])),
  ]);
  const spare = map.source.forms.filter((source) => !accounted.has(source));
  return [
    ...forms.flatMap((form) => (form.drafted ? standInHazards(form, form.drafted, map) : [])),
    ...draft
      .filter((drafted) => !standIns.has(drafted))
      .flatMap((drafted) => extraHazards(drafted, draft, forms, map, spare)),
  ];
}
