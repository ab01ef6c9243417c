import { isObject } from '../../../hardwire/format/values.js';
import { NumberLiteral } from '../../adapter/protocol.js';

/** How a `$number` comes out: spelled as written for a request, as its value for an expectation. */
type NumberForm = (text: string) => unknown;
type Expand = (value: unknown, index?: string) => unknown;

/** Zero-padded, so that names made from them sort as the numbers do. */
function indexes(count: number): string[] {
  const width = String(count - 1).length;
  return Array.from({ length: count }, (_, index) => String(index).padStart(width, '0'));
}

/** The schema of vectors guarantees the shape of each argument. */
const SHORTHANDS: Record<string, (argument: never, expand: Expand, number: NumberForm) => unknown> = {
  $text: (parts: (string | [string, number])[]) =>
    parts.map((part) => (typeof part === 'string' ? part : part[0].repeat(part[1]))).join(''),
  $list: ([item, count]: [unknown, number], expand) =>
    typeof item === 'number' ? Array(count).fill(item) : indexes(count).map((index) => expand(item, index)),
  $keys: ([key, item, count]: [string, unknown, number], expand) =>
    Object.fromEntries(indexes(count).map((index) => [expand(key, index), expand(item, index)])),
  $number: (text: string, _expand, number) => number(text),
};

function expander(number: NumberForm): (value: unknown) => unknown {
  const expand: Expand = (value, index) => {
    if (typeof value === 'string') return index === undefined ? value : value.replaceAll('{i}', index);
    if (Array.isArray(value)) return value.map((item) => expand(item, index));
    if (!isObject(value)) return value;
    const shorthand = Object.entries(SHORTHANDS).find(([name]) => Object.hasOwn(value, name));
    if (shorthand) return shorthand[1](value[shorthand[0]] as never, expand, number);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item, index)]));
  };
  return (value) => expand(value);
}

/** Writes out the shorthands of a case's input, for `toWire`. */
export const expandInput: (value: unknown) => unknown = expander((text) => new NumberLiteral(text));

export const expandExpected: (value: unknown) => unknown = expander(Number);

/** Whether a shorthand repeats something 100,000 times or more. */
export function isHuge(value: unknown): boolean {
  return /,\d{6,}\]/.test(JSON.stringify(value));
}
