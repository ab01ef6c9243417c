import { relativeTo, splitAddress } from './address.js';
import { HTMX, isReturnAddress, isSelector, isToken, isView, looksLikeId } from './looks.js';
import type { SeenControl, Sighting } from './seen.js';
import { decodeQueryText, decodeSegment } from './template.js';
import type { Pair } from './types.js';

/** The page, a step by its number, or the request that a script sent. */
export type Source = 'page' | 'sent' | number;
export type Part = 'path' | 'query' | 'hidden' | 'submitter' | 'button' | 'attribute';

/** A place in a sighting that may name a record. */
export interface Slot extends Pair {
  /** The same in every sighting of an operation. */
  at: string;
  source: Source;
  part: Part;
  /** The route that leads up to it, which says what sort of record it would name. */
  route: string;
  /** By its looks: an id, a fixed word that selects the operation, a value to leave to the page, or any word. */
  looks: 'id' | 'selector' | 'live' | 'word';
  /** The text around an id that is only part of a value, as in `delete:7`. */
  around?: [string, string];
}

/** A form with more holds a table, whose rows are named by something else. */
const MAX_HIDDEN = 100;
const PROGRAM = /\.(php|aspx?|cgi|pl|jsp|do|action)$/i;
const EMBEDDED_ID = /^(\D{1,200})([\da-f]{8}-[\da-f-]{27}|\d+)(\D{0,200})$/i;

export const slotAt = (source: Source, part: Part, name: string | number): string => `${source} ${part} ${name}`;

/** Tells apart the pairs that share a name. */
export function numbered<T extends { name: string }>(pairs: readonly T[]): [string, T][] {
  const counts = new Map<string, number>();
  return pairs.map((pair) => {
    const count = counts.get(pair.name) ?? 0;
    counts.set(pair.name, count + 1);
    return [`${pair.name} ${count}`, pair];
  });
}

function looksOf({ name, value }: Pair): Slot['looks'] {
  if (isToken(name, value) || isReturnAddress(value) || isView(name, value)) return 'live';
  if (isSelector(name, value)) return 'selector';
  return looksLikeId(value) ? 'id' : 'word';
}

function addressSlots(source: Source, url: string): { slots: Slot[]; route: string } {
  const { segments, query } = splitAddress(relativeTo(URL.parse(url)?.origin ?? 'http://localhost', url));
  let route = '';
  const slots = segments.map(decodeSegment).map((value, at, all): Slot => {
    // The word before an id names the sort of record, never a record.
    const looks = looksLikeId(value)
      ? 'id'
      : !value || PROGRAM.test(value) || looksLikeId(all[at + 1] ?? '')
        ? 'selector'
        : 'word';
    const slot: Slot = {
      at: slotAt(source, 'path', at),
      source,
      part: 'path',
      name: all[at - 1] ?? '',
      value,
      route,
      looks,
    };
    route += `${looks === 'id' ? '#' : value}/`;
    return slot;
  });
  for (const [key, pair] of numbered(query)) {
    const [name, value] = [decodeQueryText(pair.name), decodeQueryText(pair.value ?? '')];
    slots.push({
      at: slotAt(source, 'query', key),
      source,
      part: 'query',
      name,
      value,
      route: `${route}?${name}`,
      looks: looksOf({ name, value }),
    });
  }
  return { slots, route };
}

function pairSlots(source: Source, part: Part, route: string, pairs: readonly Pair[]): Slot[] {
  return numbered(pairs.slice(0, MAX_HIDDEN)).map(([key, { name, value }]) => {
    const slot: Slot = {
      at: slotAt(source, part, key),
      source,
      part,
      name,
      value,
      route: `${route}?${name}`,
      looks: looksOf({ name, value }),
    };
    const inMarkup = part === 'attribute' || part === 'button';
    const mayEmbed = inMarkup ? !looksLikeId(value) || /^[a-z]+[-_]\d+$/i.test(value) : slot.looks === 'selector';
    const [, before, id, after] = (mayEmbed && EMBEDDED_ID.exec(value)) || [];
    return id ? { ...slot, value: id, looks: 'id', around: [before ?? '', after ?? ''] } : slot;
  });
}

function controlSlots(control: SeenControl, step: number): Slot[] {
  const { type, url, hidden = [], submitter, attributes = {} } = control;
  const { slots, route } = url === undefined ? { slots: [], route: '' } : addressSlots(step, url);
  const scripted = type === 'script' || url === undefined || Object.keys(attributes).some((name) => HTMX.test(name));
  const markup = scripted ? Object.entries(attributes) : [];
  return [
    ...slots,
    ...pairSlots(step, 'button', route, submitter ? [{ name: '', value: submitter.name }] : []),
    ...pairSlots(
      step,
      'submitter',
      route,
      submitter ? [{ ...submitter, name: submitter.name.replace(/\d+/g, '') }] : [],
    ),
    ...pairSlots(step, 'hidden', route, hidden),
    ...pairSlots(
      step,
      'attribute',
      route,
      markup.map(([name, value]) => ({ name, value })),
    ),
  ];
}

const known = new WeakMap<Sighting, Slot[]>();

export function slotsOf(sighting: Sighting): Slot[] {
  const { page, steps } = sighting;
  const slots = known.get(sighting) ?? [...steps.flatMap(controlSlots), ...addressSlots('page', page).slots];
  known.set(sighting, slots);
  return slots;
}

export function sentSlots({ sent }: Sighting): Slot[] {
  if (!sent) return [];
  const { slots, route } = addressSlots('sent', sent.url);
  return [...slots, ...pairSlots('sent', 'hidden', route, sent.values ?? [])];
}

/** Hidden fields and attributes describe a record as often as they name it. */
export const isLoose = ({ part }: Slot): boolean => part === 'hidden' || part === 'attribute';
