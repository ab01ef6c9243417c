import { Option } from 'commander';
import { HardwireError } from '../../format/error.js';
import { panelProblems } from '../../format/panel.js';
import { buildTrace, OUTCOME_STATUSES, type Outcome } from '../../format/trace.js';
import { verifyTrace } from '../../format/verify.js';
import type { CommandDefinition } from '../io/command.js';
import { parseInput } from '../io/inputs.js';
import { UsageError } from '../io/usage-error.js';

interface TraceFlags {
  params?: string;
  paramsFile?: string;
  status: Outcome['status'];
}

export const trace: CommandDefinition = {
  usage: 'trace <panel> <port-id>',
  description: 'print the record of a call, with secrets redacted; nothing is called',
  flags: (command) =>
    command
      .addOption(new Option('--params <json>', 'the arguments').conflicts('paramsFile'))
      .option('--params-file <file>', 'the arguments from a file, which keeps secrets out of the process list')
      .addOption(new Option('--status <status>', 'how the call ended').choices(OUTCOME_STATUSES).default('unknown')),
  async run({ inputs }, path: string, port: string, { params = '{}', paramsFile, status }: TraceFlags) {
    const panel = await inputs.panel(path);
    const ids = panel.ports.map(({ id }) => id);
    if (!ids.includes(port)) throw new UsageError(`unknown port ${port}; the panel has ${ids.join(', ')}`);
    const given = paramsFile === undefined ? parseInput(params, '--params') : await inputs.json(paramsFile);
    return { json: buildTrace({ panel, port, params: given, outcome: { status } }) };
  },
};

function faultOf(document: unknown, panel: unknown): string {
  if (!verifyTrace(document)) return 'the trace is malformed or was edited';
  const [problem] = panelProblems(panel);
  if (!problem) return 'the trace was not made from this panel';
  return `the panel is refused: ${new HardwireError(problem.code, problem.path, problem.detail).message}`;
}

export const verify: CommandDefinition = {
  usage: 'verify <trace>',
  description: 'check that a trace, or each in a file of one a line, is well formed and unedited',
  flags: (command) => command.option('--panel <file>', 'also check that it was made from this panel'),
  async run({ inputs }, path: string, flags: { panel?: string }) {
    const documents = await inputs.jsonOrLines(path);
    const panel = flags.panel === undefined ? undefined : await inputs.json(flags.panel);
    const panelChecked = panel !== undefined;
    const fault = documents.find(({ value }) => !verifyTrace(value, { panel }));
    const valid = fault === undefined;
    const where = documents.length > 1 ? ` at line ${fault?.line}` : '';
    const scope = panelChecked ? 'and made from this panel' : 'but not checked against a panel';
    return {
      json: { valid, panelChecked },
      lines: [valid ? `valid: unedited, ${scope}` : `invalid${where}: ${faultOf(fault.value, panel)}`],
      failed: !valid,
    };
  },
};
