// A Stryker test runner whose tests are the cases of the Hardwire suite, at level portproof, and nothing else.
// The library comes from Stryker's sandbox. The harness comes from the real build, so no mutant can judge itself.
import { cpSync, mkdtempSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hardwireSuite } from '../../../dist/harness/conform/hardwire/suite.js';
import { selectCases } from '../../../dist/harness/conform/index.js';
import { libraryAdapter } from './library-adapter.mjs';

/** The megabyte cases take most of the time, so they run last and only for these files. That can only lower the score. */
const CHECKS_SIZES = /\b(canonical|params|verify)\.ts$/;
const isHuge = ({ input = {} }) => /,\d{6,}\]/.test(JSON.stringify(input));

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

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    const cases = selectCases(await hardwireSuite(), { level: 'portproof' });
    this.#cases = cases.map((testCase) => ({ ...testCase, huge: isHuge(testCase) })).sort((a, b) => a.huge - b.huge);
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
      ({ id, huge }) => (!covering || covering.has(id)) && (!huge || CHECKS_SIZES.test(activeMutant.fileName)),
    );
    for (const [index, { id, run }] of cases.entries()) {
      const { status, detail } = await run(adapter);
      if (status !== 'pass') return { status: 'killed', killedBy: [id], failureMessage: detail, nrOfTests: index + 1 };
    }
    return { status: 'survived', nrOfTests: cases.length };
  }
}

export const strykerPlugins = [{ kind: 'TestRunner', name: 'hardwire-suite', injectableClass: SuiteRunner }];
