import { readRequirements, type Suite } from '../index.js';
import type { HardwireCase } from './case.js';
import { differentialCases } from './differential.js';
import { generatedCases, toCase } from './generated.js';
import { INVARIANTS } from './invariants.js';
import { LIBRARY_CASES } from './library.js';
import { messageCases } from './messages.js';
import type { Generation } from './property.js';
import { readVectors, runVector } from './vectors.js';

const PAGES = ['panel-format', 'canonical-json', 'trace-format', 'tools-and-audit', 'classic-score', 'library'];

/** The seed is fixed, so that a verdict and a baseline hold from one run to the next. */
export const DEFAULT_GENERATION: Readonly<Generation> = { seed: 1, runs: 25 };

export async function hardwireSuite(generation: Generation = DEFAULT_GENERATION): Promise<Suite<HardwireCase>> {
  const vectors = await readVectors();
  return {
    name: 'hardwire',
    version: '1',
    requirements: readRequirements(PAGES.map((page) => `suites/hardwire/${page}.md`)),
    // What a case holds beside `run` goes into the suite's digest.
    cases: [
      ...vectors.map((vector): HardwireCase => ({ ...vector, run: (adapter) => runVector(vector, adapter) })),
      ...generatedCases(vectors).map(toCase),
      ...messageCases(vectors),
      ...LIBRARY_CASES,
      ...[...INVARIANTS, ...differentialCases(vectors)].map(
        ({ check, ...info }): HardwireCase => ({
          ...generation,
          ...info,
          run: (adapter) => check(adapter, generation),
        }),
      ),
    ],
  };
}
