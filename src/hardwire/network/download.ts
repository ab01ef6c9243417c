import { MIMEType } from 'node:util';
import { readUpTo } from '../../platform/bounded-read.js';
import { DeadlinePassed, withDeadline } from '../../platform/deadline.js';
import { decodePage } from '../../platform/page-bytes.js';
import { HardwireError } from '../format/error.js';
import { PAGE_LIMITS } from '../infer/page/parse.js';
import type { GuardOptions } from './guard.js';
import { checkTimeout } from './timeout.js';

const DEFAULT_TIMEOUT_MS = 6000;
const READABLE_TYPE = /json|html|xml|^text\/plain$/;

export interface NetworkOptions extends GuardOptions {
  /** For each request, from the lookup to the last byte: 1 to 120,000. Default: 6000. */
  timeoutMs?: number;
  /** The page's encoding, in place of the one that its header or its markup names. */
  charset?: string;
  /** The value of the Cookie header. */
  cookie?: string;
  /** Replaces our own client. It makes its own connections, so the guard then sees names only. */
  fetchImpl?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface FetchedPage {
  /** 0 if the request failed. */
  status: number;
  /** In lower case and without parameters; empty if there was none. */
  contentType: string;
  /** The encoding that the header names, on a body that was read. */
  charset?: string;
  /** Empty unless the status is 200 and the type JSON, HTML, XML or plain text. */
  body: string;
  /** Where a redirect, which is never followed, points. */
  redirect?: string;
  error?: 'timeout' | 'network' | 'body_too_large';
  /** What lay behind a `network` error: the system's code, such as ENOTFOUND, or else a message. */
  cause?: string;
}

function failure(error: FetchedPage['error'], cause?: string): FetchedPage {
  return { status: 0, contentType: '', body: '', error, ...(cause && { cause }) };
}

function mediaType(header: string | null): MIMEType | undefined {
  try {
    return new MIMEType(header ?? '');
  } catch {
    return undefined;
  }
}

/** Takes what is wanted of a response's body. */
type BodyReader = (response: Response, type: MIMEType | undefined) => Promise<Partial<FetchedPage>>;

async function readResponse(response: Response, readBody: BodyReader): Promise<FetchedPage> {
  const { status, headers } = response;
  const type = mediaType(headers.get('content-type'));
  const redirect = status >= 300 && status < 400 && headers.get('location');
  const page: FetchedPage = { status, contentType: type?.essence ?? '', body: '', ...(redirect && { redirect }) };
  return { ...page, ...(await readBody(response, type)) };
}

/** One GET, bounded in time. Only the guard's refusal and a bad option throw. */
export async function request(url: string, options: NetworkOptions, readBody: BodyReader): Promise<FetchedPage> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  checkTimeout(timeoutMs);
  const fetchImpl = options.fetchImpl ?? (await import('./guarded-fetch.js')).guardedFetch(options);
  const accept = 'text/html, application/json, text/plain, */*;q=0.1';
  const headers = { 'user-agent': 'hardwire', accept, ...(options.cookie && { cookie: options.cookie }) };
  try {
    return await withDeadline(timeoutMs, async (signal) =>
      readResponse(await fetchImpl(url, { method: 'GET', redirect: 'manual', headers, signal }), readBody),
    );
  } catch (error) {
    if (error instanceof DeadlinePassed) return failure('timeout');
    const cause = error instanceof Error ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
    if (cause instanceof HardwireError) throw cause;
    return failure('network', cause?.code ?? String(cause ?? error));
  }
}

/** The text of a page or document, unless it has more than `maxBytes`. */
export function download(url: string, maxBytes: number, options: NetworkOptions): Promise<FetchedPage> {
  return request(url, options, async ({ status, body }, type) => {
    if (status !== 200 || !body || !READABLE_TYPE.test(type?.essence ?? '')) return {};
    // The stream is already decompressed, so the bound holds for what a small archive unfolds to.
    const bytes = await readUpTo(body as unknown as AsyncIterable<Uint8Array>, maxBytes);
    if (!bytes) return failure('body_too_large');
    const charset = options.charset ?? type?.params.get('charset') ?? undefined;
    return { ...(charset && { charset }), body: await decodePage(bytes, charset) };
  });
}

/**
 * GETs up to 8 MiB from any URL. Unlike the other network functions it screens nothing by default:
 * pass `allowPrivate: false` for a URL that you did not choose.
 */
export function fetchPage(url: string | URL, options: NetworkOptions = {}): Promise<FetchedPage> {
  return download(String(url), PAGE_LIMITS.bytes, { ...options, allowPrivate: options.allowPrivate ?? true });
}
