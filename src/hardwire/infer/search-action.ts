import { withoutTokens } from '../../platform/url-tokens.js';
import { URL_ENCODED } from '../bindings/request-body.js';
import { isObject } from '../format/values.js';
import type { Details, Operation } from './operation.js';
import { endpointOf, isWeb, type PageAddress, resolve } from './page/address.js';
import { attribute, rawText } from './page/element.js';
import type { Page } from './page/scan.js';

const SEARCH_ACTION = /^(https?:\/\/schema\.org\/|schema:)?SearchAction$/;
const PLACEHOLDER = /\{[^{}]*\}|%7B\w+%7D/i;
const MAX_DEPTH = 12;

function* searchActions(value: unknown, depth: number): Generator<Record<string, unknown>> {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
  if (isObject(value) && [value['@type']].flat().some((type) => typeof type === 'string' && SEARCH_ACTION.test(type)))
    yield value;
  else for (const child of Object.values(value)) yield* searchActions(child, depth + 1);
}

function templatesOf(action: Record<string, unknown>): string[] {
  return [action.target ?? action.url]
    .flat()
    .map((target) => (isObject(target) ? (target.urlTemplate ?? target.url ?? target['@id']) : target))
    .filter((template) => typeof template === 'string');
}

function detailsOf(url: URL, address: PageAddress): Details {
  const pairs = [...url.searchParams];
  const slot = pairs.find(([, value]) => PLACEHOLDER.test(value));
  const inPath = PLACEHOLDER.test(url.pathname);
  const parts = pairs
    .filter((pair) => pair === slot || !PLACEHOLDER.test(pair[1]))
    .map((pair) => (pair === slot ? { argument: 'query' } : { name: pair[0], value: pair[1] }));
  const bare = new URL(url);
  bare.search = '';
  const href = bare.href.replace(PLACEHOLDER, '{query}');
  return {
    evidence: [],
    parameters: {
      type: 'object',
      properties: { query: { type: 'string', description: 'Search terms.' } },
      required: ['query'],
    },
    endpoint: inPath ? undefined : endpointOf(bare.href, address),
    request: {
      method: 'GET',
      url: href,
      encoding: URL_ENCODED,
      fields: { query: inPath ? { name: 'query', in: 'path' } : { name: slot?.[0] ?? 'query' } },
      hidden: [],
      parts: slot || inPath ? parts : [...parts, { argument: 'query' }],
    },
  };
}

/** The searches that a page declares in JSON-LD. */
export function searchActionOperations({ scripts }: Page, address: PageAddress, notes: Set<string>): Operation[] {
  const operations: Operation[] = [];
  for (const script of scripts) {
    if (!/^\s*application\/ld\+json\s*(;|$)/i.test(attribute(script, 'type') ?? '')) continue;
    const source = rawText(script);
    if (!source.includes('SearchAction')) continue;
    let data: unknown;
    try {
      data = JSON.parse(source);
    } catch {
      notes.add('A JSON-LD script that is not valid JSON was left out.');
    }
    for (const action of searchActions(data, 0)) {
      const url = templatesOf(action)
        .map((template) => resolve(withoutTokens(template), address))
        .find((found) => found && isWeb(found));
      if (!url) continue;
      operations.push({
        label: 'Search',
        verdict: { kind: 'read', confidence: 'high', reason: 'the page declares a SearchAction in JSON-LD' },
        sort: 'json-ld',
        purpose: 'search',
        identity: `json-ld ${url.href}`,
        shape: 'json-ld',
        naming: () => ({ id: 'search', summary: 'Search the site.', qualifiers: ['site'] }),
        details: () => detailsOf(url, address),
      });
    }
  }
  return operations;
}
