import { HardwireError } from '../format/error.js';
import { isObject } from '../format/values.js';
import { type Change, change, inPort, type PanelDiff, summarize } from './change.js';
import { jsonSchemaChanges } from './schemas.js';

/** The protocol's defaults, which are also each hint's cautious value. */
const DEFAULT_HINTS = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };
const HINTS = Object.keys(DEFAULT_HINTS) as (keyof typeof DEFAULT_HINTS)[];

interface ListedTool {
  /** As a client reads them: a tool that only reads destroys nothing, and may be called again. */
  hints: typeof DEFAULT_HINTS;
  text: string;
  inputSchema: unknown;
  outputSchema: unknown;
  /** It can be called only as a task. */
  needsTask: boolean;
}

export type ToolList = Map<string, ListedTool>;

function refuse(path: string, detail: string): never {
  throw new HardwireError('hardwire_tools_invalid', path, detail);
}

const resultOf = (input: unknown): unknown =>
  Array.isArray(input) ? { tools: input } : isObject(input) && 'result' in input ? input.result : input;

/** Whether JSON is meant as a `tools/list` result, alone, in its JSON-RPC reply or as the bare list. */
export function isToolList(input: unknown): boolean {
  const result = resultOf(input);
  return isObject(result) && 'tools' in result && !('panel' in result);
}

function readTool(tool: Record<string, unknown>, path: string): ListedTool {
  const { title, description, inputSchema, outputSchema, execution } = tool;
  const annotations = tool.annotations ?? {};
  if (!isObject(inputSchema)) refuse(`${path}.inputSchema`, 'must be a JSON Schema object');
  if (!isObject(annotations)) refuse(`${path}.annotations`, 'must be an object');
  const hints = { ...DEFAULT_HINTS };
  for (const hint of HINTS) {
    const value = annotations[hint] ?? hints[hint];
    if (typeof value !== 'boolean') refuse(`${path}.annotations.${hint}`, 'must be true or false');
    hints[hint] = value;
  }
  if (hints.readOnlyHint) Object.assign(hints, { destructiveHint: false, idempotentHint: true });
  const needsTask = isObject(execution) && execution.taskSupport === 'required';
  return { hints, text: JSON.stringify([title, annotations.title, description]), inputSchema, outputSchema, needsTask };
}

export function readToolList(input: unknown): ToolList {
  const result = resultOf(input);
  if (!isObject(result) || !Array.isArray(result.tools)) refuse('tools', 'must be a list of tools');
  if (result.nextCursor) refuse('nextCursor', 'shows that this is one page of several; join their tools in one list');
  const tools: ToolList = new Map();
  for (const [at, tool] of result.tools.entries()) {
    if (!isObject(tool) || typeof tool.name !== 'string') refuse(`tools[${at}]`, 'must be an object with a name');
    if (tools.has(tool.name)) refuse(`tools[${at}].name`, 'is listed twice');
    tools.set(tool.name, readTool(tool, `tools[${at}]`));
  }
  return tools;
}

function hintChanges({ hints: before }: ListedTool, { hints: after }: ListedTool): Change[] {
  const changed = HINTS.filter((hint) => before[hint] !== after[hint]);
  const told = changed.includes('readOnlyHint') ? changed.filter((hint) => /readOnly|openWorld/.test(hint)) : changed;
  return told.map((hint) => {
    const [path, message] = [`annotations.${hint}`, `was ${before[hint]}, is now ${after[hint]}`];
    return after[hint] === DEFAULT_HINTS[hint]
      ? change('safe', 'hint-raised', path, message)
      : change('weakening', 'hint-lowered', path, message);
  });
}

function resultChanges({ outputSchema: before }: ListedTool, { outputSchema: after }: ListedTool): Change[] {
  if (before && after) return jsonSchemaChanges(before, after, 'expects', 'outputSchema');
  if (before) return [change('breaking', 'expects-removed', 'outputSchema', 'no longer promises a result')];
  return after ? [change('safe', 'expects-added', 'outputSchema', 'now promises a result')] : [];
}

function toolChanges(before: ListedTool, after: ListedTool | undefined): Change[] {
  if (!after) return [change('breaking', 'port-removed', '', 'is gone')];
  return [
    ...hintChanges(before, after),
    ...jsonSchemaChanges(before.inputSchema, after.inputSchema, 'parameters', 'inputSchema'),
    ...resultChanges(before, after),
    ...(after.needsTask && !before.needsTask
      ? [change('breaking', 'task-required', 'execution', 'can now be called only as a task')]
      : []),
    ...(before.text === after.text ? [] : [change('safe', 'text-changed', 'description', 'is worded differently')]),
  ];
}

function addition({ hints }: ListedTool): Change {
  const claim = hints.readOnlyHint ? 'only reads' : hints.destructiveHint ? 'may destroy' : 'only adds';
  return change('safe', 'port-added', '', `is a new tool that, by its hints, ${claim}`);
}

export function toolListChanges(before: ToolList, after: ToolList): PanelDiff {
  return summarize([
    ...[...before].flatMap(([name, tool]) => inPort(name, toolChanges(tool, after.get(name)))),
    ...[...after].flatMap(([name, tool]) => (before.has(name) ? [] : inPort(name, [addition(tool)]))),
  ]);
}

/** Sorts the changes from one MCP `tools/list` result to the next as `diffPanels` does. Throws if either is invalid. */
export function diffTools(oldTools: unknown, newTools: unknown): PanelDiff {
  return toolListChanges(readToolList(oldTools), readToolList(newTools));
}
