import type { InferenceReport } from '../../hardwire/bindings/candidate.js';
import type * as Format from '../../hardwire/format/index.js';
import { isObject } from '../../hardwire/format/values.js';
import { callExport, type ExportCall } from './export-call.js';
import type { AdapterError } from './protocol.js';

/** A module with Hardwire's export names. Any of them may be missing or asynchronous. */
export type Library = typeof Format & {
  inferFromHtml(html: unknown, options: { origin: unknown; url?: unknown }): InferenceReport;
  toPanelDraft(report: InferenceReport): Format.Panel;
};

interface Operation {
  needs: (keyof Library)[];
  run(library: Library, input: Record<string, unknown>): Promise<object>;
}

function toAdapterError(thrown: unknown): AdapterError {
  const { code, path, message } = isObject(thrown) ? thrown : { code: undefined, path: '', message: thrown };
  return {
    code: typeof code === 'string' ? code : 'uncoded_exception',
    path: typeof path === 'string' ? path : '',
    message: String(message),
  };
}

/** Both functions validate, and neither may hide behind the other's refusal. */
async function normalize(library: Library, panel: unknown): Promise<object> {
  const [normalized, digest] = await Promise.allSettled(
    [library.normalizePanel, library.panelDigest].map(async (call) => call(panel)),
  );
  if (normalized?.status === 'fulfilled') {
    if (digest?.status === 'fulfilled') return { normalized: normalized.value, digest: digest.value };
    // A panel can be valid and yet have no canonical form, which is no refusal of the panel.
    if (/^hardwire_(?!document_)/.test(toAdapterError(digest?.reason).code)) return { normalized: normalized.value };
    throw digest?.reason;
  }
  if (digest?.status === 'fulfilled') return { digest: digest.value };
  const [first, second] = [normalized, digest]
    .map((it) => toAdapterError(it?.reason))
    .map(({ code, path }) => `${code} at "${path}"`);
  if (first === second) throw normalized?.reason;
  throw { code: 'refusals_differ', message: `normalizePanel gives ${first}, and panelDigest gives ${second}` };
}

export const OPERATIONS: Readonly<Record<string, Operation>> = {
  normalize: {
    needs: ['normalizePanel', 'panelDigest'],
    run: (library, { panel }) => normalize(library, panel),
  },
  canonical: {
    needs: ['canonicalJson'],
    run: async (library, { json }) => ({ canonical: await library.canonicalJson(JSON.parse(json as string)) }),
  },
  validateParams: {
    needs: ['normalizePanel', 'validateParams'],
    run: async (library, { panel, port, params }) => {
      const { ports } = await library.normalizePanel(panel);
      return { params: await library.validateParams(ports.find(({ id }) => id === port) as Format.Port, params) };
    },
  },
  buildTrace: {
    needs: ['buildTrace'],
    run: async (library, input) => ({ trace: await library.buildTrace(input as unknown as Format.TraceInput) }),
  },
  verifyTrace: {
    needs: ['verifyTrace'],
    run: async (library, { trace, ...options }) => ({ valid: await library.verifyTrace(trace, options) }),
  },
  compare: {
    needs: ['comparePanels', 'passes'],
    run: async (library, { expected, actual, threshold }) => {
      const result = await library.comparePanels(expected, actual);
      return { ...result, pass: await library.passes(result, threshold as number | undefined) };
    },
  },
  compile: {
    needs: ['compilePanel'],
    run: async (library, { panel }) => ({ tools: await library.compilePanel(panel) }),
  },
  audit: {
    needs: ['auditPanel'],
    run: async (library, { panel }) => ({ audit: await library.auditPanel(panel) }),
  },
  infer: {
    needs: ['inferFromHtml'],
    run: async (library, { html, origin, url }) => {
      const report = await library.inferFromHtml(html, { origin, url });
      const { tools, candidates, uncovered }: Record<string, unknown> = isObject(report) ? report : {};
      if (tools !== undefined) return { tools, candidates, uncovered };
      if (typeof library.toPanelDraft !== 'function') {
        throw new Error('inferFromHtml must return {tools}, or the module must export toPanelDraft');
      }
      try {
        return { panel: await library.toPanelDraft(report), candidates, uncovered };
      } catch (error) {
        const draftError = toAdapterError(error);
        if (draftError.code === 'uncoded_exception') throw error;
        // A page that gives no draft may still have its controls listed.
        return { panel: null, uncovered, draftError };
      }
    },
  },
};

/** Only the host of a module is sent this. */
function exportOperation(request: ExportCall): Operation {
  const name = request.name as keyof Library;
  return { needs: [name], run: (library) => callExport(library[name], request) };
}

export type Answer = { result: object } | { error: AdapterError } | { unsupported: true };

/** Answers one request from a library, as the body of a protocol message. */
export async function answer(library: Library, op: string, input: Record<string, unknown>): Promise<Answer> {
  const listed = Object.hasOwn(OPERATIONS, op) ? OPERATIONS[op] : undefined;
  const operation = op === 'export' ? exportOperation(input as unknown as ExportCall) : listed;
  if (!operation?.needs.every((name) => library[name] !== undefined)) return { unsupported: true };
  try {
    return { result: await operation.run(library, input) };
  } catch (error) {
    return { error: toAdapterError(error) };
  }
}
