// Scores the form compiler of @mcp-b/webmcp-polyfill, which needs jsdom@26 beside it:
//
//   portproof corpus --module examples/webmcp-polyfill/adapter.mjs
//
// The polyfill gives no kinds, so every port is a write and only the figures on arguments mean anything.
import { compileForms } from './tools.mjs';

const MAX_ENUM = 64;
const MAX_REQUIRED = 64;

/** The same schema in a panel's subset of JSON Schema. */
function toPanelSchema({ type, multipleOf, enum: choices, items }) {
  const values = [...new Set(choices)];
  return {
    type: type === 'number' && Number.isInteger(multipleOf) ? 'integer' : type,
    ...(values.length > 0 && values.length <= MAX_ENUM && { enum: values }),
    ...(items && { items: toPanelSchema(items) }),
  };
}

/** A key that a panel accepts for a control's name, and that is not yet among `taken`. */
function keyFor(name, taken) {
  let key = name.replace(/\W/g, '_').replace(/^(?=\d)/, '_');
  // `in` also sees __proto__ and constructor, which a panel reserves, as it does prototype.
  while (key in taken || key === 'prototype') key += '_';
  return key;
}

function endpointOf(address, origin) {
  const url = new URL(address);
  if (url.host === new URL(origin).host) return url.pathname.replace(/^\/+/, '/') + url.search;
  return url.protocol === 'https:' ? url.origin + url.pathname + url.search : undefined;
}

function toCandidate({ name: id, description, inputSchema, target }, origin) {
  const [properties, fields, required] = [{}, {}, []];
  for (const [name, schema] of Object.entries(inputSchema.properties)) {
    const key = keyFor(name, properties);
    properties[key] = toPanelSchema(schema);
    fields[key] = { name };
    if (inputSchema.required.includes(name)) required.push(key);
  }
  return {
    id,
    kind: 'write',
    summary: description.slice(0, 280),
    endpoint: endpointOf(target.url, origin),
    parameters: { type: 'object', properties, required: required.slice(0, MAX_REQUIRED) },
    request: { ...target, fields, hidden: [] },
  };
}

export async function inferFromHtml(html, { origin, url = origin }) {
  const tools = await compileForms(html, url);
  return { origin, candidates: tools.map((tool) => toCandidate(tool, origin)) };
}

export function toPanelDraft({ origin, candidates }) {
  if (candidates.length === 0) {
    throw Object.assign(new Error('the page has no form'), { code: 'hardwire_infer_failed', path: 'candidates' });
  }
  return { panel: 'hardwire.panel/1', origin, ports: candidates.map(({ request, ...port }) => port) };
}
