import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import { type Given, isMembers, RESERVED } from '../judge/findings.js';

export type Path = readonly (string | number)[];

export function valueAt(document: Given, path: Path): Given {
  return path.reduce<Given>((value, step) => (value as Record<string, Json> | undefined)?.[step], document);
}

/** A copy of the document with `value` at `path`, or with nothing there. */
export function replaced(document: Given, [step, ...rest]: Path, value: Given): Given {
  if (step === undefined) return value;
  const inner = replaced(valueAt(document, [step]), rest, value);
  if (Array.isArray(document)) return document.toSpliced(Number(step), 1, ...(inner === undefined ? [] : [inner]));
  const { [step]: _old, ...others } = document as JsonObject;
  return inner === undefined ? others : { ...(document as JsonObject), [step]: inner };
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export const around = (count: number): number[] => [count - 1, count, count + 1];
export const names = (count: number): string[] => times(count, (index) => `n${index}`);

/** What a loose test of truth takes for an absent member. */
export const BLANKS: Json[] = [null, '', 0, false, [], {}];

const INHERITED =
  'toString toLocaleString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable toJSON length then';
const RESERVED_ALIKE =
  '__proto proto __x__ __class__ __defineGetter__ __lookupSetter__ Constructor Prototype a.prototype';

/** The reserved names, those that only look reserved, and those that mean something to JavaScript or Python. */
export const ODD_NAMES = [
  ...RESERVED.flatMap((name) => [name, name.toUpperCase(), `${name}s`, `x${name}`, `${name} `]),
  ...`${RESERVED_ALIKE} ${INHERITED} 0 _ _a __a $ref @id x-a a[0]`.split(' '),
  ...['', ' '],
];

/** What a match by prefix, without case, after trimming or after Unicode normalization would take for `text`. */
export function nearMisses(text: string): string[] {
  const [first = '', ...rest] = text;
  const tail = rest.join('');
  const fullWidth = /[!-~]/.test(first) ? String.fromCharCode(first.charCodeAt(0) + 0xfee0) : first;
  const near = [
    ...[text.toUpperCase(), text.toLowerCase(), first.toUpperCase() + tail, fullWidth + tail, text.normalize('NFD')],
    ...[first, tail, [...text].slice(0, -1).join(''), text.split(/\b/)[0] as string],
    ...['s', '0', '-x', '.0', '/', ' ', '\n', '\0', '\u200b'].map((end) => text + end),
    ...['x', ' ', '\ufeff'].map((start) => start + text),
    ...[text.replaceAll('-', '_'), text.replace(/[-_ ]/g, ''), text.replace(/[A-Z]/g, (it) => `_${it.toLowerCase()}`)],
  ];
  return [...new Set(near)].filter((each) => each !== text);
}

/** Each word of a closed list, and its near misses. */
export function vocabulary(words: readonly string[]): string[] {
  return words.flatMap((word) => [word, ...nearMisses(word), word.slice(0, -3)]);
}

/** What could stand in place of any value: nothing, a blank, the same in another type, a near miss. */
export function standIns(value: Given): Given[] {
  const common = [undefined, ...BLANKS, true, 1, ...(value === undefined ? [] : [[value]])];
  if (typeof value === 'string') return [...common, ...nearMisses(value), 'constructor'];
  if (typeof value === 'number') return [...common, String(value), -value, value + 1, value + 0.5, value + 1e-9];
  if (Array.isArray(value)) return [...common, value[0], { ...value } as unknown as Json, JSON.stringify(value)];
  return [...common, JSON.stringify(value)];
}

/** Just below, at and above a limit in code units, in ways that tell units from bytes, code points and graphemes. */
export function lengths(most: number, start = ''): string[] {
  const filled = (unit: string, length: number): string => {
    const room = length - start.length;
    return start + 'a'.repeat(room % unit.length) + unit.repeat(Math.floor(room / unit.length));
  };
  const around = ['a', '🚢'].flatMap((unit) => [most - 1, most, most + 1].map((length) => filled(unit, length)));
  return [...around, filled('語', most), filled('e\u0301', most + 1), `${filled('a', most)} `, `${start}a`];
}

/** Free text that must stay as it is, and any length of it up to `most`. */
export function prose(most: number): string[] {
  const marks = ['a  b\r\n\tc', '</b>&amp;"\'\\u0041', '$& {0} %s', 'ﬁ\u202e\x7f\0', '\udc00a\ud800'];
  return [...lengths(most), ' ', '🚢', '0', 'null', ...marks];
}

/** The characters on both sides of each range in a pattern, at the start, in the middle and at the end of a word. */
export function spellings(): string[] {
  return [...'/09:@AZ[`az{_-.$é٣'].flatMap((char) => [`${char}b`, `b${char}b`, `b${char}`]);
}

/** The object with one more key, or with one key misspelt. `known` are the keys that it may have. */
export function strayKeys(object: Given, known: readonly string[], foreign: readonly string[]): Json[] {
  if (!isMembers(object)) return [];
  const misspelt = known.flatMap((key) =>
    [key.replace(/^./, (first) => first.toUpperCase()), key.slice(0, -1), `${key}s`, `${key} `].map(
      (name): [string, Json] => [name, object[key] ?? 'x'],
    ),
  );
  const odd = ['__proto__', 'constructor', 'toString', '', '_a', '$schema', 'x-a', '//', ...foreign];
  const added = [...misspelt, ...odd.map((name) => [name, 'x']), ...BLANKS.map((blank) => ['other', blank])];
  return (added as [string, Json][]).map(([name, value]) => ({ ...(object as JsonObject), [name]: value }));
}
