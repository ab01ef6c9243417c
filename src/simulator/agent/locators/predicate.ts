import type { Desktop } from '../../ui/desktop.js';
import type { UiElement } from '../../ui/element.js';
import { attributeReader } from '../attributes.js';
import { AgentError } from '../error.js';
import { isObject } from '../fields.js';

export type Predicate = (element: UiElement) => boolean;
type Operand = (element: UiElement) => unknown;
type Comparison = (left: unknown, right: unknown, flags: string) => boolean;

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?|[\w.]+|\[[cd]+\]|[=!<>]=|=[<>]|<>|&&|\|\||\S/gs;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const CONSTANTS: Record<string, number | null> = { TRUE: 1, YES: 1, FALSE: 0, NO: 0, NIL: null, NULL: null };

const texts =
  (test: (left: string, right: string, flags: string) => boolean): Comparison =>
  (left, right, flags) =>
    typeof left === 'string' && typeof right === 'string' && test(left, right, flags);
const ordered =
  (test: (left: number, right: number) => boolean): Comparison =>
  (left, right) =>
    typeof left === typeof right && left !== null && test(left as number, right as number);
const matches = (text: string, pattern: string, flags: string): boolean =>
  new RegExp(`^(?:${pattern})$`, flags.includes('c') ? 'is' : 's').test(text);
const wildcardsToPattern = (like: string): string =>
  like.replace(/\W/g, (sign) => ({ '*': '.*', '?': '.' })[sign] ?? `\\${sign}`);

const COMPARISONS: [names: string[], Comparison][] = [
  [['==', '='], (left, right) => left === right],
  [['!=', '<>'], (left, right) => left !== right],
  [['<'], ordered((left, right) => left < right)],
  [['>'], ordered((left, right) => left > right)],
  [['<=', '=<'], ordered((left, right) => left <= right)],
  [['>=', '=>'], ordered((left, right) => left >= right)],
  [['BEGINSWITH'], texts((left, right) => left.startsWith(right))],
  [['ENDSWITH'], texts((left, right) => left.endsWith(right))],
  [['CONTAINS'], texts((left, right) => right !== '' && left.includes(right))],
  [['LIKE'], texts((left, right, flags) => matches(left, wildcardsToPattern(right), flags))],
  [['MATCHES'], texts(matches)],
  [['IN'], (left, right) => (Array.isArray(right) || typeof right === 'string') && right.includes(left as string)],
  [['BETWEEN'], (left, right) => Array.isArray(right) && Number(left) >= right[0] && Number(left) <= right[1]],
];

/** Applies the `[c]` and `[d]` options. NSPredicate holds booleans as numbers. */
function fold(value: unknown, flags: string): unknown {
  if (Array.isArray(value)) return value.map((item) => fold(item, flags));
  if (typeof value !== 'string') return typeof value === 'boolean' ? Number(value) : (value ?? null);
  const plain = flags.includes('d') ? value.normalize('NFD').replace(/\p{M}/gu, '') : value;
  return flags.includes('c') ? plain.toLowerCase() : plain;
}

/** NSPredicate's comparisons and connectives, by recursive descent. */
class PredicateParser {
  private readonly tokens: string[];

  constructor(
    private readonly format: string,
    private readonly desktop: Desktop,
  ) {
    this.tokens = (format.match(TOKEN) ?? []).reverse();
  }

  parse(): Predicate {
    const predicate = this.disjunction();
    return this.tokens.length === 0 ? predicate : this.refuse();
  }

  /** Foundation raises its own exception, which the agent does not map to an invalid selector. */
  private refuse(): never {
    throw new AgentError('unknown error', `Unable to parse the format string "${this.format}"`);
  }

  private accept(...words: string[]): boolean {
    return words.includes(this.tokens.at(-1)?.toUpperCase() ?? '') && this.tokens.pop() !== undefined;
  }

  private separated<T>(separators: string[], item: () => T): T[] {
    const items = [item()];
    while (this.accept(...separators)) items.push(item());
    return items;
  }

  private disjunction(): Predicate {
    const options = this.separated(['OR', '||'], () => this.separated(['AND', '&&'], () => this.term()));
    return (element) => options.some((terms) => terms.every((term) => term(element)));
  }

  private term(): Predicate {
    if (this.accept('TRUEPREDICATE')) return () => true;
    if (this.accept('FALSEPREDICATE')) return () => false;
    if (this.accept('NOT', '!')) {
      const negated = this.term();
      return (element) => !negated(element);
    }
    if (!this.accept('(')) return this.comparison();
    const inner = this.disjunction();
    return this.accept(')') ? inner : this.refuse();
  }

  private comparison(): Predicate {
    const left = this.operand();
    const [names, compare] = COMPARISONS.find(([words]) => this.accept(...words)) ?? this.refuse();
    const flags = this.tokens.at(-1)?.startsWith('[') ? (this.tokens.pop() ?? '') : '';
    const right = this.operand();
    // Lower-casing a regular expression would change its escapes.
    const rightFlags = names[0] === 'MATCHES' ? '' : flags;
    return (element) => compare(fold(left(element), flags), fold(right(element), rightFlags), flags);
  }

  private operand(): Operand {
    if (this.accept('{')) {
      const items = this.separated([','], () => this.operand());
      return this.accept('}') ? (element) => items.map((item) => item(element)) : this.refuse();
    }
    const token = this.tokens.pop() ?? this.refuse();
    if (/^["']./s.test(token)) {
      const text = token.slice(1, -1).replace(/\\(.)/gs, (_, sign: string) => ESCAPES[sign] ?? sign);
      return () => text;
    }
    if (/^-?\d/.test(token)) return () => Number(token);
    if (token.toUpperCase() in CONSTANTS) return () => CONSTANTS[token.toUpperCase()];
    if (!/^\w/.test(token)) this.refuse();
    const [name = '', side] = token.split('.');
    const read = attributeReader(name);
    return (element) => {
      const value: unknown = read(element, this.desktop);
      return side && isObject(value) ? value[side] : value;
    };
  }
}

export function parsePredicate(format: string, desktop: Desktop): Predicate {
  return new PredicateParser(format, desktop).parse();
}
