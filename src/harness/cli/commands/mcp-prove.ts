import { addSubjectOptions } from '../../../effects/flags.js';
import { PortproofError } from '../../../platform/error.js';
import { checkWritable, formatJson, writeTextFile } from '../../../platform/files.js';
import { logProgress, showProgress } from '../../../platform/progress.js';
import type { ProveOptions } from '../../prove/run.js';
import type { CommandDefinition } from '../io/command.js';
import { addBaselineOptions, parseShard, wholeNumber } from '../io/options.js';
import { addOutputOptions, emitReport, type OutputOptions } from '../io/output.js';

interface Flags extends ProveOptions, OutputOptions {
  writePanel?: string;
}

async function run(flags: Flags): Promise<boolean> {
  const { writePanel, shard, tool } = flags;
  if (writePanel !== undefined && (shard || tool))
    throw new PortproofError('portproof_usage', '--write-panel needs a whole run, without --shard or --tool');
  if (writePanel !== undefined) await checkWritable(writePanel);
  const { proveServer } = await import('../../prove/run.js');
  showProgress('starting the server, and learning its noise');
  const { report, panel } = await proveServer({
    ...flags,
    onProgress: ({ tool, done, total }) => logProgress(`tool ${done + 1}/${total} ${tool}`),
  }).finally(() => showProgress(''));
  await emitReport(report, flags);
  if (writePanel !== undefined && report.cases.length > 0) await writeTextFile(writePanel, formatJson(panel()));
  return report.verdict.pass;
}

export const command: CommandDefinition = {
  path: ['mcp', 'prove'],
  define(command, settle) {
    addSubjectOptions(
      command.description('call every tool of an MCP server, and check its annotations against what it does'),
    )
      .option('--examples <file>', 'arguments for the tools that no generated call can use, as JSON by tool name')
      .option('--tool <name>', 'prove only this tool; repeatable', (name: string, names: string[] = []) => [
        ...names,
        name,
      ])
      .option('--path <path>', 'the endpoint of a server that listens on $PORT (default: /mcp, then /)')
      .option('--timeout <ms>', 'time allowed for each call (default: 10000)', wholeNumber(1))
      .option('--jobs <n>', 'servers to run at once', wholeNumber(1, 64), 1)
      .option('--shard <i/n>', 'run part i of n; join the parts with portproof merge', parseShard)
      .option('--write-panel <file>', 'write the proven effects as a Hardwire panel');
    addOutputOptions(addBaselineOptions(command)).action(async (flags: Flags) => settle(await run(flags)));
  },
};
