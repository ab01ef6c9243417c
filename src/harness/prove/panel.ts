import type { Tool } from '@modelcontextprotocol/client';
import { isSecretName, wordsOf } from '../../effects/index.js';
import { normalizePanel } from '../../hardwire/format/panel.js';
import { HAS_TYPE } from '../../hardwire/format/schema.js';
import {
  type Kind,
  PANEL_LIMITS,
  PANEL_VERSION,
  type Panel,
  type Schema as PortSchema,
  SCHEMA_TYPES,
} from '../../hardwire/format/types.js';
import { isReserved } from '../../hardwire/format/values.js';
import { branchesOf, listOf, resolved, type Schema } from './arguments/schema.js';
import type { ServerInfo } from './client/connection.js';
import type { ToolResult } from './trials/result.js';

/** A server has no origin, and a panel must name one. */
const ORIGIN = 'http://localhost';

function clipped(text: unknown, length: number): string {
  return String(text ?? '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, length)
    .replace(/\p{Cs}/gu, '')
    .trim();
}

/** The nearest schema in a panel's subset. Of a union it keeps the first branch. */
function narrowed(given: unknown, root: Schema, depth: number, name: string = ''): PortSchema {
  const whole = resolved(given, root);
  const schema = branchesOf(whole, root)[0] ?? whole;
  const values = schema.const === undefined ? listOf(schema.enum) : [schema.const];
  const guess = schema.properties ? 'object' : schema.items ? 'array' : typeof values[0];
  const type = SCHEMA_TYPES.find((one) => one === (schema.type ?? guess)) ?? 'string';
  const result: PortSchema = { type, description: clipped(schema.description, PANEL_LIMITS.description) || undefined };
  const deeper = depth < PANEL_LIMITS.schemaDepth;
  if (type === 'array')
    return { ...result, items: deeper && schema.items ? narrowed(schema.items, root, depth + 1) : undefined };
  if (type !== 'object') {
    const listed = [...new Set(values.filter(HAS_TYPE[type]))] as NonNullable<PortSchema['enum']>;
    if (listed.length > 0 && listed.length <= PANEL_LIMITS.enum) result.enum = listed;
    return type === 'string' && (schema.writeOnly || isSecretName(name)) ? { ...result, writeOnly: true } : result;
  }
  const all = Object.entries(schema.properties ?? {});
  const kept = deeper ? all.filter(([member]) => !isReserved(member)) : [];
  const required = listOf(schema.required).filter(
    (member) => /^[A-Za-z_]\w*$/.test(member) && kept.some(([other]) => other === member),
  );
  return {
    ...result,
    properties: Object.fromEntries(kept.map(([member, inner]) => [member, narrowed(inner, root, depth + 1, member)])),
    required: required.slice(0, PANEL_LIMITS.required),
    additionalProperties:
      kept.length < all.length || Boolean(schema.additionalProperties ?? (all.length === 0 && depth > 0)),
  };
}

/** What was seen. A tool that showed nothing is never a read, and is destructive unless it says otherwise. */
function kindOf({ observed, suggested, declared }: ToolResult): Kind {
  const unshown = observed === 'unproven' || (observed === 'read' && !suggested?.readOnlyHint);
  if (!unshown) return observed;
  return declared.readOnlyHint || declared.destructiveHint === false ? 'write' : 'destructive';
}

export function panelOf(server: ServerInfo, tools: readonly Tool[], cases: readonly ToolResult[]): Panel {
  const ids = new Set<string>();
  const ports = cases.map((result) => {
    const { name, description, inputSchema } = tools.find((tool) => tool.name === result.id) as Tool;
    const words = wordsOf(name).trim().replaceAll(' ', '-');
    const stem = (/^[a-z]/.test(words) ? words : `tool-${words}`).slice(0, PANEL_LIMITS.id - 4).replace(/-+$/, '');
    let id = stem;
    for (let count = 2; ids.has(id); count++) id = `${stem}-${count}`;
    ids.add(id);
    const root = inputSchema as Schema;
    const summary = clipped(description, PANEL_LIMITS.summary) || id;
    return { id, kind: kindOf(result), summary, parameters: narrowed({ ...root, type: 'object' }, root, 0) };
  });
  const panel = {
    panel: PANEL_VERSION,
    origin: ORIGIN,
    title: clipped(server.name, PANEL_LIMITS.title) || undefined,
    ports,
  };
  return normalizePanel(JSON.parse(JSON.stringify(panel)));
}
