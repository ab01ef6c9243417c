import { basename } from 'node:path';
import { parseDocument, type Sample, samplesOfJson } from '../../../effects/index.js';
import { stems } from './words.js';

/** What is being looked for. */
export interface Need {
  /** The words of the argument's name. */
  words: string[];
  /** Those of the tool's name and of the enclosing arguments. */
  context: string[];
  /** What the call has taken so far. */
  taken: readonly Sample[];
}

const NAMING = ['id', 'key', 'name', 'slug', 'uuid', 'ref', 'title', 'token'];
const MAX_REPLY_SAMPLES = 200;

/** Names, ids and labelled values in a reply that is not JSON. */
function samplesOfText(store: string, text: string): Sample[] {
  return text
    .slice(0, 20_000)
    .split('\n')
    .flatMap((line, index) => {
      const place = { store, table: store, record: `${store}:/${index}` };
      const labelled = [...line.matchAll(/([A-Za-z][\w ]{0,24})\**[:=]\**\s*["'`]?([^"'`,;|()\s][^"'`,;|()]{0,80})/g)];
      const tokens = [
        ...line.matchAll(/["'`]([^"'`\s][^"'`]{0,80})["'`]/g),
        ...line.matchAll(/^\s*(?:[-*•]|\[\w+\])\s+([^:(]{1,80})/g),
        ...line.matchAll(/(?<![\w.:-])((?=[\w-]{0,40}\d)[\w-]{1,64})(?![\w-]|[.:]\d)/g),
      ];
      return [
        ...labelled.map(([, field = '', value = '']) => ({ ...place, field, value: value.trim() })),
        ...tokens.map(([, value = '']) => ({ ...place, field: 'token', value: value.trim() })),
      ];
    });
}

export function samplesOfReply(tool: string, text: string): Sample[] {
  const document = parseDocument(text) ?? parseDocument(text.slice(Math.max(0, text.search(/[[{]/))));
  const found = document
    ? samplesOfJson(tool, document).map((one) => ({ table: tool, ...one }))
    : samplesOfText(tool, text);
  return found.slice(0, MAX_REPLY_SAMPLES).map((one) => ({ ...one, table: one.table ?? tool }));
}

const related = (a: Sample, b: Sample): boolean =>
  a.store === b.store && (`${a.record}/`.startsWith(`${b.record}/`) || `${b.record}/`.startsWith(`${a.record}/`));

/** The values that exist: in the stores, and in replies. */
export class Pool {
  readonly #entries: { sample: Sample; field: string[]; table: string[] }[] = [];
  readonly #known = new Set<string>();
  readonly #naming = new Map<string, Set<string>>();

  constructor(samples: readonly Sample[] = []) {
    this.add(samples);
  }

  add(samples: readonly Sample[]): void {
    for (const sample of samples) {
      const name = JSON.stringify([sample.record, sample.field, sample.value]);
      if (this.#known.has(name)) continue;
      this.#known.add(name);
      const last = basename(String(sample.value));
      this.#naming.set(last, this.storesNaming(last).add(sample.store));
      this.#entries.push({ sample, field: stems(sample.field), table: stems(sample.table ?? sample.store) });
    }
  }

  get samples(): Sample[] {
    return this.#entries.map(({ sample }) => sample);
  }

  /** The stores and replies that hold a name, or a path that ends in it. */
  storesNaming(name: string): Set<string> {
    return this.#naming.get(name) ?? new Set();
  }

  withField(field: string): Sample[] {
    return this.samples.filter((sample) => sample.field === field);
  }

  /** A table's first row. One that has none gives its columns, each with its own name for a value. */
  rowOf(table: Sample): Sample[] {
    const row = this.samples.filter(({ record }) => record === `${table.record}/0`);
    const columns = this.withField('column').filter(({ record }) => record === table.record);
    return row.length > 0 ? row : columns.map((column) => ({ ...column, field: String(column.value) }));
  }

  /** The likeliest values first, each once. Those of a record that the call has already drawn on are likelier. */
  find({ words, context, taken }: Need): { sample: Sample; close: boolean }[] {
    const shared = (a: string[], b: string[]): number => a.filter((word) => b.includes(word)).length;
    const scored = this.#entries.flatMap(({ sample, field, table }) => {
      const ofSchema = sample.field === 'table' || sample.field === 'column';
      if (ofSchema && !words.some((word) => /^(table|column|field|collection|name|by|sort|order)$/.test(word)))
        return [];
      const naming = NAMING.includes(field.at(-1) ?? '');
      const alike =
        field.join() === words.join() ? 4 : field.at(-1) === words.at(-1) ? 2 : Math.min(1, shared(words, field));
      const owned = naming && shared(words, table) > 0 ? 3 : 0;
      const kin = taken.some((other) => related(other, sample)) ? 3 : 0;
      // A second argument that names a thing names another thing.
      const spent = taken.some((other) => other.value === sample.value && (other === sample || !kin)) ? 10 : 0;
      const isPeer = (other: Sample): boolean => other.field === sample.field && other.table === sample.table;
      const peer = /^(to|target|destination)$/.test(words.join()) && taken.some(isPeer) ? 2 : 0;
      const score =
        peer +
        alike +
        owned +
        (naming ? 0.5 : 0) +
        Math.min(1, shared(context, table)) +
        (alike + owned > 0 ? kin : kin / 2);
      // The items of a plain list have no name to go by.
      const listed = typeof sample.value === 'string' && (sample.field === 'value' || sample.field.endsWith('s'));
      if (typeof sample.value === 'boolean' || (score < 0.5 && !listed)) return [];
      return [{ sample, close: alike + owned >= 2, score: score - spent - (sample.field === 'token' ? 0.2 : 0) }];
    });
    const seen = new Set<string>();
    return scored
      .sort((a, b) => b.score - a.score)
      .filter(({ sample }) => !seen.has(`${sample.value}`) && seen.add(`${sample.value}`));
  }
}
