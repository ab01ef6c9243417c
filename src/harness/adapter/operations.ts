import type { InferenceReport } from '../../hardwire/bindings/candidate.js';
import type * as Format from '../../hardwire/format/index.js';
import { isObject } from '../../hardwire/format/values.js';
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

export const OPERATIONS: Readonly<Record<string, Operation>> = {
  normalize: {
    needs: ['normalizePanel', 'panelDigest'],
    run: async (library, { panel }) => ({
      normalized: await library.normalizePanel(panel),
      digest: await library.panelDigest(panel),
    }),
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

export type Answer = { result: object } | { error: AdapterError } | { unsupported: true };

/** Answers one request from a library, as the body of a protocol message. */
export async function answer(library: Library, op: string, input: Record<string, unknown>): Promise<Answer> {
  const operation = Object.hasOwn(OPERATIONS, op) ? OPERATIONS[op] : undefined;
  if (!operation?.needs.every((name) => typeof library[name] === 'function')) return { unsupported: true };
  try {
    return { result: await operation.run(library, input) };
  } catch (error) {
    return { error: toAdapterError(error) };
  }
}
