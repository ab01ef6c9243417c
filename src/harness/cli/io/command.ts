import type { Command } from 'commander';

/** One `portproof` command. Its action imports what it needs, so that the others start fast. */
export interface CommandDefinition {
  /** The words after `portproof`, such as `['conform', 'hardwire']`. */
  path: [string] | ['conform' | 'bench' | 'mcp', string];
  /** Declares arguments, options and the action, which calls `settle(false)` on a measured failure. */
  define(command: Command, settle: (passed: boolean) => void): void;
}
