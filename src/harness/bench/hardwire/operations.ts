import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { Ajv2020 } from 'ajv/dist/2020.js';
import * as format from '../../../hardwire/format/index.js';
import { packagePath } from '../../../platform/package.js';
import type { Library } from '../../adapter/operations.js';
import type { Page } from '../../corpus/case.js';

/** What the workloads work on. */
export interface Inputs {
  panel: unknown;
  port: string;
  params: format.JsonObject;
  pages: Page[];
}

/** Work for one subject. `call` is timed, and what it returned is then checked. */
export interface Work {
  call(index: number): unknown;
  /** Whether a sample's results are right. */
  holds(results: unknown[]): boolean | Promise<boolean>;
}

export interface Operation {
  runs: string;
  work(library: Library): Work | Promise<Work>;
  baselines: Record<string, Work>;
}

const AT = '2025-01-01T00:00:00Z';

/** Every call starts from JSON text, as a server's would, so that no subject can recognise an object it has seen. */
function parsing(value: unknown, use: (parsed: never) => unknown, expected: unknown): Work {
  const text = JSON.stringify(value);
  return {
    call: () => use(JSON.parse(text) as never),
    // By way of JSON, since prototypes are no part of the contract.
    holds: (results) =>
      results.every((result) => isDeepStrictEqual(JSON.parse(JSON.stringify(result ?? null)), expected)),
  };
}

const parseAlone = (value: unknown): Work => parsing(value, (parsed) => parsed, value);

function byAjv(schema: object, value: unknown): Work {
  return parsing(value, new Ajv2020({ allowUnionTypes: true, strictTypes: false }).compile(schema), true);
}

/** A check that accepts everything would be fast, so it must also turn down a faulty input, by throwing or by false. */
function refusing(work: Work, faulty: () => unknown): Work {
  const refuses = async (): Promise<boolean> => (await (async () => faulty())().catch(() => false)) === false;
  return { ...work, holds: async (results) => (await work.holds(results)) && refuses() };
}

function portOf({ ports }: format.Panel, id: string): format.Port {
  return ports.find((port) => port.id === id) as format.Port;
}

export const OPERATIONS = {
  'validate-panel': ({ panel }) => ({
    runs: 'normalizePanel(panel)',
    work: (library) =>
      refusing(parsing(panel, library.normalizePanel, format.normalizePanel(panel)), () =>
        library.normalizePanel({ ...(panel as object), ports: [{ id: 'a', kind: 'none' }] }),
      ),
    baselines: {
      'JSON.parse': parseAlone(panel),
      ajv: byAjv(JSON.parse(readFileSync(packagePath('schemas', 'panel.schema.json'), 'utf8')), panel),
    },
  }),
  'validate-params': ({ panel, port: id, params }) => ({
    runs: 'validateParams(port, params)',
    async work(library) {
      const port = portOf(await library.normalizePanel(panel), id);
      const validate = (parsed: unknown): unknown => library.validateParams(port, parsed);
      return refusing(parsing(params, validate, params), () => validate({ ...params, undeclared: 1 }));
    },
    baselines: {
      'JSON.parse': parseAlone(params),
      ajv: byAjv(portOf(format.normalizePanel(panel), id).parameters, params),
    },
  }),
  digest({ panel }) {
    const hash = (parsed: unknown): string => createHash('sha256').update(JSON.stringify(parsed)).digest('hex');
    return {
      runs: 'panelDigest(panel)',
      work: (library) => parsing(panel, library.panelDigest, format.panelDigest(panel)),
      baselines: { 'JSON.parse': parseAlone(panel), 'plain SHA-256': parsing(panel, hash, hash(panel)) },
    };
  },
  'build-trace'({ panel, port, params }) {
    const input = { panel, port, params, at: AT };
    return {
      runs: 'buildTrace({panel, port, params})',
      work: (library) => parsing(input, library.buildTrace, format.buildTrace(input)),
      baselines: { 'JSON.parse': parseAlone(input) },
    };
  },
  'verify-trace'({ panel, port, params }) {
    const trace = format.buildTrace({ panel, port, params, at: AT });
    return {
      runs: 'verifyTrace(trace)',
      work(library) {
        const verify = (parsed: unknown): unknown => library.verifyTrace(parsed);
        return refusing(parsing(trace, verify, true), () => verify({ ...trace, actor: 'another' }));
      },
      baselines: { 'JSON.parse': parseAlone(trace) },
    };
  },
  async infer({ pages }) {
    const { load } = await import('cheerio');
    // Only a number is kept from each page: holding every result would charge both sides for a full heap.
    const overPages = (count: (page: Page) => unknown): Work => ({
      call: (index) => count(pages[index] as Page),
      holds: (counts) => 2 * counts.filter((found) => Number(found) > 0).length >= counts.length,
    });
    return {
      runs: 'inferFromHtml(html, {origin, url})',
      work: (library) =>
        overPages(async ({ html, ...where }) => (await library.inferFromHtml(html, where)).candidates.length),
      baselines: { 'cheerio.load': overPages(({ html }) => load(html).root().length) },
    };
  },
} satisfies Record<string, (inputs: Inputs) => Operation | Promise<Operation>>;
