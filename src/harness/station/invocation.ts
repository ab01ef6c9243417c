/** What to run, and how it must end. See schemas/mac-scenarios.schema.json for each field. */
export interface Invocation {
  run: string[];
  expect?: string | string[];
  stdin?: string;
  env?: Record<string, string>;
  cwd?: string;
}
