import { isIdName } from './looks.js';
import type { SeenControl, Sighting } from './seen.js';
import { isLoose, type Slot, slotsOf } from './slots.js';
import { LIVE, literal } from './template.js';

/** Whether a slot's value names a record. */
export type IsRecord = (slot: Slot) => boolean;

export const byLooks: IsRecord = ({ looks }) => looks === 'id';

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export const withoutDigits = (text: string): string => text.replace(/\d+/g, '');

/** A label as a template. A title that it repeats from the start of its row ("Delete North bed") is left to the page. */
export function labelTemplate({ label, row = '' }: SeenControl): string {
  const wordsOf = (text: string): string[] => text.split(' ').map((word) => word.replace(/[^\p{L}\d]/gu, ''));
  const said = label.split(' ');
  const [own, others] = [wordsOf(label), wordsOf(row.replace(label, ' ')).filter(Boolean)];
  for (const start of [0, 1]) {
    const from = own.indexOf(others[start] as string, 1);
    if (from < 0) continue;
    const differs = own.findIndex((word, at) => at > from && word !== others[start + at - from]);
    return [
      literal(said.slice(0, from).join(' ')),
      LIVE,
      ...said.slice(differs < 0 ? said.length : differs).map(literal),
    ].join(' ');
  }
  return literal(label);
}

/** A control but for its values. A row's link is known by where it leads, since its label is often the record's title. */
function outline(control: SeenControl, named: boolean): unknown[] {
  const { type, method, choice, fields = [], place, row } = control;
  const label = type === 'link' && method !== 'POST' && named ? '' : withoutDigits(labelTemplate(control));
  const names = [...new Set(fields.filter(({ rows }) => !rows).map(({ name }) => withoutDigits(name)))];
  const where = type === 'script' && (row === undefined ? place : withoutDigits(place));
  return [type, method, label, choice?.name, choice?.value, names, where];
}

function valuesOf(slots: Slot[], isRecord: IsRecord, telling?: ReadonlySet<string>): unknown[] {
  const named = slots.some(isRecord);
  return slots.flatMap((slot) => {
    if (telling?.has(slot.at)) return [slot.at, slot.value];
    if (slot.looks === 'live' || (isLoose(slot) && slot.looks !== 'selector' && (named || slot.part === 'attribute')))
      return [];
    return [slot.at, isRecord(slot) ? [slot.around] : slot.value];
  });
}

export const pageShape = (sighting: Sighting, isRecord: IsRecord): string =>
  JSON.stringify(
    valuesOf(
      slotsOf(sighting).filter(({ source }) => source === 'page'),
      isRecord,
    ),
  );

function shape(sighting: Sighting, isRecord: IsRecord, telling?: ReadonlySet<string>): string {
  const { steps } = sighting;
  const own = slotsOf(sighting).filter(({ source }) => source !== 'page');
  const tiedToPage = steps.length === 0 || steps.some(({ type }) => type === 'script');
  return JSON.stringify([
    steps.map((control) => outline(control, own.some(isRecord))),
    valuesOf(own, isRecord, telling),
    tiedToPage && pageShape(sighting, isRecord),
  ]);
}

/** Equal for the same operation on records whose ids look like ids. It needs no other sighting, so it misses slugs. */
export const shapeOf = (sighting: Sighting): string => shape(sighting, byLooks);

/** Sets of words that each name a record: the same control has one in each row of a list, and is otherwise the same. */
function slugSets(sightings: Sighting[]): Slot[][] {
  const trials = sightings.flatMap((sighting) => {
    const [control, later] = sighting.steps;
    if (control?.row === undefined || later) return [];
    const slots = slotsOf(sighting).filter(({ source, looks }) => source === 0 && looks !== 'live');
    if (slots.some((slot) => slot.looks === 'id' && !isLoose(slot) && slot.part !== 'path')) return [];
    return slots
      .filter(({ looks, part, value }) => looks === 'word' && part !== 'button' && value !== '')
      .map((slot) => {
        const others = slots.filter(
          (other) => other.value !== slot.value && !(isLoose(other) && other.looks === 'word'),
        );
        const rest = others.map(({ at, value }) => [at, value]);
        const key = [sighting.page, withoutDigits(control.place), outline(control, true), slot.at, rest];
        return { slot, control, key: JSON.stringify(key) };
      });
  });
  return groupBy(trials, ({ key }) => key)
    .filter((set) => {
      const rows = new Set(set.map(({ control }) => control.row)).size;
      const values = new Set(set.map(({ slot }) => slot.value)).size;
      return values > 1 && rows > values / 2;
    })
    .map((set) => set.map(({ slot }) => slot));
}

/** Knows ids by their looks, and slugs from the lists among `sightings` and from the `named` slots. */
export function recordsIn(sightings: Sighting[], named: Slot[] = []): IsRecord {
  const keyOf = ({ part, route, name, value }: Slot): string => `${part === 'path' ? route : `?${name}`}\n${value}`;
  const slugs = new Set([...slugSets(sightings).flat(), ...named].map(keyOf));
  for (const slot of sightings.flatMap(slotsOf))
    if (slot.part === 'path' && slot.looks === 'selector') slugs.delete(keyOf(slot));
  return (slot) => slot.looks === 'id' || (slot.looks === 'word' && slugs.has(keyOf(slot)));
}

/** The slots that differ between controls of one row and record, and so tell operations apart, not records. */
export function tellingSlots(sightings: Sighting[], isRecord: IsRecord): Set<string> {
  const names = (slot: Slot): boolean => isRecord(slot) && (slot.part === 'path' || isIdName(slot.name));
  const telling = new Set<string>();
  const recordOf = (sighting: Sighting): string => {
    const ids = slotsOf(sighting).filter((slot) => slot.source !== 'page' && names(slot));
    // Rows may say the same, so without an id it takes their places to tell one row from two.
    const row = sighting.steps.map(({ row, place }) => (ids.length > 0 || row === undefined ? row : place));
    return JSON.stringify([sighting.page, row, ids.map(({ value }) => value)]);
  };
  for (const twins of groupBy(sightings, recordOf)) {
    const inRow = twins[0]?.steps[0]?.row !== undefined;
    const slots = twins
      .flatMap(slotsOf)
      .filter((slot) => slot.looks !== 'live' && slot.part !== 'attribute' && (inRow || !isRecord(slot)));
    for (const column of groupBy(slots, ({ at }) => at)) {
      if (column.some(({ value }) => value !== column[0]?.value)) telling.add(column[0]?.at ?? '');
    }
  }
  return telling;
}

/** Sorts sightings into operations: the rows of a list and the pages of records of one sort come together. */
export function groupSightings(sightings: Sighting[]): Sighting[][] {
  const isRecord = recordsIn(sightings);
  return groupBy(sightings, (sighting) => shape(sighting, isRecord)).flatMap((group) => {
    const telling = tellingSlots(group, isRecord);
    return telling.size === 0 ? [group] : groupBy(group, (sighting) => shape(sighting, isRecord, telling));
  });
}
