// The pages that become read ports.
import { groupBy } from '../../../hardwire/bindings/group.js';
import type { FoundOperation } from '../../../hardwire/bindings/index.js';
import { isView } from '../../../hardwire/bindings/looks.js';
import { ORIGIN } from '../browser/view.js';
import type { Atlas } from '../walk/atlas.js';
import { opensAfresh } from '../walk/course.js';
import { changed } from '../walk/operation.js';
import { shownAddress } from './evidence.js';
import { digestOf, type Target } from './report.js';
import { type Bindable, isServed } from './sightings.js';

/** A list is one page, however it is sorted and whichever part of it shows. */
function withoutView(page: string): string {
  const url = new URL(page);
  for (const [name, value] of [...url.searchParams]) if (isView(name, value)) url.searchParams.delete(name);
  return url.href;
}

export function pagesOf({ pages, courses, sorts }: Atlas): Bindable[] {
  const links = groupBy(
    [...courses.values()].filter(({ control }) => control.type === 'link'),
    ({ control }) => sorts.page(control.url ?? ORIGIN),
  );
  const bySort = new Map(links.map((group) => [sorts.page(group[0]?.control.url ?? ORIGIN), group]));
  const places = [...pages.values()].sort(
    (a, b) =>
      Number(a.guest) - Number(b.guest) ||
      a.page.split(/[?&]/).length - b.page.split(/[?&]/).length ||
      a.depth - b.depth ||
      (a.page < b.page ? -1 : 1),
  );
  return groupBy(places, ({ page }) => sorts.page(withoutView(page))).flatMap((group) => {
    const [place] = group;
    const leading = bySort.get(sorts.page(place?.page ?? ORIGIN)) ?? [];
    if (!place || leading.some(({ trials }) => trials.some(changed))) return [];
    const addresses = [
      ...group.map(({ page }) => page),
      ...leading.flatMap(({ instances }) => instances.map(({ control }) => control.url ?? place.page)),
    ];
    const sightings = [...new Set(addresses.filter(opensAfresh))].slice(0, 12).map((page) => ({ page, steps: [] }));
    const ofRecord = sorts.page(place.page).includes('#');
    const target: Target = {
      id: '',
      key: digestOf(sorts.page(place.page)),
      label: place.title,
      page: shownAddress(place.page),
      observed: 'read',
      method: 'GET',
      fields: [],
    };
    const script =
      place.scripted ||
      place.page.includes('#') ||
      place.route.some((step) => 'press' in step && step.press.type === 'script') ||
      isServed(place, place.title) === false;
    const operation: FoundOperation = {
      kind: 'read',
      basis: 'observed',
      script,
      sightings,
      ...(!ofRecord && place.title && { summary: `Read the page "${place.title}" (${target.page}).` }),
    };
    return sightings.length > 0 ? [{ target, operation, courses: [], instances: [] }] : [];
  });
}
