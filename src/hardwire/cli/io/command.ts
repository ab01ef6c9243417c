import type { Command } from 'commander';
import type { Network } from '../../network/guard.js';
import type { Inputs } from './inputs.js';

export interface Context {
  inputs: Inputs;
  json: boolean;
  network: Network | undefined;
}

export interface Result {
  /** Printed with `--json`, and also without it if there are no `lines`. */
  json: unknown;
  lines?: string[];
  /** Printed on stderr. */
  errors?: string[];
  /** Exit 1. */
  failed?: boolean;
}

export interface CommandDefinition {
  /** The name and operands, in commander's syntax. */
  usage: string;
  description: string;
  flags?(command: Command): void;
  /** Gets the operands, then the flags' values. */
  run(context: Context, ...parsed: never[]): Promise<Result>;
}
