import { withoutTokens } from '../../platform/url-tokens.js';
import { HardwireError } from '../format/error.js';
import { isReturnAddress, isToken, isView } from './looks.js';
import { decodeQueryText, decodeSegment, fixedParts, spans, type Values } from './template.js';

/** A path or a template of one, cut where a value can stand. Nothing is decoded. */
export interface Address {
  /** Split at each slash, with a single-page app's `#` route following the path. */
  segments: string[];
  /** Where that route starts among the segments. */
  routeAt: number;
  query: { name: string; value: string | undefined }[];
}

/** An address without its origin if that is `origin`, and with a fragment only if that is a route. */
export function relativeTo(origin: string, url: string): string {
  const parsed = URL.parse(url, origin);
  if (!parsed) return url;
  const pathname = parsed.pathname.replace(/;[^/]*/g, (parameters) => withoutTokens(parameters));
  const path = pathname + parsed.search + (/^#!?\//.test(parsed.hash) ? parsed.hash : '');
  return parsed.origin === origin ? path : parsed.origin + path;
}

export function splitAddress(text: string): Address {
  const [, path = '', query = '', route] = /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s.exec(text) ?? [];
  const segments = path.split('/');
  return {
    segments: [...segments, ...(route?.split('/') ?? [])],
    routeAt: segments.length,
    query: query
      .split('&')
      .filter(Boolean)
      .map((pair) => {
        const at = pair.indexOf('=');
        return at < 0 ? { name: pair, value: undefined } : { name: pair.slice(0, at), value: pair.slice(at + 1) };
      }),
  };
}

export function joinAddress({ segments, routeAt, query }: Address): string {
  const search = query.map(({ name, value }) => (value === undefined ? name : `${name}=${value}`)).join('&');
  const route = segments.slice(routeAt).join('/');
  return segments.slice(0, routeAt).join('/') + (search && `?${search}`) + (route && `#${route}`);
}

/** Servers and proxies decode a slash or resolve a dot before they route, so encoding them is not enough. */
const LEAVES_SEGMENT = /^\.{0,2}$|^\.\.;|[/\\]|%(2e|2f|5c)|\p{Cc}/iu;

const encode = (value: string): string => encodeURIComponent(Buffer.from(value).toString());

function encodeSegment(value: string): string {
  if (!LEAVES_SEGMENT.test(value)) return encode(value);
  throw new HardwireError(
    'hardwire_params_invalid',
    '',
    'an id in a path must not be empty or a dot, nor hold a slash',
  );
}

/** The path that a template gives for these arguments. A query parameter whose argument was left out is dropped. */
export function fillAddress(template: string, args: Values): string {
  const { segments, routeAt, query } = splitAddress(template);
  return joinAddress({
    segments: segments.map((segment) => fixedParts(segment, args, { value: encodeSegment }).join('')),
    routeAt,
    query: query.flatMap(({ name, value }) => {
      const [filled, ...open] = value === undefined ? [] : fixedParts(value, args, { value: encode });
      return open.length > 0 ? [] : [{ name: fixedParts(name, {}).join(''), value: filled }];
    }),
  });
}

/** Whether a live address is the template's. Parameters that only page, sort, guard or lead back may come and go. */
export function fitsAddress(template: string, args: Values, address: string): boolean {
  const [wanted, live] = [splitAddress(template), splitAddress(address)];
  const fitsSegment = (segment: string, at: number): boolean =>
    spans(fixedParts(segment, args, { text: decodeSegment }), decodeSegment(live.segments[at] ?? ''));
  if (wanted.segments.length !== live.segments.length || !wanted.segments.every(fitsSegment)) return false;

  const rest = live.query.map(({ name, value = '' }) => ({
    name: decodeQueryText(name),
    value: decodeQueryText(value),
  }));
  const partsOf = (text: string): string[] => fixedParts(text, args, { text: decodeQueryText });
  for (const { name, value = '' } of wanted.query) {
    const [names, values] = [partsOf(name), partsOf(value)];
    const at = rest.findIndex((pair) => spans(names, pair.name) && spans(values, pair.value));
    if (at >= 0) rest.splice(at, 1);
    else if (values.length === 1 || values.some(Boolean)) return false;
  }
  return rest.every(({ name, value }) => isView(name, value) || isReturnAddress(value) || isToken(name, value));
}
