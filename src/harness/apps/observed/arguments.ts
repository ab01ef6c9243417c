// The arguments with which a port does what the walk's trial did.
import { HIDDEN } from '../../../effects/index.js';
import { fitsAddress } from '../../../hardwire/bindings/address.js';
import type { Binding, Pair } from '../../../hardwire/bindings/index.js';
import { decodeQueryText, keysIn } from '../../../hardwire/bindings/template.js';
import type { Port, Schema } from '../../../hardwire/format/types.js';
import type { TrialEvidence } from '../../observe/result/report.js';
import { FILES } from '../../observe/walk/values.js';

/** A press, as the report has it. */
export type Made = Partial<Pick<TrialEvidence, 'input' | 'request'>> & { page: string };

type Texts = Record<string, string | string[]>;

/** The values that make a template such as `/plots/{id}/delete` read as `text`. */
function valuesIn(template: string, text: string): Texts {
  const pieces = template.split(/\{(?:\w+|\*)\}/).map((piece) => piece.replace(/[^\w]/g, '\\$&'));
  const found = new RegExp(`^${pieces.join('(.*?)')}$`, 's').exec(text)?.slice(1) ?? [];
  const keys = [...template.matchAll(/\{(\w+|\*)\}/g)].map(([, key]) => key);
  return Object.fromEntries(found.map((value, at) => [keys[at], value]));
}

function valuesInPairs(templates: readonly Pair[], pairs: readonly Pair[]): Texts {
  const own = templates.filter(({ name, value }) => keysIn(name + value).length > 0);
  const texts = ({ name, value }: Pair): string => `${name}=${value}`;
  return Object.assign({}, ...own.flatMap((template) => pairs.map((pair) => valuesIn(texts(template), texts(pair)))));
}

function partsOf(address: string): Pair[] {
  const [, path = '', query = '', route = ''] = /^([^?#]*)\??([^#]*)(.*)$/s.exec(address) ?? [];
  const pairs = [...new URLSearchParams(query)].map(([name, value]) => ({ name, value }));
  return [{ name: '/', value: decodeQueryText(path) }, { name: '#', value: decodeQueryText(route) }, ...pairs];
}

/** The report has only the name of the file that the walk sent. */
function upload(wanted: string | undefined): object {
  const [name, type, base64] = FILES.find(([name]) => name === wanted) ?? [];
  return { name, type, base64 };
}

function typed(schema: Schema, given: string | string[]): unknown {
  const texts = [given].flat();
  if (schema.type === 'array') return texts.map((text) => typed(schema.items ?? { type: 'string' }, text));
  if (schema.type === 'object') return upload(texts[0]);
  if (schema.type === 'boolean') return texts.length > 0;
  return schema.type === 'integer' || schema.type === 'number' ? Number(texts[0]) : texts[0];
}

/** The ids in `address`, if that is a page of the template's sort. */
export function idsOn(template: string, address: string): Texts {
  return fitsAddress(template, {}, address) ? valuesInPairs(partsOf(template), partsOf(address)) : {};
}

export function argumentsFor(
  { parameters }: Port,
  { page, steps, sends }: Binding,
  { page: seenOn, input = {}, request }: Made,
  password: string,
): Record<string, unknown> {
  const { url = '', values = [] } = request ?? {};
  const sent = [...partsOf(url), ...values];
  const fields = Object.entries(
    Object.assign({}, ...steps.map((step) => step.fields)) as NonNullable<Binding['steps'][number]['fields']>,
  );
  const secrets = fields.filter(([, { name }]) => input[name] === HIDDEN).map(([key]) => key);
  const templates = [
    ...steps.flatMap((step) => [
      ...partsOf(step.url ?? ''),
      ...(step.hidden ?? []),
      ...(step.submitter ? [step.submitter] : []),
    ]),
    ...partsOf(sends?.url ?? ''),
    ...(sends?.values ?? []),
  ];
  const texts: Texts = { ...valuesInPairs(templates, sent), ...valuesInPairs(partsOf(page), partsOf(seenOn)) };
  for (const [key, { name }] of fields) {
    // The report hides secrets. Of several, all but the present password are a new one.
    const isNew = secrets.length > 1 && !/old|current/i.test(name) && (secrets.length === 2 || key !== secrets[0]);
    const shown = parameters.required.includes(key) ? sent.find((pair) => pair.name === name)?.value : undefined;
    const given = secrets.includes(key) ? `${isNew ? 'new-' : ''}${password}` : (input[name] ?? shown);
    if (given !== undefined) texts[key] = given;
  }
  return Object.fromEntries(
    Object.entries(parameters.properties).flatMap(([key, schema]) => {
      // An id that only the markup held is not in the report, but the port gives it as its example.
      const example = parameters.required.includes(key) && /show it, such as (.*)\.$/s.exec(schema.description ?? '');
      const given = texts[key] ?? (example ? example[1] : undefined);
      return given === undefined || (given === '' && (schema.type !== 'string' || schema.enum))
        ? []
        : [[key, typed(schema, given)]];
    }),
  );
}
