import type { ObjectSchema, Schema } from '../format/types.js';
import { joinAddress, relativeTo, splitAddress } from './address.js';
import { argumentKeys } from './argument-keys.js';
import { described, fieldArguments } from './fields.js';
import { type IsRecord, labelTemplate } from './group.js';
import { isToken, looksRandom, saysSignOut } from './looks.js';
import { type Folding, fold, type RecordKey } from './record-keys.js';
import type { FoundOperation, SeenControl, Sighting } from './seen.js';
import { numbered, type Part, type Slot, type Source, sentSlots, slotAt, slotsOf } from './slots.js';
import { LIVE, literal } from './template.js';
import type { Binding, Pair, Step } from './types.js';

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');

/** A key is named for its control or parameter. In a path, the last is `id`, and those before it say of what. */
function keyNames(keys: RecordKey[]): string[] {
  const unnamed = ({ slots: [{ part, name, around }] }: RecordKey): boolean =>
    (part !== 'query' && part !== 'hidden' && part !== 'submitter') || !name || around !== undefined;
  const loose = keys.filter(unnamed);
  const main = loose.findLast(({ slots }) => slots[0].source !== 'page') ?? loose.at(-1);
  const taken = keys.some((key) => !unnamed(key) && key.slots[0].name === 'id');
  return keys.map((key) => {
    const { name } = key.slots[0];
    if (!unnamed(key)) return name;
    return key === main && !taken ? 'id' : `${singular(name) || 'record'}_id`;
  });
}

/** Writes the model sighting's texts as templates. */
class Templates {
  private readonly slots: Map<string, Slot>;

  constructor(
    private readonly origin: string,
    private readonly folding: Folding,
    private readonly keyAt: ReadonlyMap<string, string>,
    private readonly telling: ReadonlySet<string>,
  ) {
    this.slots = new Map([...slotsOf(folding.model), ...sentSlots(folding.model)].map((slot) => [slot.at, slot]));
  }

  /** `text` is how the slot is written where it stands. */
  value(at: string, text: string): string {
    const slot = this.slots.get(at);
    const key = this.keyAt.get(at);
    if (key)
      return (slot?.around ?? ['', '']).map((side) => (isToken('', side) ? LIVE : literal(side))).join(`{${key}}`);
    if (this.telling.has(at)) return literal(text);
    if (!slot || slot.looks === 'live') return LIVE;
    const open = slot.source === 'page' ? false : this.folding.varying.has(at);
    const inherited = slot.looks === 'id' && (slot.part === 'path' || slot.source !== 0) && slot.source !== 'page';
    // A script puts what was typed into its request.
    const typed = slot.source === 'sent' && slot.part === 'query' && slot.looks !== 'selector';
    return open || inherited || typed ? LIVE : literal(text);
  }

  address(source: Source, url: string): string {
    const { segments, routeAt, query } = splitAddress(relativeTo(this.origin, url));
    // The scheme and host of another origin come first, and are no slots.
    const skipped = segments[0] === '' ? 0 : 2;
    const pairs = numbered(query).map(([key, { name, value }]) => ({
      name: /^[\da-f]{32}$/i.test(name) ? LIVE : literal(name),
      value: value === undefined ? undefined : this.value(slotAt(source, 'query', key), value),
    }));
    return joinAddress({
      segments: segments.map((text, at) =>
        at <= skipped ? literal(text) : this.value(slotAt(source, 'path', at - skipped), text),
      ),
      routeAt,
      query: source === 'page' ? pairs.filter(({ name, value }) => name !== LIVE && value !== LIVE) : pairs,
    });
  }

  /** Those of the pairs that name the record or the operation. */
  pinned(source: Source, part: Part, pairs: readonly Pair[] = []): Pair[] {
    return numbered(pairs).flatMap(([key, { name, value }]) => {
      const at = slotAt(source, part, key);
      const selects = this.slots.get(at)?.looks === 'selector' && source !== 'sent' && !this.folding.varying.has(at);
      return this.keyAt.has(at) || selects || this.telling.has(at) ? [{ name, value: this.value(at, value) }] : [];
    });
  }

  step(control: SeenControl, index: number, others: SeenControl[]): Step {
    const { type, method, url, submitter, choice, attributes = {} } = control;
    const labels = new Set(others.map((other) => labelTemplate(other).replace(/\d+/g, '')));
    const titled =
      labels.size > 1 || (type === 'link' && control.row?.startsWith(control.label) && this.keyAt.size > 0);
    const hidden = this.pinned(index, 'hidden', control.hidden);
    const names = new Set(control.hidden?.map(({ name }) => name).filter((name) => !/^[\da-f]{32}$/i.test(name)));
    const live = [...names].filter((name) => !hidden.some((pair) => pair.name === name));
    const marks = this.pinned(
      index,
      'attribute',
      Object.entries(attributes).map(([name, value]) => ({ name, value })),
    );
    const pressed = submitter && {
      name: this.value(slotAt(index, 'button', ' 0'), submitter.name),
      value: this.value(slotAt(index, 'submitter', `${submitter.name.replace(/\d+/g, '')} 0`), submitter.value),
    };
    return {
      type,
      label: titled ? LIVE : labelTemplate(control),
      ...(type === 'script' && control.row === undefined && { place: control.place }),
      ...(url !== undefined && { method, url: this.address(index, url) }),
      ...(hidden.length > 0 && { hidden }),
      ...(live.length > 0 && { live }),
      ...(pressed && { submitter: pressed }),
      ...(choice && { choice: { name: choice.name, value: choice.value } }),
      ...(marks.length > 0 && { attributes: Object.fromEntries(marks.map(({ name, value }) => [name, value])) }),
    };
  }
}

function keySchema({ slots: [slot], optional }: RecordKey, name: string): Schema {
  if (optional) return { type: 'string', description: 'Which part of the list to open, as in its links.' };
  const of = slot.part === 'path' && /^\p{L}[\p{L}_-]*$/u.test(slot.name) ? singular(slot.name) : 'record';
  const example = looksRandom(slot.value) ? '' : `, such as ${slot.value.slice(0, 60)}`;
  return { type: 'string', ...described(`The ${of}'s ${name}, as the pages that list it show it${example}.`) };
}

/** An operation's binding, with the arguments that it takes. The values of the `telling` slots are kept. */
export function bindingOf(
  origin: string,
  { kind, basis, script = false, signsOut, guest, sightings }: FoundOperation,
  isRecord: IsRecord,
  telling: ReadonlySet<string> = new Set(),
): { binding: Binding; parameters: ObjectSchema; model: Sighting } {
  const folding = fold(sightings, isRecord);
  const { model, keys } = folding;
  const stems = keyNames(keys);
  const othersAt = (index: number): SeenControl[] => sightings.flatMap(({ steps }) => steps[index] ?? []);
  // A name such as `qty[7]` holds its own row's id. Keys are not known yet, so `\0` and its number stand in for each.
  const nameTemplate =
    (index: number) =>
    (name: string): string => {
      const everywhere = othersAt(index).every(({ fields }) => fields?.some((field) => field.name === name));
      const [id] = /\d+/.exec(name) ?? [];
      const at = everywhere ? -1 : keys.findIndex(({ slots }) => slots[0].value === id);
      return at < 0 ? literal(name) : literal(name).replace(/\d+/, `\0${at}\0`);
    };
  const fields = model.steps.map((control, index) =>
    fieldArguments(control, othersAt(index), script, nameTemplate(index)),
  );
  const [first] = model.steps;
  const byText =
    first?.type === 'script' &&
    first.row !== undefined &&
    othersAt(0).length > 1 &&
    keys.every(({ slots }) => slots[0].source === 'page');
  const names = argumentKeys([...stems, ...fields.flat().map(({ name }) => name), ...(byText ? ['row'] : [])]);

  const parameters: ObjectSchema = { type: 'object', properties: {}, required: [], additionalProperties: false };
  let next = 0;
  const declare = (schema: Schema, required: boolean): string => {
    const key = names[next++] as string;
    parameters.properties[key] = schema;
    if (required) parameters.required.push(key);
    return key;
  };
  const keyAt = new Map(
    keys.flatMap((key, at) => {
      const name = declare(keySchema(key, stems[at] as string), !key.optional);
      return key.slots.map((slot) => [slot.at, name] as const);
    }),
  );
  const templates = new Templates(origin, folding, keyAt, telling);
  const steps = model.steps.map((control, index): Step => {
    const bound = (fields[index] ?? []).map(({ schema, required, bound }) => {
      const name = bound.name.replace(/\0(\d+)\0/, (_, at: string) => `{${names[Number(at)]}}`);
      return [declare(schema, required), { ...bound, name }] as const;
    });
    return {
      ...templates.step(control, index, othersAt(index)),
      ...(bound.length > 0 && { fields: Object.fromEntries(bound) }),
    };
  });
  if (byText && steps[0])
    steps[0].row = declare({ type: 'string', description: 'Text that only the row to act on has.' }, true);

  const values = templates.pinned('sent', 'hidden', model.sent?.values);
  const numeric = keys.flatMap((key, at) => (key.numeric && !key.optional ? [names[at] as string] : []));
  const binding: Binding = {
    kind,
    basis,
    page: templates.address('page', model.page),
    ...(script && { script }),
    ...((signsOut ?? (kind !== 'read' && model.steps.some(saysSignOut))) && { signsOut: true }),
    ...(guest && { guest: true }),
    steps,
    ...(script &&
      model.sent && {
        sends: {
          method: model.sent.method,
          url: templates.address('sent', model.sent.url),
          ...(values.length > 0 && { values }),
        },
      }),
    ...(numeric.length > 0 && { numeric }),
  };
  return { binding, parameters, model };
}
