import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { createScanner } from 'jsonc-parser';
import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import { JSON_LIMITS, JsonError, parseJson } from '../../platform/json-text.js';
import { type Fields, invalid } from '../contract/error.js';

export const MANIFEST = 'trace.json';
/** fsq-mac writes no version, and its manifests read as this one. */
export const TRACE_FORMAT = 1;
export const UNFINISHED = 'The recording was not stopped, so it may end early.';
export const ACCEPT_UNFINISHED = `If no step is missing, set "status" to "stopped" in ${MANIFEST}.`;
const ARTIFACTS = ['before_screenshot', 'after_screenshot', 'before_tree', 'after_tree'] as const;
export type Artifact = (typeof ARTIFACTS)[number];

export interface Step {
  index: number;
  command: string;
  args: Fields;
  locator_query: Fields;
  replayable: boolean;
  started_at: string;
  duration_ms: number;
  ok: boolean;
  error: Fields | null;
  artifacts: Partial<Record<Artifact, string | null>>;
  /** The argument that was left out, and the variable that supplies it. */
  secret?: { key: string; env: string };
  /** The app of the session that ran the step. */
  app?: string;
}

export interface Trace {
  folder: string;
  trace_id: string;
  created_at: string;
  backend: string;
  frontmost_app: string | null;
  /** The recording was not stopped, so steps may be missing at its end. */
  unfinished: boolean;
  steps: Step[];
}

/** Stands for what a kill took from a trace, so that no replay or script passes for the whole run. */
export function lostStep(index: number, command: string): Step {
  const error = {
    code: 'BACKEND_UNAVAILABLE',
    message: 'The recording breaks off here.',
    details: { delivery: 'unknown' },
  };
  const blank = { args: {}, locator_query: {}, started_at: '', duration_ms: 0, artifacts: {} };
  return { index, command, ...blank, replayable: false, ok: false, error };
}

const text = (value: unknown, otherwise: string): string => (typeof value === 'string' ? value : otherwise);
const fields = (value: unknown): Fields => (isObject(value) ? value : {});

function tryJson(source: string): unknown {
  try {
    return parseJson(source, MANIFEST, JSON_LIMITS.record);
  } catch {
    return undefined;
  }
}

/** Reads a manifest whose end is missing, up to its last whole step and a lost one. Other damage gives nothing. */
function readCutManifest(source: string): unknown {
  // The scanner does not recurse, so no nesting can overflow it.
  const scanner = createScanner(source, true);
  const open: string[] = [];
  let end = 0;
  let inSteps = false;
  let stepsEnded = false;
  for (scanner.scan(); scanner.getTokenOffset() < source.length; scanner.scan()) {
    const mark = source[scanner.getTokenOffset()];
    if (mark === '{' || mark === '[') open.push(mark === '{' ? '}' : ']');
    const mismatched = (mark === '}' || mark === ']') && open.pop() !== mark;
    const brokenEarly = scanner.getTokenError() && source.slice(scanner.getPosition()).trim() !== '';
    if (mismatched || brokenEarly || open.length === 0) return undefined;
    if (open.length === 1 && mark === '"') inSteps = scanner.getTokenValue() === 'steps';
    if (inSteps && open.length === 2 && (mark === '[' || mark === '}')) end = scanner.getPosition();
    stepsEnded ||= inSteps && open.length === 1 && mark === ']';
  }
  const manifest = tryJson(`${source.slice(0, end)}]}`);
  if (!isObject(manifest)) return undefined;
  const { steps } = manifest;
  if (Array.isArray(steps) && !stepsEnded) steps.push(lostStep(steps.length + 1, 'unknown'));
  return { ...manifest, status: 'cut' };
}

function parseManifest(bytes: Buffer, file: string): unknown {
  try {
    return parseJson(bytes, file, JSON_LIMITS.record);
  } catch (cause) {
    const mayBeCut = cause instanceof JsonError && (cause.reason === 'syntax' || cause.reason === 'encoding');
    const manifest = mayBeCut && readCutManifest(new TextDecoder().decode(bytes));
    if (manifest) return manifest;
    throw invalid(`${file} ${cause instanceof JsonError ? cause.detail : messageOf(cause)}`, { path: file });
  }
}

function toStep(input: unknown, position: number, file: string): Step {
  const step = fields(input);
  const { key, env } = fields(step.secret);
  // The variable's name goes into generated scripts, and must not reach any other variable.
  const badSecret = step.secret !== undefined && !(typeof key === 'string' && /^MAC_SECRET_\w+$/.test(text(env, '')));
  if (typeof step.command !== 'string' || !isObject(step.args ?? {}) || badSecret) {
    throw invalid(`${file}: step ${position + 1} has no valid "command", "args" or "secret".`, { path: file });
  }
  return {
    index: Number.isInteger(step.index) ? Number(step.index) : position + 1,
    command: step.command,
    args: fields(step.args),
    locator_query: fields(step.locator_query),
    replayable: step.replayable !== false,
    started_at: text(step.started_at, ''),
    duration_ms: Number(step.duration_ms) || 0,
    ok: step.ok !== false,
    error: isObject(step.error) ? step.error : null,
    artifacts: Object.fromEntries(ARTIFACTS.map((name) => [name, text(fields(step.artifacts)[name], '') || null])),
    secret: step.secret as Step['secret'],
    app: text(step.app, '') || undefined,
  };
}

/** Reads a trace by its folder or its manifest. */
export async function loadTrace(path: string): Promise<Trace> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const file = isFolder ? join(path, MANIFEST) : path;
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw invalid(`There is no trace at ${path}: ${messageOf(cause)}`, { path });
  });
  const manifest = fields(parseManifest(bytes, file));
  if (!Array.isArray(manifest.steps)) throw invalid(`${file} is not a trace: it has no "steps".`, { path: file });
  if ((manifest.version ?? TRACE_FORMAT) !== TRACE_FORMAT) {
    throw invalid(`${file} has a trace format that this release does not know. Upgrade portproof.`, { path: file });
  }
  const folder = dirname(file);
  return {
    folder,
    trace_id: text(manifest.trace_id, basename(folder)),
    created_at: text(manifest.created_at, ''),
    backend: text(manifest.backend, ''),
    frontmost_app: text(manifest.frontmost_app, '') || null,
    unfinished: text(manifest.status, 'stopped') !== 'stopped',
    steps: manifest.steps.map((step, position) => toStep(step, position, file)),
  };
}
