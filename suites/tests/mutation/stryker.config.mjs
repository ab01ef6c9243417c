// docs/conformance.md says which files of the format are left out, and why.
const REACHED =
  'address,audit,canonical,classic-score,compile,confirmation,error,json-value,panel,params,port,problems,rule,schema,snapshot,trace,types,values,verify';

export default {
  mutate: [`src/hardwire/format/{${REACHED}}.ts`],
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
  thresholds: { high: 95, low: 90, break: 90 },
};
