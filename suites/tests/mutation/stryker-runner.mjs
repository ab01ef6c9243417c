// A Stryker test runner whose tests are the cases of the Hardwire suite, at level portproof, and nothing else.
// The library comes from Stryker's sandbox. The harness comes from the real build, so no mutant can judge itself.
import { cpSync, mkdtempSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isHuge } from '../../../dist/harness/conform/hardwire/expand.js';
import { hardwireSuite } from '../../../dist/harness/conform/hardwire/suite.js';
import { selectCases } from '../../../dist/harness/conform/index.js';
import { libraryAdapter } from './library-adapter.mjs';

/** The megabyte cases take most of the time, so they run last and only for these files. That can only lower the score. */
const CHECKS_SIZES = /\b(json-value|params|verify)\.ts$/;
/** Cheapest first: single requests, then cases of many, then megabytes. */
const costOf = ({ input }) => (input ? 2 * Number(isHuge(input)) : 1);
/** Tens of thousands of requests, which each survivor would have to sit through. Leaving them out can only lower the score. */
const SLOW = /(^|-)(probe|differential)-/;

globalThis.__stryker__ ??= {};
const state = globalThis.__stryker__;

/** Imports a new copy, since a mutant of a constant acts while its module loads. */
async function loadAdapter() {
  const folder = mkdtempSync(resolve('format-'));
  cpSync('dist/hardwire/format', folder, { recursive: true, filter: (path) => !path.endsWith('.d.ts') });
  return libraryAdapter(await import(pathToFileURL(resolve(folder, 'index.js')).href));
}

class SuiteRunner {
  #cases;
  #adapter;
  #killers = [];

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    const cases = selectCases(await hardwireSuite(), { level: 'portproof' });
    this.#cases = cases
      .filter(({ id }) => !SLOW.test(id))
      .map((testCase) => ({ ...testCase, cost: costOf(testCase) }))
      .sort((a, b) => a.cost - b.cost);
    this.#adapter = await loadAdapter();
  }

  async dryRun() {
    const tests = [];
    for (const { id, run } of this.#cases) {
      state.currentTestId = id;
      const start = performance.now();
      const { status, detail } = await run(this.#adapter);
      // 0 and 1 are Stryker's TestStatus.Success and TestStatus.Failed.
      const timeSpentMs = performance.now() - start;
      tests.push({ id, name: id, timeSpentMs, status: status === 'pass' ? 0 : 1, failureMessage: detail });
    }
    state.currentTestId = undefined;
    return { status: 'complete', tests, mutantCoverage: state.mutantCoverage };
  }

  async mutantRun({ activeMutant, mutantActivation, testFilter, hitLimit }) {
    Object.assign(state, { activeMutant: activeMutant.id, hitCount: 0, hitLimit });
    const adapter = mutantActivation === 'static' ? await loadAdapter() : this.#adapter;
    const covering = testFilter && new Set(testFilter);
    const cases = this.#cases.filter(
      ({ id, cost }) => (!covering || covering.has(id)) && (cost < 2 || CHECKS_SIZES.test(activeMutant.fileName)),
    );
    // Neighbouring mutants tend to fall to the same cases.
    const ordered = new Set([...this.#killers.filter((killer) => cases.includes(killer)), ...cases]);
    for (const [index, testCase] of [...ordered].entries()) {
      const { status, detail } = await testCase.run(adapter);
      if (status === 'pass') continue;
      if (testCase.cost < 2) this.#killers = [...new Set([testCase, ...this.#killers])].slice(0, 20);
      return { status: 'killed', killedBy: [testCase.id], failureMessage: detail, nrOfTests: index + 1 };
    }
    return { status: 'survived', nrOfTests: cases.length };
  }
}

export const strykerPlugins = [{ kind: 'TestRunner', name: 'hardwire-suite', injectableClass: SuiteRunner }];
