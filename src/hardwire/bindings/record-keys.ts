import { groupBy, type IsRecord, pageShape } from './group.js';
import { isIdName, isNumber, isView, looksRandom } from './looks.js';
import type { SeenControl, Sighting } from './seen.js';
import { isLoose, type Slot, sentSlots, slotsOf } from './slots.js';

/** An argument that names a record. */
export interface RecordKey {
  /** Where it stands in the model sighting. The first is what it is named for. */
  slots: [Slot, ...Slot[]];
  numeric: boolean;
  /** It only chooses which page of a list is opened. */
  optional?: true;
}

/** Which of an operation's values name the record. */
export interface Folding {
  model: Sighting;
  keys: RecordKey[];
  /** The slots whose values differ between sightings. */
  varying: ReadonlySet<string>;
}

export function varyingSlots(sightings: Sighting[]): Set<string> {
  const columns = groupBy(sightings.flatMap(slotsOf), ({ at }) => at);
  const varies = (column: Slot[]): boolean =>
    column.length < sightings.length || column.some(({ value }) => value !== column[0]?.value);
  return new Set(columns.filter(varies).map((column) => column[0]?.at ?? ''));
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** A list with one row has no other to differ from, but a word that the row also shows is likely its name. */
function isShownIn({ row = '', label, fields = [] }: SeenControl, { value }: Slot): boolean {
  return (
    fields.length <= 1 && lettersOf(value).length > 1 && lettersOf(row.replace(label, '')).includes(lettersOf(value))
  );
}

const isFlag = ({ value }: Slot): boolean => value === '0' || value === '1';

/** Picks the keys for sightings on pages of one shape, from the surest evidence to the weakest. */
function keysOf(sightings: [Sighting, ...Sighting[]], varying: ReadonlySet<string>, isRecord: IsRecord): RecordKey[] {
  const [model] = sightings;
  const tables = sightings.map((one) => new Map(slotsOf(one).map(({ at, value }) => [at, value])));
  const column = ({ at }: Slot): (string | undefined)[] => tables.map((table) => table.get(at));
  const keys: RecordKey[] = [];
  const add = (slot: Slot, optional?: true): void =>
    void keys.push({
      slots: [slot],
      numeric: [slot.value, ...column(slot)].every((value) => value === undefined || isNumber(value)),
      ...(optional && { optional }),
    });
  const same = (a: Slot, b: Slot): boolean => a.value === b.value && column(a).join('\n') === column(b).join('\n');
  const twinOf = (slot: Slot): RecordKey | undefined => {
    const equal = keys.filter(
      ({ slots }) =>
        same(slots[0], slot) &&
        !slots.some(({ source, part }) => source === slot.source && part === 'path' && slot.part === 'path'),
    );
    return equal.find(({ slots }) => slots[0].route === slot.route) ?? equal.at(-1);
  };
  // One control that was seen twice is one record, though a time in its form has moved on.
  const controls = groupBy(sightings.entries(), ([, { page, steps }]) =>
    JSON.stringify([page, steps[0]?.place, steps[0]?.row]),
  ).flatMap((same) => same.slice(0, 1));
  /** How many controls the keys tell apart, with these further slots. */
  const told = (...more: Slot[]): number => {
    const ats = [...keys.map(({ slots }) => slots[0]), ...more].map(({ at }) => at);
    return new Set(controls.map(([index, { page }]) => JSON.stringify([page, ats.map((at) => tables[index]?.get(at))])))
      .size;
  };

  const all = slotsOf(model).filter(({ looks }) => looks !== 'selector');
  const onPage = all.filter(({ source }) => source === 'page');
  const [first] = model.steps;
  const inRow = first?.row !== undefined;
  const ticked = model.steps.findIndex(({ fields }) => fields?.some(({ rows }) => rows));
  const own = all.filter(
    ({ source, looks }) => typeof source === 'number' && looks !== 'live' && (ticked < 0 || source <= ticked),
  );
  const varies = (slot: Slot): boolean => varying.has(slot.at);
  const sent = sentSlots(model);

  for (const slot of own.filter((one) => one.part === 'path' && (isRecord(one) || varies(one)))) {
    const twin = twinOf(slot);
    const isOwn = inRow || varies(slot) || onPage.some((other) => same(other, slot));
    const isGuard = looksRandom(slot.value) && (!isOwn || (keys.length > 0 && !/s$/.test(slot.name)));
    if (twin) twin.slots.push(slot);
    else if (!isGuard && slot.source === 0) add(slot);
  }
  const rank = (slot: Slot): number =>
    4 * Number(!sent.some(({ value }) => value === slot.value)) +
    2 * Number(!isIdName(slot.name)) +
    Number(slot.looks !== 'id');
  const others = own.filter(({ part, value }) => part !== 'path' && value !== '').sort((a, b) => rank(a) - rank(b));
  for (const slot of others) {
    const twin = twinOf(slot);
    const named = isIdName(slot.name) && (slot.part !== 'attribute' || slot.looks === 'id');
    const shared =
      onPage.some((other) => same(other, slot)) && (named || (isRecord(slot) && (varies(slot) || !isFlag(slot))));
    const alone =
      keys.length === 0 &&
      controls.length === 1 &&
      (inRow
        ? named ||
          (slot.part !== 'attribute' && isShownIn(first, slot)) ||
          (isRecord(slot) && (!first?.fields?.length || (!isLoose(slot) && !isFlag(slot))))
        : named && !first?.fields?.length && slot.part !== 'attribute');
    if (twin && (varies(slot) || !isLoose(slot)) && (isRecord(slot) || varies(slot))) twin.slots.push(slot);
    else if (slot.source !== 0 || twin) continue;
    else if (shared || alone || told(slot) > told() || (named && slot.part === 'query')) add(slot);
  }
  for (const slot of onPage) {
    const twin = twinOf(slot);
    if (isView(slot.name, slot.value) && slot.part === 'query') add(slot, true);
    else if (slot.looks === 'live') continue;
    else if (twin && (isRecord(slot) || varies(slot) || isIdName(slot.name))) twin.slots.push(slot);
    else if (
      new Set(column(slot)).size > 1 ||
      (slot.part === 'path'
        ? isRecord(slot)
        : (isIdName(slot.name) && slot.value !== '') ||
          (isRecord(slot) && !isFlag(slot) && !keys.some(({ optional }) => !optional)))
    )
      add(slot);
  }
  // A later step that repeats a key, by its name and value, is about the same record.
  for (const slot of own.filter((one) => one.name && !keys.some(({ slots }) => slots.includes(one)))) {
    const key = keys.find(({ slots }) => slots.some((other) => other.name === slot.name && same(other, slot)));
    if (key && !key.optional && slot.source !== 0) key.slots.push(slot);
  }
  const hadOwn = keys.some(({ slots }) => slots[0].source !== 'page');
  for (const slot of sent.filter(({ looks }) => looks === 'id' || looks === 'word')) {
    const named = slot.part === 'path' || isIdName(slot.name);
    const twin = keys.findLast(
      ({ slots }) => slots[0].value === slot.value && !slots.some(({ source }) => source === 'sent'),
    );
    if (twin && named) twin.slots.push(slot);
    else if (named && slot.looks === 'id' && inRow && !hadOwn) add(slot);
  }
  return keys;
}

/** Of the pages that offer an operation, takes the sort that needs the fewest arguments, and a record's own before a list. */
export function fold(sightings: Sighting[], isKnown: IsRecord): Folding {
  // A word that no list showed, where the operation's other pages have their record, is a record too.
  const placeOf = ({ at, route }: Slot): string => `${at} ${route}`;
  const places = new Set(sightings.flatMap(slotsOf).filter(isKnown).map(placeOf));
  const isRecord: IsRecord = (slot) => isKnown(slot) || (slot.looks === 'word' && places.has(placeOf(slot)));
  const varying = varyingSlots(sightings);
  const views = (one: Sighting): number => slotsOf(one).filter(({ name, value }) => isView(name, value)).length;
  // A page is read by the address that shows the most ways to page and sort it.
  const sorts =
    sightings[0]?.steps.length === 0
      ? [sightings.toSorted((a, b) => views(b) - views(a))]
      : groupBy(sightings, (one) => pageShape(one, isRecord));
  // What a script sent was seen on one sort of page, and holds for that alone.
  const foldings = (sightings[0]?.sent ? sorts.slice(0, 1) : sorts).map((sort) => {
    const keys = keysOf(sort as [Sighting], varying, isRecord);
    const opened = keys.some(({ slots, optional }) => !optional && slots.some(({ source }) => source === 'page'));
    const fixed = slotsOf(sort[0] as Sighting).filter(
      ({ source, part }) => source === 'page' && part === 'query',
    ).length;
    return {
      model: sort[0] as Sighting,
      keys,
      varying,
      cost: 4 * keys.length - 2 * Number(opened) + Math.min(fixed, 1),
    };
  });
  return foldings.reduce((best, next) => (next.cost < best.cost ? next : best));
}
