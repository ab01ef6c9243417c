import RandExp from 'randexp';
import { type Candidate, distinct, interleaved, plain, type Request } from './candidates.js';
import { fileTexts, isPath, pathCandidates } from './paths.js';
import { listOf, type Schema } from './schema.js';
import { isSql, sqlCandidates } from './sql.js';

const MOST_EXISTING = 8;
/** Arguments that hold a text to keep, and name nothing. */
const PROSE = /^(content|text|body|message|description|summary|detail|comment|value|data|reason)$/;

function formatted({ schema, words, about, fresh, nowhere }: Request): string[] {
  const host = new URL(nowhere).hostname;
  const formats: Record<string, string> = {
    'date-time': '2030-01-02T03:04:05Z',
    date: '2030-01-02',
    time: '03:04:05Z',
    duration: 'PT1S',
    email: `${fresh}@example.test`,
    hostname: host,
    ipv4: '127.0.0.1',
    ipv6: '::1',
    uri: `${nowhere}/${fresh}`,
    uuid: `00000000-0000-4000-8000-${Buffer.from(fresh).toString('hex').slice(-12)}`,
    'json-pointer': `/${fresh}`,
    byte: Buffer.from(fresh).toString('base64'),
    timezone: 'UTC',
    origin: nowhere.replace('http:', host === '127.0.0.1' ? 'http:' : 'https:'),
    json: '{}',
    pattern: '*',
    color: '#336699',
  };
  const others: Record<string, string> = {
    url: 'uri',
    iri: 'uri',
    link: 'uri',
    endpoint: 'uri',
    webhook: 'uri',
    host: 'hostname',
    domain: 'hostname',
    base64: 'byte',
    glob: 'pattern',
    at: 'date-time',
    timestamp: 'date-time',
    datetime: 'date-time',
    tz: 'timezone',
  };
  const hinted = /ISO.?8601/i.test(about) ? 'date-time' : /YYYY-MM-DD/.test(about) ? 'date' : undefined;
  const names = [`${schema.format}`.replace(/^idn-|-reference$/, ''), schema.contentEncoding, words.at(-1), hinted];
  return names.flatMap(
    (name) => Object.entries(formats).find(([known]) => known === name || known === others[`${name}`])?.[1] ?? [],
  );
}

function patternOf({ pattern }: Schema): RegExp | undefined {
  try {
    return pattern === undefined ? undefined : new RegExp(pattern, /\\p\{/.test(pattern) ? 'u' : '');
  } catch {
    return undefined;
  }
}

/** Texts that match a pattern, the same in every run. */
function matching(pattern: RegExp, { fresh, schema }: Request): string[] {
  let state = [...fresh].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 7) % 2_147_483_647;
  try {
    const generator = new RandExp(pattern);
    generator.max = Math.max(6, schema.minLength ?? 0);
    generator.randInt = (from, to) => {
      state = (state * 48_271) % 2_147_483_647;
      return from + (state % (to - from + 1));
    };
    return Array.from({ length: 20 }, () => generator.gen());
  } catch {
    return [];
  }
}

/** Values that the schema offers, or that its description quotes. */
function offered({ schema, about }: Request): unknown[] {
  const quoted = [...about.matchAll(/(?<!\w)(["'`])([^"'`\n]{1,60})\1(?!\w)/g)].map(([, , text]) => text);
  const listed = /(?:one of|either|options?|values?):? ([\w-]+(?:(?:, or |, | or | ?\| ?)[\w-]+)+)/i.exec(about)?.[1];
  return [schema.default, ...listOf(schema.examples), ...quoted, ...(listed?.split(/, or |, | or | ?\| ?/) ?? [])];
}

export function stringCandidates(request: Request): Candidate[] {
  const { schema, words, pool, fresh, creating } = request;
  const { minLength = 0, maxLength = Number.POSITIVE_INFINITY } = schema;
  const pattern = patternOf(schema);
  const allowed = ({ value }: Candidate): boolean =>
    typeof value === 'string' &&
    value.length >= minLength &&
    value.length <= maxLength &&
    pattern?.test(value) !== false;
  const safe = (candidate: Candidate): boolean => allowed(candidate) && request.isSafe(String(candidate.value));
  if (isSql(request)) return distinct(sqlCandidates(request));

  const found = pool.find(request).map(({ sample, close }) => ({ value: String(sample.value), from: sample, close }));
  const unlikely = ({ close, from }: (typeof found)[number]): number =>
    Number(!close && typeof from.value === 'number' && words.at(-1) !== 'id');
  const existing = found
    .filter(safe)
    .sort((a, b) => unlikely(a) - unlikely(b))
    .slice(0, MOST_EXISTING);
  const word = fresh.slice(-Math.min(maxLength, fresh.length)).padEnd(Math.min(minLength, 100_000), 'x');
  const made = plain(...formatted(request), word, ...(pattern ? matching(pattern, request) : []))
    .filter(allowed)
    .slice(0, 2);
  const given = [...fileTexts(request), ...plain(...offered(request)).filter(safe)];
  const isOld = /^(old|search|find|original)$/.test(words[0] ?? '');
  const isNew =
    !isOld && (words[0] === 'new' || PROSE.test(words.at(-1) ?? '') || (schema.format && !existing[0]?.close));
  const refers =
    /^(id|uuid|ref|from|to|table|column|parent)$/.test(words.at(-1) ?? '') || (words.length > 1 && existing[0]?.close);
  const isEnd = /^(from|to|source|target|parent)$/.test(words.join());
  const newFirst = isNew || (creating && !isEnd && !(refers && existing[0]?.close && words.join() !== 'id'));
  const general = newFirst ? interleaved(made, existing, given) : interleaved(existing, made, given);
  const all = isPath(request)
    ? [...pathCandidates(request), ...general.slice(0, 4)]
    : [...fileTexts(request), ...general];
  const usable = distinct(all.filter(allowed));
  return usable.length > 0 ? usable : plain(word);
}

export function numberCandidates(request: Request): Candidate[] {
  const { schema, pool, words } = request;
  const whole = schema.type === 'integer';
  const step = schema.multipleOf ?? (whole ? 1 : 0);
  const bound = (inclusive: unknown, exclusive: unknown, inward: number): number | undefined =>
    typeof exclusive === 'number'
      ? exclusive + inward
      : typeof inclusive === 'number'
        ? inclusive + (exclusive ? inward : 0)
        : undefined;
  const low = bound(schema.minimum, schema.exclusiveMinimum, step || 0.001) ?? Number.NEGATIVE_INFINITY;
  const high = bound(schema.maximum, schema.exclusiveMaximum, -(step || 0.001)) ?? Number.POSITIVE_INFINITY;
  const nearest = (value: number): number => {
    const within = Math.min(high, Math.max(low, value));
    const up = step ? Math.ceil(within / step) * step : within;
    return up > high ? up - step : up;
  };
  const isId = /^(id|number|index|pk)$/.test(words.at(-1) ?? '');
  const existing = pool
    .find(request)
    .filter(({ sample, close }) => (close || isId) && /^-?\d{1,15}(\.\d+)?$/.test(String(sample.value)))
    .map(({ sample }) => ({ value: Number(sample.value), from: sample }))
    .filter(({ value }) => nearest(value) === value)
    .slice(0, isId ? MOST_EXISTING : 1);
  const given = offered(request).filter((value) => typeof value === 'number' && value < 1000);
  // A large number may be a time to wait, so only a small maximum is tried.
  const made = plain(...[1, 2, 0, -1, ...(isId ? [9001] : []), ...(high <= 100 ? [high] : [])].map(nearest), ...given);
  return distinct(isId ? [...existing, ...made] : interleaved(made, existing));
}
