import { normalizePanel } from '../../hardwire/format/panel.js';
import { type Kind, PANEL_LIMITS, PANEL_VERSION, type Panel, type Schema } from '../../hardwire/format/types.js';
import { isReserved } from '../../hardwire/format/values.js';
import { messageOf, PortproofError } from '../../platform/error.js';
import { parseJson } from '../../platform/json-text.js';
import { schemaViolation } from '../documents/schemas.js';
import { leavesOfTool } from './tool-schema.js';

/** An entry of an MCP `tools/list` reply, or of WebMCP's `getTools()`. */
interface Tool {
  name: string;
  title?: string | null;
  description?: string | null;
  inputSchema?: unknown;
  annotations?: Partial<Record<'readOnlyHint' | 'destructiveHint' | 'consequentialHint', boolean | null>> | null;
  endpoint?: string | null;
}

/** What a tool says that its port cannot hold. */
export interface ToolTrace {
  name: string;
  /** Its own argument names, by the port's keys. */
  names: ReadonlyMap<string, string>;
}

export interface ToolPanel {
  panel: Panel;
  /** By port id. */
  traces: ReadonlyMap<string, ToolTrace>;
}

/** A hint that is left out has the protocol's default, so a tool that says nothing is destructive. */
function kindOf({ annotations }: Tool): Kind {
  if (annotations?.readOnlyHint) return 'read';
  return (annotations?.destructiveHint ?? annotations?.consequentialHint ?? true) ? 'destructive' : 'write';
}

function unused(wanted: string, separator: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}${separator}${count}`;
  return name;
}

function parametersOf({ inputSchema }: Tool): { parameters: Schema; names: Map<string, string> } {
  // Early WebMCP gives the schema as text.
  const leaves = leavesOfTool(typeof inputSchema === 'string' ? parseJson(inputSchema, 'inputSchema') : inputSchema);
  const names = new Map<string, string>();
  const members = leaves
    .filter(({ path }) => path.length > 0)
    .map(({ path, ...leaf }) => {
      const spelling = path
        .join('_')
        .replace(/\W+/g, '_')
        .replace(/(?<=.)_$/, '')
        .replace(/^(?=\d|$)/, '_');
      const key = unused(spelling, '_', (name) => names.has(name) || isReserved(name));
      names.set(key, path.join('.'));
      return { key, ...leaf };
    });
  const parameters: Schema = {
    type: 'object',
    properties: Object.fromEntries(members.map(({ key, schema }) => [key, schema])),
    required: members.flatMap(({ key, required }) => (required ? key : [])).slice(0, PANEL_LIMITS.required),
    additionalProperties: members.length < leaves.length,
  };
  return { parameters, names };
}

function idOf({ name }: Tool): string {
  const words =
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
      .toLowerCase()
      .slice(0, PANEL_LIMITS.id - 10)
      .match(/[a-z0-9]+/g) ?? [];
  return (/^[a-z]/.test(words[0] ?? '') ? words : ['tool', ...words]).join('-');
}

const invalid = (problem: string): PortproofError => new PortproofError('portproof_tools_invalid', problem);

/** Tools as the panel that says the same. Throws an error that names the tool and the cause if there is none. */
export function panelOfTools(tools: unknown, origin: string, url: string = origin): ToolPanel {
  const violation = schemaViolation('infer-answer', { tools });
  if (violation) throw invalid(violation);
  const listed = tools as Tool[];
  if (listed.length === 0) throw invalid('the list of tools is empty');
  if (listed.length > PANEL_LIMITS.ports) throw invalid(`there are more than ${PANEL_LIMITS.ports} tools`);
  const traces = new Map<string, ToolTrace>();
  const ports = listed.map((tool, index) => {
    try {
      const { parameters, names } = parametersOf(tool);
      const id = unused(idOf(tool), '-', (name) => traces.has(name) || isReserved(name));
      traces.set(id, { name: tool.name, names });
      const words = [tool.title, tool.description]
        .filter(Boolean)
        .join(': ')
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim();
      const address = tool.endpoint?.startsWith('/')
        ? tool.endpoint
        : tool.endpoint && new URL(tool.endpoint, url).href;
      const summary = (words || tool.name.trim() || id).slice(0, PANEL_LIMITS.summary);
      return { id, kind: kindOf(tool), summary, parameters, ...(address && { endpoint: address }) };
    } catch (error) {
      throw invalid(`/tools/${index} (${tool.name}) cannot be read: ${messageOf(error)}`);
    }
  });
  return { panel: normalizePanel({ panel: PANEL_VERSION, origin, ports }), traces };
}
