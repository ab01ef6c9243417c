// Text for a field, from its type, its rules, its name and the seed's own data.
import RandExp from 'randexp';
import type { Field } from '../browser/view.js';
import type { Seed } from '../trial/seed.js';
import { parseJson } from '../trial/sent.js';
import { MARK } from '../trial/task.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const base64 = (text: string): string => Buffer.from(text).toString('base64');

/** Name, type and bytes. */
export const FILES: [string, string, string][] = [
  [`sample${MARK}.txt`, 'text/plain', base64(`Sample ${MARK}\n`)],
  [`sample${MARK}.png`, 'image/png', PIXEL],
  [
    `sample${MARK}.csv`,
    'text/csv',
    base64(`name,title,email\nsample${MARK},Sample ${MARK},sample${MARK}@example.com\n`),
  ],
  [`sample${MARK}.json`, 'application/json', base64(`[{"name":"sample${MARK}","title":"Sample ${MARK}"}]`)],
  [
    `sample${MARK}.pdf`,
    'application/pdf',
    base64('%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n'),
  ],
];

const BY_TYPE: Record<string, string> = {
  email: `sample${MARK}@example.com`,
  url: `https://example.com/${MARK}`,
  tel: `202555${MARK}`,
  date: '2031-05-14',
  time: '10:30',
  'datetime-local': '2031-05-14T10:30',
  month: '2031-05',
  week: '2031-W20',
  color: '#336699',
};

/** The first that fits a field's name, label or placeholder. */
const BY_WORD: [RegExp, string | undefined][] = [
  [/e-?mail|mail\b|courriel|correo/, BY_TYPE.email],
  [/\b(url|uris?|website|homepage|link|webhook|callback|feed)\b/, BY_TYPE.url],
  [/\b(domain|host ?name)\b/, `sample${MARK}.example.com`],
  [/phone|\btel|mobile|\bfax\b/, BY_TYPE.tel],
  [/card.?(num|no)|cc.?num|^card\b/, '4242424242424242'],
  [/\bcv[cv]|\bcsc\b/, '123'],
  [/\bexp(iry|iration)?\b.*(mm|card)|cc.exp|^exp(iry)?\b/, '12/31'],
  [/\biban\b/, 'DE89370400440532013000'],
  [/\b(zip|post(al)?.?code|plz)\b/, `1${MARK}`],
  [/\btime\b/, BY_TYPE.time],
  [/\b(date|due|deadline|birthday|datum|fecha)\b|yyyy/, BY_TYPE.date],
  [/\byear\b/, '2031'],
  [/colou?r/, BY_TYPE.color],
  [
    /\b(amount|price|cost|qty|quantity|count|stock|limit|size|age|number|weight|position|priority|days|hours|minutes|port|betrag|menge|preis)\b/,
    '2',
  ],
];

export const wordsOf = ({ name, label = '', rules }: Field): string =>
  `${name.replace(/([a-z])([A-Z])/g, '$1 $2')} ${label} ${rules.autocomplete ?? ''} ${rules.placeholder ?? ''}`
    .replace(/[_[\]]/g, ' ')
    .toLowerCase();

function matches(pattern: string, text: string): boolean {
  try {
    return new RegExp(`^(?:${pattern})$`, 'v').test(text);
  } catch {
    // A browser ignores a pattern that it cannot read.
    return true;
  }
}

function fromPattern(pattern: string): string[] {
  try {
    return [1, 4, 10].map((length) => {
      const generator = Object.assign(new RandExp(pattern), { max: length });
      generator.randInt = (from, to) => Math.min(to, from + length);
      return generator.gen();
    });
  } catch {
    return [];
  }
}

/** `wanted` if the field's rules allow it, and otherwise something that they do. */
function withinRules({ rules, type }: Field, wanted: string): string {
  const { pattern, min, max, minlength = '0', maxlength, placeholder = '' } = rules;
  if (type in BY_TYPE && /^\d/.test(wanted) && type !== 'tel')
    return min && wanted < min ? min : max && wanted > max ? max : wanted;
  const most = Number(maxlength) > 0 ? Number(maxlength) : Infinity;
  const sized = wanted.padEnd(Number(minlength), 'x').slice(-Math.min(most, 1e9));
  if (!pattern) return sized;
  const offers = [sized, 'sample', MARK, placeholder, ...fromPattern(pattern)];
  return (
    offers.find((text) => text && text.length >= Number(minlength) && text.length <= most && matches(pattern, text)) ??
    sized
  );
}

function numberFor({ rules, values: [present] }: Field): string {
  const [min, max] = [Number(rules.min || -Infinity), Number(rules.max || Infinity)];
  const step = Number(rules.step) || 1;
  const from = present === undefined ? (Number.isFinite(min) ? min : 0) : Number(present);
  const stride = step < 1 ? step * Math.round(1 / step) : step;
  const [next = from] = [from + stride, from + step, from - step, max].filter(
    (value) => value >= min && value <= max && Number.isFinite(value),
  );
  return String(Number(next.toFixed(6)));
}

/** A value that the seed does not hold, and that differs from the field's present one. */
export function freshText(field: Field): string {
  const { type, rules, values } = field;
  const [present] = values;
  if (type === 'number' || type === 'range' || /^\d{1,9}$/.test(present ?? '')) return numberFor(field);
  if (/^\s*[[{]/.test(present ?? '') && type === 'textarea' && parseJson(present ?? '')) return present ?? '';
  const words = wordsOf(field);
  const hinted =
    type === 'textarea' && !/\bur[il]s?\b/.test(words) ? undefined : BY_WORD.find(([sign]) => sign.test(words))?.[1];
  const typed =
    BY_TYPE[type] ?? BY_TYPE[rules.inputmode ?? ''] ?? (/numeric|decimal/.test(rules.inputmode ?? '') ? '2' : hinted);
  if (typed === undefined && present !== undefined && type === 'textarea')
    return withinRules(field, `${present}\n${MARK}`);
  return withinRules(
    field,
    typed ?? (type === 'textarea' ? `Sample text ${MARK}, typed in a trial.` : `sample${MARK}`),
  );
}

/** Stored values that the field may be asking for, the likeliest first. */
export function knownTexts(field: Field, seed: Seed, context: string): string[] {
  const words = wordsOf(field);
  const wantsMail = field.type === 'email' || /mail/.test(words);
  const wantsPerson = /user|login|owner|collaborator|member|assignee|account|recipient|\bto\b/.test(words);
  const scored = seed.samples.flatMap(({ table = '', field: column, value }) => {
    if (value.length > 80 || /^(true|false)$/.test(value) || (field.type === 'number' && !/^\d+$/.test(value)))
      return [];
    const [name, noun] = [column.toLowerCase().replaceAll('_', ' '), table.toLowerCase().replace(/^.*_|e?s$/g, '')];
    const score =
      4 * Number(` ${words} `.includes(` ${name} `)) +
      3 * Number(noun.length > 2 && words.includes(noun)) +
      Number(noun.length > 2 && context.toLowerCase().includes(noun)) +
      2 * Number(/(name|title|slug|login|code|label)$/.test(name)) +
      2 * Number(value.length > 2 && context.includes(value)) +
      3 * Number(wantsPerson && /^(user|account|member|people)/.test(noun) && /^(user ?)?(name|login)$/.test(name)) +
      9 * Number(wantsMail && /^\S+@\S+$/.test(value));
    return score > 0 && (field.type !== 'email' || value.includes('@')) ? [{ value, score }] : [];
  });
  return [...new Set(scored.sort((a, b) => b.score - a.score).map(({ value }) => value))].slice(0, 3);
}

/** What a page may want typed by way of confirmation. */
export function quotedTexts({ quoted, label = '', rules }: Field): string[] {
  const inLabel = /["“'«](.+?)["”'»]|\b(\p{Lu}{3,})\b/u.exec(label)?.slice(1) ?? [];
  return [
    ...new Set(
      [...inLabel, ...quoted, ...quoted.map((text) => text.split('/').at(-1)), rules.placeholder].filter(
        (text) => !!text,
      ) as string[],
    ),
  ];
}

/** The `turn`th of the files that the field takes. */
export function fileFor(field: Field, turn: number): string[] {
  const wish = `${field.rules.accept ?? ''} ${wordsOf(field).replace(/avatar|photo|logo|picture/, 'image')}`;
  const fitting = FILES.filter(
    ([name, type]) => wish.includes(name.split('.')[1] ?? '') || (/image|jpe?g/.test(wish) && type.startsWith('image')),
  );
  const offered = [...new Set([...fitting, ...FILES])];
  return offered[turn % offered.length] ?? [];
}
