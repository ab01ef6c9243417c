import type { Pair } from '../../../hardwire/bindings/index.js';
import type { Exchange } from '../browser/traffic.js';
import type { SentRequest } from './task.js';

const MAX_VALUE = 400;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function pairsOf({ type, body }: Exchange['sent']): Promise<Pair[]> {
  const json = /^\s*\{/.test(body) ? parseJson(body) : undefined;
  const form = (): Promise<Iterable<[string, unknown]>> =>
    new Response(body, { headers: { 'content-type': type } }).formData().catch(() => []);
  return [...(json ? Object.entries(json) : body ? await form() : [])].map(([name, value]) => {
    const text = value instanceof File ? value.name : typeof value === 'string' ? value : JSON.stringify(value);
    return { name, value: text.slice(0, MAX_VALUE) };
  });
}

/** The request that a press was for: the first that is no GET, else the first page load, else the first of all. */
export function mainExchange(seen: Exchange[]): Exchange | undefined {
  const all = seen.filter(({ type, method }) => method !== 'GET' || !type?.includes('event-stream'));
  // Typing may fetch suggestions, or send a file ahead.
  const late = all.filter(({ early }) => !early);
  const exchanges = late.some(({ document, method }) => document || method !== 'GET') ? late : all;
  const acts = exchanges.filter(({ method }) => !/^(GET|HEAD|OPTIONS)$/.test(method));
  const page = exchanges.findIndex(({ document }) => document);
  // What the next page sends as it loads is not the press's.
  const own = acts.filter((one) => page < 0 || exchanges.indexOf(one) <= page);
  return own.find(({ document }) => document) ?? own[0] ?? exchanges[page] ?? exchanges[0];
}

export async function requestOf({ method, url, sent }: Exchange): Promise<SentRequest> {
  return { method, url, values: await pairsOf(sent) };
}
