export default {
  mutate: ['src/hardwire/format/*.ts'],
  ignorePatterns: ['**', '!src/hardwire/format/**', '!package.json', '!tsconfig.json'],
  buildCommand: 'tsc --noCheck',
  // Stryker would read a real one with the compiler API, which TypeScript 7 lacks.
  tsconfigFile: 'none',
  plugins: ['./suites/tests/mutation/stryker-runner.mjs'],
  testRunner: 'hardwire-suite',
  coverageAnalysis: 'perTest',
  concurrency: 1,
  // A timeout counts as a kill, so a busy machine must not cause one.
  timeoutMS: 120_000,
  dryRunTimeoutMinutes: 15,
  reporters: ['clear-text', 'progress-append-only', 'json'],
  clearTextReporter: { reportTests: false, logTests: false },
  jsonReporter: { fileName: 'reports/mutation.json' },
  thresholds: { high: 97, low: 97, break: 97 },
};
