import { Command, CommanderError } from 'commander';
import { HardwireError } from '../../hardwire/format/error.js';
import { PortproofError } from '../../platform/error.js';
import { refuseRepeats } from '../../platform/flags.js';
import { VERSION } from '../../platform/package.js';
import { printable } from '../../platform/terminal.js';
import { command as apps } from './commands/apps.js';
import { command as benchHardwire } from './commands/bench-hardwire.js';
import { command as benchMac } from './commands/bench-mac.js';
import { command as compare } from './commands/compare.js';
import { command as conformHardwire } from './commands/conform-hardwire.js';
import { command as conformMac } from './commands/conform-mac.js';
import { command as corpus } from './commands/corpus.js';
import { command as mcpProve } from './commands/mcp-prove.js';
import { command as merge } from './commands/merge.js';
import { command as observe } from './commands/observe.js';
import { command as report } from './commands/report.js';
import { command as simulate } from './commands/simulate.js';

const GROUPS = {
  conform: 'check an implementation against a contract',
  bench: 'measure what an implementation costs',
  mcp: 'check an MCP server',
};

const COMMANDS = [
  observe,
  mcpProve,
  corpus,
  apps,
  conformHardwire,
  conformMac,
  benchMac,
  benchHardwire,
  simulate,
  report,
  compare,
  merge,
];

function describeFault(error: unknown): string {
  if (error instanceof PortproofError)
    return [`${error.code}: ${error.message}`, error.hint].filter(Boolean).join('\n');
  if (error instanceof HardwireError) return error.message;
  return `portproof_internal: ${error instanceof Error ? error.stack : error}`;
}

/** Every command, ready to parse. A command tells `settle` whether what it measured passed. */
export function defineProgram(settle: (passed: boolean) => void): Command {
  const program = new Command('portproof')
    .description('Conformance, scoring and benchmarks for interfaces that AI agents operate.')
    .version(VERSION)
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  const group = (name: keyof typeof GROUPS): Command =>
    program.commands.find((command) => command.name() === name) ?? program.command(name).description(GROUPS[name]);

  for (const { path, define } of COMMANDS) {
    const command = path.length === 1 ? program.command(path[0]) : group(path[0]).command(path[1]);
    define(command, settle);
    refuseRepeats(command, (flag) => new PortproofError('portproof_usage', `${flag} repeats an earlier flag`));
  }
  return program;
}

/** Runs `portproof`. Resolves to 0 on success, 1 on a measured failure and 2 on a usage or I/O error. */
export async function runPortproof(args: string[]): Promise<number> {
  let status = 0;
  const program = defineProgram((passed) => {
    if (!passed) status = 1;
  });
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    process.stderr.write(`${printable(describeFault(error))}\n`);
    return 2;
  }
}
