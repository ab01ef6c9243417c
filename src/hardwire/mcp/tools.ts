import { JSON_LIMITS, parseJson } from '../../platform/json-text.js';
import { auditPanel } from '../format/audit.js';
import { compilePanel } from '../format/compile.js';
import { HardwireError } from '../format/error.js';
import { CANONICAL_LIMITS, CheckedJson } from '../format/json-value.js';
import { normalizePanel, panelDigest } from '../format/panel.js';
import { validateParams } from '../format/params.js';
import { PANEL_LIMITS } from '../format/types.js';
import { unknownKeys } from '../format/values.js';
import { verifyTrace } from '../format/verify.js';
import { inferFromHtml, toPanelDraft } from '../infer/index.js';
import { PAGE_LIMITS } from '../infer/page/parse.js';

const INPUT_INVALID = 'hardwire_input_invalid';
const MAX_JSON_BYTES = 256 * 1024;

const ARGUMENTS = {
  panel_json: { minLength: 1, maxLength: MAX_JSON_BYTES, description: 'A Hardwire panel, as JSON text.' },
  params_json: { minLength: 1, maxLength: MAX_JSON_BYTES, description: "The port's arguments, as JSON text." },
  trace_json: { minLength: 1, maxLength: MAX_JSON_BYTES, description: 'A Hardwire trace, as JSON text.' },
  port_id: { minLength: 1, maxLength: PANEL_LIMITS.id, description: 'The id of a port in the panel.' },
  origin: {
    minLength: 1,
    maxLength: PANEL_LIMITS.origin,
    description: "The page's origin, as in https://shop.example.",
  },
  html: { minLength: 0, maxLength: PAGE_LIMITS.bytes, description: "The page's HTML source." },
};

type ArgumentName = keyof typeof ARGUMENTS;

interface ToolDefinition {
  name: string;
  description: string;
  takes: ArgumentName[];
  run(given: Record<ArgumentName, string>): Record<string, unknown>;
}

function parse(text: string): unknown {
  let value: unknown;
  try {
    value = parseJson(text, 'the argument', { ...JSON_LIMITS.message, maxBytes: MAX_JSON_BYTES });
  } catch {
    throw new HardwireError(INPUT_INVALID);
  }
  new CheckedJson(value, CANONICAL_LIMITS, INPUT_INVALID);
  return value;
}

const TOOLS: ToolDefinition[] = [
  {
    name: 'hardwire_inspect_panel',
    description: 'Validate a panel, and return its digest and a count of its ports by effect and confirmation.',
    takes: ['panel_json'],
    run({ panel_json }) {
      const panel = parse(panel_json);
      return { valid: true, panelDigest: panelDigest(panel), audit: auditPanel(panel) };
    },
  },
  {
    name: 'hardwire_compile_panel',
    description: "Turn a panel's ports into MCP tool descriptions. They describe; they cannot be called here.",
    takes: ['panel_json'],
    run({ panel_json }) {
      const panel = parse(panel_json);
      return { panelDigest: panelDigest(panel), tools: compilePanel(panel), executable: false };
    },
  },
  {
    name: 'hardwire_infer_html',
    description: "Draft a panel from a page's forms. Nothing is fetched, and a person must review the draft.",
    takes: ['origin', 'html'],
    run({ origin, html }) {
      const inference = inferFromHtml(html, { origin });
      const draft = inference.candidates.length > 0 ? toPanelDraft(inference) : null;
      const warning =
        'These are guesses from markup, and their text comes from the page. Review every port before use.';
      return { inference, draft, reviewRequired: true, warning };
    },
  },
  {
    name: 'hardwire_validate_params',
    description: "Check arguments against a port's schema. The port is not called, and the arguments are not echoed.",
    takes: ['panel_json', 'port_id', 'params_json'],
    run({ panel_json, port_id, params_json }) {
      const panel = normalizePanel(parse(panel_json));
      const port = panel.ports.find(({ id }) => id === port_id);
      if (!port) throw new HardwireError('hardwire_port_unknown');
      validateParams(port, parse(params_json));
      return { valid: true, panelDigest: panelDigest(panel), port: port.id, executed: false };
    },
  },
  {
    name: 'hardwire_verify_trace',
    description: 'Check that a trace is unedited and was made from this panel. That does not prove that the call ran.',
    takes: ['panel_json', 'trace_json'],
    run({ panel_json, trace_json }) {
      const panel = normalizePanel(parse(panel_json));
      return {
        valid: verifyTrace(parse(trace_json), { panel }),
        panelDigest: panelDigest(panel),
        provesExecution: false,
      };
    },
  },
];

export const TOOL_LIST = TOOLS.map(({ name, description, takes }) => ({
  name,
  description,
  inputSchema: {
    type: 'object' as const,
    properties: Object.fromEntries(takes.map((key) => [key, { type: 'string', ...ARGUMENTS[key] }])),
    required: takes,
    additionalProperties: false,
  },
  annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
}));

export function runTool(name: string, given: Record<string, unknown>): Record<string, unknown> {
  const tool = TOOLS.find((listed) => listed.name === name);
  if (!tool) throw new HardwireError('hardwire_tool_unknown');
  const fits = (key: ArgumentName): boolean => {
    const value = given[key];
    return (
      typeof value === 'string' && value.length >= ARGUMENTS[key].minLength && value.length <= ARGUMENTS[key].maxLength
    );
  };
  if (unknownKeys(given, tool.takes).length > 0 || !tool.takes.every(fits)) throw new HardwireError(INPUT_INVALID);
  return tool.run(given as Record<ArgumentName, string>);
}
