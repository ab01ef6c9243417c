import { HardwireError } from '../format/error.js';
import { validatorOf } from '../format/params.js';
import type { Candidate, CandidateRequest, RequestPart } from './candidate.js';
import { encodeBody, encodeQuery, percentEncode, type RequestEntry, UTF_8 } from './request-body.js';

export type { RequestEntry } from './request-body.js';

/** The live page's value for each name in `request.hidden`. A name that occurs several times takes a list. */
export type HiddenValues = Readonly<Record<string, string | readonly string[]>>;

/** A request that `fetch(request.url, request)` can send. */
export interface BuiltRequest {
  method: string;
  /** For GET, with the entries in its query. */
  url: string;
  encoding: string;
  entries: RequestEntry[];
  headers: Record<string, string>;
  /** Bytes only where a legacy character encoding makes it no valid text. */
  body?: string | Uint8Array<ArrayBuffer>;
}

type Arguments = Readonly<Record<string, unknown>>;
type ArgumentPart = Extract<RequestPart, { argument: string }>;

const own = <T>(record: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** An order for the candidates of inferrers that do not record one. */
function impliedParts({ fields, hidden, selector, submitter }: CandidateRequest): RequestPart[] {
  return [
    ...hidden.filter((name) => name !== selector?.name).map((name) => ({ hidden: name })),
    ...Object.keys(fields).map((argument) => ({ argument })),
    ...(selector ? [selector] : []),
    ...(submitter?.name ? [{ name: submitter.name, value: submitter.value ?? '' }] : []),
  ];
}

/** Reads each argument once, since a group of checkboxes asks for it once a box. */
function argumentReader({ fields }: CandidateRequest, args: Arguments): (part: ArgumentPart) => RequestEntry[] {
  const read = new Map(
    Object.entries(fields).map(([key, field]) => {
      const value = own(args, key) ?? field.default ?? [];
      const texts = value === false ? [] : value === true ? ['on'] : [value].flat().map(String);
      return [key, { field, texts, chosen: new Set(texts), checked: value === true }];
    }),
  );
  return (part) => {
    const argument = read.get(part.argument);
    if (!argument) return [];
    const { field, texts, chosen, checked } = argument;
    const entries = (values: string[]): RequestEntry[] => values.map((value) => ({ name: field.name, value }));
    if ('checks' in part) return entries(checked || chosen.has(part.checks) ? [part.checks] : []);
    if (part.item !== undefined) {
      const rest = part.last ? texts.slice(part.item + 1) : [];
      return entries([texts[part.item] ?? '', ...rest]);
    }
    if (!field.options) return entries(texts);
    // A list sends its choices in page order. A value that it lacks may be one that a script adds.
    const listed = new Set(field.options);
    return entries([...field.options.filter((value) => chosen.has(value)), ...texts.filter((v) => !listed.has(v))]);
  };
}

function hiddenReader(values: HiddenValues): (name: string, otherwise?: string[]) => RequestEntry[] {
  const taken = new Map<string, number>();
  return (name, otherwise) => {
    const given = own(values, name);
    const index = taken.get(name) ?? 0;
    taken.set(name, index + 1);
    const live = typeof given === 'string' ? [given][index] : given?.[index];
    const sent = live === undefined ? otherwise : [live];
    if (sent) return sent.map((value) => ({ name, value }));
    const detail = index === 0 ? 'needs its value from the live page' : `needs a list of at least ${index + 1} values`;
    throw new HardwireError('hardwire_params_invalid', `hidden.${name}`, detail);
  };
}

/** The address with its live tokens. A hidden field of the same name, as forums have, sends the same value. */
function liveUrl({ url, address }: CandidateRequest, values: HiddenValues): string {
  if (!address) return url;
  const live = (name: string): string => encodeURIComponent(hiddenReader(values)(name)[0]?.value ?? '');
  return new URL(url).origin + address.map((part) => (typeof part === 'string' ? part : live(part.hidden))).join('');
}

/**
 * The request that a browser would send for a candidate. Pure: nothing is sent.
 * An argument that is left out keeps the page's default.
 *
 * @throws `hardwire_params_invalid` if the arguments do not fit the candidate, or a hidden value is missing.
 */
export function buildRequest(
  { request, parameters }: Pick<Candidate, 'request' | 'parameters'>,
  args: Arguments = {},
  hiddenValues: HiddenValues = {},
): BuiltRequest {
  validatorOf(parameters)(args);
  const readArgument = argumentReader(request, args);
  const readHidden = hiddenReader(hiddenValues);
  const crlf = (text: string): string => text.replace(/\r\n?|\n/g, '\r\n');
  const entries = (request.parts ?? impliedParts(request))
    .flatMap((part): RequestEntry[] => {
      if ('argument' in part) return readArgument(part);
      if ('hidden' in part) return readHidden(part.hidden, part.otherwise);
      return ['file' in part ? { name: part.file, value: '', file: true } : part];
    })
    .map((entry) => ({ ...entry, name: crlf(entry.name), value: crlf(entry.value) }));

  const { method, encoding, charset = UTF_8 } = request;
  const live = liveUrl(request, hiddenValues);
  const url = live.replace(/\{(\w+)\}/g, (slot, key: string) =>
    own(request.fields, key)?.in === 'path' ? percentEncode(String(args[key]), charset).replaceAll('+', '%20') : slot,
  );
  // htmx sends the values of a DELETE in its query.
  if (method !== 'GET' && method !== 'DELETE')
    return { method, url, encoding, entries, ...encodeBody(entries, encoding, charset) };
  // Only a link or a search template has a query of its own.
  const query = encodeQuery(entries, charset);
  // A browser ends a form's address in `?` even with nothing to send.
  const separator = url.includes('?')
    ? query && '&'
    : query || (url === live && method === 'GET' && !request.link)
      ? '?'
      : '';
  return { method, url: url + separator + query, encoding, entries, headers: {} };
}
