// Sorts what was tried into operations, pages, and what was not reached.
import { groupBy } from '../../../hardwire/bindings/group.js';
import { bindOperations, type FoundOperation } from '../../../hardwire/bindings/index.js';
import { isSelector } from '../../../hardwire/bindings/looks.js';
import { PANEL_LIMITS } from '../../../hardwire/format/index.js';
import { ORIGIN } from '../browser/view.js';
import type { Atlas, Unreached } from '../walk/atlas.js';
import { type Course, opensAfresh } from '../walk/course.js';
import { type Finding, findingOf, type Operation, shownBy } from '../walk/operation.js';
import { earlierChanges } from './earlier.js';
import { evidenceOf, shownAddress } from './evidence.js';
import { pagesOf } from './pages.js';
import { type AppMap, digestOf, type ObserveCase, withDistinctIds, worstFirst } from './report.js';
import { type Bindable, foundOperation, modelOf } from './sightings.js';

export interface Sorted {
  cases: Bindable<ObserveCase>[];
  pages: Bindable[];
  unreached: Unreached[];
  maps: AppMap[];
}

/** Why a control is no operation of its own, or nothing if it is one. An empty reason is plain navigation. */
function exclusion(
  course: Course,
  { observed, reason = '', trial }: Finding,
  confirms: Set<string>,
): string | undefined {
  const { control } = modelOf(course, { observed, trial });
  const { request, status, asked = [] } = trial?.outcome ?? {};
  if (observed === 'write' || observed === 'destructive' || trial?.outcome.died) return undefined;
  if (
    control.type === 'link' &&
    control.method === 'GET' &&
    asked.length === 0 &&
    (request?.method ?? 'GET') === 'GET'
  ) {
    const guarded = !opensAfresh(control.url ?? ORIGIN);
    if (observed === 'read')
      return guarded || confirms.has(course.key) || (trial && shownBy(trial) === 'file') ? undefined : '';
    const isBroken = !trial || !request || status === 404 || control.place === '' || trial.instance.place.guest;
    return isBroken && !guarded ? reason : undefined;
  }
  if (course.left || (control.entry && !request && trial)) return '';
  const isButton = control.type !== 'script' || /^(button|input)$/.test(control.tag);
  if (request || (control.visible && (isButton || observed === 'read' || !trial)) || control.type === 'form')
    return undefined;
  return observed === 'read' ? '' : `${control.visible ? '' : 'it is hidden, and '}${reason}`;
}

/** The links whose page has little on it but one thing to confirm. */
function confirmingLinks({ courses, captured }: Atlas): Set<string> {
  const asking = captured.flatMap(({ place, found }) => {
    const own = found.filter(
      ({ control }) =>
        control.type === 'form' &&
        control.region !== 'frame' &&
        control.url?.split('?')[0] === place.page.split('?')[0],
    );
    return own.length > 0 &&
      own.length <= 2 &&
      own.every(({ control }) => control.method === 'POST' && control.fields.length === 0)
      ? [place.page]
      : [];
  });
  const pages = new Set(asking);
  return new Set(
    [...courses.values()]
      .filter(({ instances }) =>
        instances.some(
          ({ control }) =>
            control.type === 'link' &&
            control.region !== 'frame' &&
            control.place !== '' &&
            pages.has(control.url ?? ''),
        ),
      )
      .map(({ key }) => key),
  );
}

/** One operation may have been met under two keys: before its records' names were known, or in two places. */
function identityOf(course: Course, finding: Finding, { sorts }: Atlas): string {
  const { control, place } = modelOf(course, finding);
  const request = finding.trial?.outcome.request;
  const now = sorts.key(control, place.page);
  if (finding.trial?.outcome.session === 'signed out') return `signs out ${control.type} ${control.label}`;
  // Every page may have the same button to unfold a menu.
  if (!request && finding.observed === 'read' && control.type !== 'form' && control.row === undefined)
    return JSON.stringify([control.label, control.classes, control.place]);
  if (control.type !== 'script') return now + course.key.slice(course.key.lastIndexOf(']') + 1);
  const words = request?.values
    .filter(({ name, value }) => isSelector(name, value) || /^(true|false)$/.test(value) === false)
    .map(({ name, value }) => (isSelector(name, value) || name === 'query' ? value : name));
  return request && request.method !== 'GET'
    ? JSON.stringify([JSON.parse(now)[2], request.method, sorts.page(request.url), words, finding.observed])
    : course.key;
}

function caseOf(group: Course[]): Bindable<ObserveCase> {
  const whole: Operation = {
    key: group[0]?.key ?? '',
    instances: group.flatMap(({ instances }) => instances),
    trials: group.flatMap(({ trials }) => trials),
    seen: Math.max(...group.map(({ seen }) => seen)),
    unfinished: group.some(({ unfinished }) => unfinished),
    vouched: group.every(({ vouched }) => vouched),
  };
  const finding = findingOf(whole);
  const { observed, reason, trial } = finding;
  const { control, place } = modelOf(whole, finding);
  const selector = control.choice ?? control.hidden?.find(({ name, value }) => isSelector(name, value));
  const target: ObserveCase = {
    id: '',
    key: digestOf(whole.key),
    label: control.label || (control.fields[0]?.label ?? ''),
    page: shownAddress(place.page),
    observed,
    reason,
    type: control.type,
    method: trial?.outcome.request?.method ?? control.method,
    submitter: control.submitter,
    selector,
    fields: [
      ...new Set(control.fields.filter(({ unnamed }) => !unnamed || control.type === 'script').map(({ name }) => name)),
    ],
    ...(place.guest && { guest: true }),
    ...(place.after.length > 0 && { after: place.after }),
    trials: whole.trials.length,
    records: whole.seen,
    evidence: trial && evidenceOf(trial),
  };
  return {
    target,
    operation: foundOperation(whole, finding),
    courses: group.map(({ key }) => key),
    instances: whole.instances,
    trial,
  };
}

/** Gives each its port's id and endpoint. */
function name(all: Bindable[]): void {
  for (const one of all) {
    try {
      bindOperations(ORIGIN, [one.operation as FoundOperation]);
    } catch {
      // It is still reported, and listed among those that the panel lacks.
      [one.operation, one.target.id] = [undefined, 'operation'];
    }
  }
  const sayable = all.filter(({ operation }) => operation);
  for (let from = 0; from < sayable.length; from += PANEL_LIMITS.ports) {
    const part = sayable.slice(from, from + PANEL_LIMITS.ports);
    const { panel, ids } = bindOperations(
      ORIGIN,
      part.map(({ operation }) => operation as FoundOperation),
    );
    for (const [at, { target }] of part.entries())
      Object.assign(target, { id: ids[at], endpoint: panel.ports.find(({ id }) => id === ids[at])?.endpoint });
  }
  for (const [at, { id }] of withDistinctIds(all.map(({ target }) => target)).entries())
    Object.assign(all[at]?.target ?? {}, { id });
}

export function sortFindings(atlas: Atlas): Sorted {
  atlas.vouch();
  const confirms = confirmingLinks(atlas);
  const unreached = new Map(atlas.unreached);
  const operations: { course: Course; identity: string }[] = [];
  for (const course of atlas.courses.values()) {
    const finding = findingOf(course);
    const reason = exclusion(course, finding, confirms);
    const { control, place } = modelOf(course, finding);
    const address = shownAddress(control.url ?? place.page);
    const tried = new Set(course.trials.map(({ instance }) => instance)).size;
    const sort = control.type === 'link' ? atlas.sorts.page(control.url ?? ORIGIN) : course.key;
    if (reason === undefined) operations.push({ course, identity: identityOf(course, finding, atlas) });
    else if (reason && !unreached.has(sort) && !(place.guest && tried > 0))
      unreached.set(sort, { address, label: control.label, reason });
    else if (!reason && control.type === 'link' && course.seen > tried + 1 && tried > 1)
      unreached.set(sort, {
        address,
        label: control.label,
        reason: `${tried} of at least ${course.seen} addresses of this sort were opened`,
      });
  }
  const cases = groupBy(
    operations.sort((a, b) => (a.course.key < b.course.key ? -1 : 1)),
    ({ identity }) => identity,
  ).map((group) => caseOf(group.map(({ course }) => course)));
  cases.sort((a, b) => Number(a.target.observed === 'read') - Number(b.target.observed === 'read'));
  const pages = pagesOf(atlas);
  name([...cases, ...pages]);
  cases.sort((a, b) => worstFirst(a.target, b.target));

  const keys = new Map(cases.flatMap(({ courses, target }) => courses.map((key) => [key, target.key])));
  const earlierOf = earlierChanges(atlas.courses.values(), keys);
  for (const { target, trial } of cases) {
    const earlier = trial ? earlierOf(trial) : [];
    if (target.evidence && earlier.length > 0) target.evidence.earlier = earlier;
  }
  const marked = new Set<string>();
  const maps = atlas.captured.flatMap(({ place, found }): AppMap[] => {
    const { picture } = place.capture ?? {};
    const marks = found.flatMap(({ key, control: { box, visible } }) =>
      box && visible && keys.has(key) && box.y < (picture?.height ?? 0) ? [{ ...box, key: keys.get(key) ?? '' }] : [],
    );
    if (!picture || marks.every(({ key }) => marked.has(key))) return [];
    for (const { key } of marks) marked.add(key);
    return [{ ...picture, title: place.title, page: shownAddress(place.page), marks }];
  });
  return { cases, pages, unreached: [...unreached.values()], maps };
}
