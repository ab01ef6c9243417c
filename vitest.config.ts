import { defineConfig } from 'vitest/config';

/** Whole walks and whole suites, which `.ci/run` has no time for: `npm run test:slow` runs them. */
const SLOW = 'suites/tests/**/*.slow.test.ts';

const project = (name: string, timeout: number, include = `suites/tests/${name}/**/*.test.ts`) => ({
  test: {
    name,
    include: [include],
    exclude: include === SLOW ? [] : [SLOW],
    testTimeout: timeout,
    hookTimeout: timeout,
    // Loading the source anew for each file would take longer than most unit tests do.
    isolate: name !== 'unit',
  },
});

// Timeouts only catch hangs: speed is measured in benchmarks.
export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', 120_000),
      project('integration', 300_000),
      project('browser', 600_000),
      project('manual', 300_000),
      project('slow', 900_000, SLOW),
    ],
  },
});
