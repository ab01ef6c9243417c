import { defineConfig } from 'vitest/config';

const project = (name: string, timeout: number) => ({
  test: { name, include: [`suites/tests/${name}/**/*.test.ts`], testTimeout: timeout, hookTimeout: timeout },
});

// Timeouts only catch hangs: speed is measured in benchmarks.
export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', 60_000),
      project('integration', 180_000),
      project('browser', 300_000),
      project('manual', 180_000),
    ],
  },
});
