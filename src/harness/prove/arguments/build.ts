import type { Tool } from '@modelcontextprotocol/client';
import type { Sample } from '../../../effects/index.js';
import { type Candidate, type Materials, plain, type Request } from './candidates.js';
import { numberCandidates, stringCandidates } from './scalars.js';
import { branchesOf, listOf, resolved, type Schema } from './schema.js';
import { soundsCreating, stems } from './words.js';

/** Which value each slot takes, by its path. The first is the default; `*` sets that of optional arguments. */
export type Choices = Readonly<Record<string, number>>;

/** A decision that went into a call. */
export interface Slot {
  path: string;
  /** Every value of a `menu` is tried: a boolean, an enum, a union, or whether an optional argument is there. */
  role: 'menu' | 'presence' | 'value';
  size: number;
  chosen: number;
  value: unknown;
}

export interface Built {
  arguments: Record<string, unknown>;
  slots: Slot[];
}

/** Below this depth nothing optional is filled in, which ends a recursive schema. */
const [OPTIONAL_DEPTH, MAX_DEPTH, MAX_SLOTS] = [5, 16, 500];
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** Makes one call's arguments. Calls with different `salt` have different new values. */
export function build(tool: Tool, materials: Materials, choices: Choices, salt: number): Built {
  const root = tool.inputSchema as Schema;
  const [slots, taken]: [Slot[], Sample[]] = [[], []];

  function pick(path: string, role: Slot['role'], candidates: Candidate[], otherwise: number = 0): unknown {
    const chosen = Math.min(choices[path] ?? otherwise, candidates.length - 1);
    const { value, from } = candidates[chosen] as Candidate;
    if (from) taken.push(from);
    slots.push({ path, role, size: candidates.length, chosen, value });
    return value;
  }

  function requestFor(schema: Schema, path: string, names: string[]): Request {
    const code = [...path].reduce((sum, sign) => (sum * 31 + sign.charCodeAt(0)) % 676, 0) + 676 * salt;
    const letters = [...code.toString(26).padStart(3, '0')].map((digit) => LETTERS[Number.parseInt(digit, 26)]);
    return {
      ...materials,
      schema,
      taken,
      words: stems(names.at(-1) ?? ''),
      context: [tool.name, ...names.slice(0, -1)].flatMap(stems),
      about: String(schema.description ?? schema.title ?? '').slice(0, 2000),
      toolAbout: `${tool.name} ${tool.description?.slice(0, 300) ?? ''}`,
      fresh: `proof${letters.join('')}`,
      creating: soundsCreating(tool.name),
    };
  }

  /** For an object whose schema names no members: parts of a record of the table that the call names, or of any. */
  function recordsFor(request: Request): Candidate[] {
    const table = taken.find(({ field }) => field === 'table') ?? materials.pool.withField('table')[0];
    const row = table ? materials.pool.rowOf(table) : [];
    const own = row
      .filter(({ field }) => field !== 'id')
      .map(({ field, value }) => [field, typeof value === 'string' ? request.fresh : value]);
    const [record, match] = [
      Object.fromEntries(own),
      Object.fromEntries(row.slice(0, 1).map(({ field, value }) => [field, value])),
    ];
    const selects = request.words.some((word) => /^(where|condition|filter|query|match)$/.test(word));
    return row.length === 0 ? [] : selects ? plain(match, record) : plain(record, match);
  }

  function make(given: unknown, path: string, names: string[], inherited?: string): unknown {
    const schema = { description: inherited, ...resolved(given, root) };
    const depth = path.split(/[.[|]/).length + (slots.length > MAX_SLOTS ? MAX_DEPTH : 0);
    // The items of a list may have to differ.
    const position = Number(/\[(\d+)\]$/.exec(path)?.[1] ?? 0);
    if (schema.const !== undefined) return schema.const;
    if (listOf(schema.enum).length > 0) return pick(path, 'menu', plain(...listOf(schema.enum)), position);
    if (depth > MAX_DEPTH) return null;
    const branches = branchesOf(schema, root);
    if (branches.length > 0) {
      const index = pick(
        `${path}|`,
        'menu',
        plain(...branches.keys()),
        depth > OPTIONAL_DEPTH + 3 ? branches.length : 0,
      );
      return make(branches[index as number], `${path}|${index}`, names);
    }
    const type = schema.type ?? (schema.properties ? 'object' : schema.items ? 'array' : 'string');
    if (type === 'null') return null;
    if (type === 'boolean')
      return pick(path, 'menu', schema.default === true ? plain(true, false) : plain(false, true));
    if (type === 'array') {
      const fixed = listOf(schema.prefixItems ?? (schema.items as Schema[]));
      const least = Math.min(100, Math.max(schema.minItems ?? 0, fixed.length, depth > OPTIONAL_DEPTH ? 0 : 1));
      const counts = [least, least + 1].filter((count) => count <= (schema.maxItems ?? (fixed.length || count)));
      const length = pick(`${path}[]`, 'value', plain(...(counts.length > 0 ? counts : [0]))) as number;
      return Array.from({ length }, (_, at) =>
        make(fixed[at] ?? schema.items, `${path}[${at}]`, names, schema.description),
      );
    }
    if (type === 'object') {
      const required = listOf(schema.required);
      const members = Object.entries({
        ...Object.fromEntries(required.map((name) => [name, {}])),
        ...schema.properties,
      });
      if (members.length === 0 && path !== '' && schema.additionalProperties !== false) {
        const request = requestFor(schema, path, names);
        const typed = resolved(schema.additionalProperties, root).type !== undefined;
        const member = typed ? make(schema.additionalProperties, `${path}.*`, ['value']) : request.fresh;
        return pick(path, 'value', [...recordsFor(request), ...plain({ name: member }, {})]);
      }
      const present = (name: string): unknown =>
        required.includes(name) ||
        (depth <= OPTIONAL_DEPTH && pick(`${path}.${name}?`, 'presence', plain(false, true), choices['*']));
      return Object.fromEntries(
        members.flatMap(([name, inner]) =>
          present(name) ? [[name, make(inner, `${path}.${name}`, [...names, name])]] : [],
        ),
      );
    }
    const request = requestFor(schema, path, names);
    if (type !== 'number' && type !== 'integer') return pick(path, 'value', stringCandidates(request));
    const numbers = numberCandidates(request);
    return pick(path, 'value', numbers, numbers[0]?.from ? 0 : position);
  }

  return { arguments: make({ ...root, type: 'object' }, '', []) as Record<string, unknown>, slots };
}
