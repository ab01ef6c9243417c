import { join } from 'node:path';
import { PANEL_LIMITS, PANEL_VERSION, type Schema } from '../../../hardwire/format/types.js';
import { PortproofError } from '../../../platform/error.js';
import { formatJson, writeTextFile } from '../../../platform/files.js';
import type { PortHint } from '../../score/types.js';
import { findOperations, type Operation } from './operations.js';
import type { Page } from './session.js';
import { type ArgumentType, splitPair, type WrittenLabels } from './truth.js';

interface PageTruth {
  expected: object;
  hints: Record<string, PortHint>;
}

function oneOf(offered: string[]): Schema {
  const values = [...new Set(offered)].filter(Boolean);
  return { type: 'string', ...(values.length > 0 && values.length <= PANEL_LIMITS.enum && { enum: values }) };
}

// A menu's entries hold dates and ids of the day, so they come from the page.
const SCHEMAS: Record<ArgumentType, (offered: string[]) => Schema> = {
  string: () => ({ type: 'string' }),
  secret: () => ({ type: 'string', writeOnly: true }),
  integer: () => ({ type: 'integer' }),
  number: () => ({ type: 'number' }),
  boolean: () => ({ type: 'boolean' }),
  choice: oneOf,
  choices: (offered) => ({ type: 'array', items: oneOf(offered) }),
  strings: () => ({ type: 'array', items: { type: 'string' } }),
};

function freeKey(name: string, taken: object): string {
  const stem = /^\w+$/.test(name) ? name : name.replace(/\W+/g, '_').replace(/^_|_$/g, '');
  const key = stem.replace(/^(?=\d|$)/, '_').slice(0, 60);
  let free = key;
  for (let n = 2; Object.hasOwn(taken, free); n++) free = `${key}_${n}`;
  return free;
}

function parametersOf({ id, form, formLabel }: Operation, types: Record<string, string>): Schema {
  const { omit = [], secrets = [], operations = {} } = formLabel;
  const menus = Object.values(operations).flatMap(({ selector }) => (selector ? splitPair(selector).name : []));
  const properties: Record<string, Schema> = {};
  const required: string[] = [];
  for (const [name, type] of Object.entries(types)) {
    const controls = form.controls.filter((control) => control.name === name);
    if (controls.length === 0) throw new PortproofError('portproof_truth_stale', `${id} has no control named ${name}`);
    if (omit.includes(name) || menus.includes(name)) continue;
    const key = freeKey(name, properties);
    const schemaOf = SCHEMAS[secrets.includes(name) ? 'secret' : (type.replace('!', '') as ArgumentType)];
    properties[key] = schemaOf(controls.flatMap(({ offered }) => offered));
    if (type.endsWith('!')) required.push(key);
  }
  const unknown = form.controls.find(({ name, editable }) => editable && !Object.hasOwn(types, name));
  if (unknown) throw new PortproofError('portproof_truth_stale', `arguments.json lacks ${unknown.name} of ${id}`);
  return { type: 'object', properties, required };
}

/** A GET form's fields replace its query. Any other keeps its own, but for the token. */
export function endpointOf(
  { form, button }: Operation,
  origin: string,
  tokens: readonly string[] = [],
): string | undefined {
  const url = new URL(button.url);
  const pairs = form.element.tagName === 'form' && button.method === 'GET' ? [] : url.search.slice(1).split('&');
  url.search = pairs.filter((pair) => !tokens.includes(splitPair(pair).name)).join('&');
  const path = url.pathname + url.search;
  if (url.origin === origin) return path;
  return url.protocol === 'https:' ? url.origin + path : undefined;
}

/** A page's truth, as a fixture has it. */
function truthOf(app: WrittenLabels, name: string, page: Page): PageTruth {
  const operations = findOperations(app.truth, name, page);
  const { origin } = new URL(page.url);
  const ports = operations.map((operation) => ({
    id: operation.id,
    kind: operation.label.kind,
    summary: operation.id.replaceAll('-', ' '),
    parameters: parametersOf(operation, app.arguments[name]?.[operation.where] ?? {}),
    endpoint: endpointOf(operation, origin, app.truth.tokens),
  }));
  const hints = operations.map(({ id, button: { label, name, value }, selector, label: { reason } }) => {
    const submitter = name === undefined ? label && { label } : { label, name, value };
    return [id, { submitter: submitter || undefined, selector, reason }];
  });
  return { expected: { panel: PANEL_VERSION, origin, ports }, hints: Object.fromEntries(hints) };
}

/** Writes a page and its truth as a fixture directory in `pages`. */
export async function writeFixture(
  pages: string,
  app: WrittenLabels & { name: string },
  name: string,
  page: Page,
): Promise<string> {
  const folder = join(pages, `${app.name}-${name}`);
  // The page comes first, since a new or stale arguments.json is made from it.
  await writeTextFile(join(folder, 'page.html'), page.html);
  const { expected, hints } = truthOf(app, name, page);
  const metadata = {
    case: 'portproof.case/1',
    url: page.url,
    site: app.name,
    provenance: `Captured from ${app.name}. ${app.truth.labelled}`,
    ports: hints,
  };
  await writeTextFile(join(folder, 'expected.json'), formatJson(expected));
  await writeTextFile(join(folder, 'case.json'), formatJson(metadata));
  return folder;
}
