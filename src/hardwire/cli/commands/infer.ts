import { Option } from 'commander';
import type { InferenceReport } from '../../bindings/candidate.js';
import { HardwireError } from '../../format/error.js';
import { inferFromHtml, toPanelDraft } from '../../infer/index.js';
import { inferFromUrl } from '../../network/infer-url.js';
import { pageAddress } from '../../network/page-address.js';
import { inferFromRendered } from '../../render/infer-rendered.js';
import type { CommandDefinition, Context, Result } from '../io/command.js';
import { allowPrivateFlag, charsetFlag, type NetworkFlags, timeoutFlag, urlFlag } from '../io/flags.js';
import { errorLine, refusal } from '../io/refusal.js';
import { count, table } from '../io/text.js';

interface InferFlags extends NetworkFlags {
  html?: string;
  url?: string;
  charset?: string;
  draft?: boolean;
  render?: boolean;
}

async function inferReport({ inputs, network }: Context, target: string, flags: InferFlags): Promise<InferenceReport> {
  const { charset } = flags;
  const address = pageAddress(target, flags.url);
  if (flags.html !== undefined) return inferFromHtml(await inputs.page(flags.html, charset), { ...address, charset });
  const options = { allowPrivate: flags.allowPrivate, timeoutMs: flags.timeout, charset, network };
  return (flags.render ? inferFromRendered : inferFromUrl)(address.url, options);
}

/** What a reader of the candidates alone would miss. */
function remarks({ uncovered, notes }: InferenceReport): string[] {
  const heading = `${count(uncovered.length, 'control')} that may change something ${uncovered.length === 1 ? 'has' : 'have'} no port:`;
  const rows = table(uncovered.map(({ label, reason }) => [label, reason]));
  return [...(rows.length > 0 ? [heading, ...rows, ''] : []), ...notes];
}

function draft(report: InferenceReport): Result {
  const errors = remarks(report);
  try {
    return { json: toPanelDraft(report), errors };
  } catch (error) {
    if (!(error instanceof HardwireError)) throw error;
    return { ...refusal(error), errors: [errorLine(error), ...errors] };
  }
}

function describe(report: InferenceReport): string[] {
  const { origin, candidates } = report;
  const rows = candidates.map(({ id, kind, confidence, request, parameters }) => [
    id,
    kind,
    `${confidence} confidence`,
    `${request.method} ${request.url} (${Object.keys(parameters.properties).join(', ')})`,
  ]);
  return [`${origin}: ${count(rows.length, 'candidate')}`, ...table(rows), '', ...remarks(report)];
}

export const infer: CommandDefinition = {
  usage: 'infer <origin-or-url>',
  description: 'find the operations that a page offers',
  flags: (command) =>
    command
      .option('--draft', 'print a draft panel instead of the report, and on stderr what it leaves out')
      .addOption(
        new Option('--html <file>', 'read the page from a file').conflicts(['allowPrivate', 'timeout', 'render']),
      )
      .addOption(urlFlag())
      .addOption(charsetFlag().conflicts('render'))
      .option('--render', 'take the page from Chromium after its scripts have run')
      .addOption(allowPrivateFlag())
      .addOption(timeoutFlag('time allowed for the page (default: 6000, or 30000 with --render)')),
  async run(context, target: string, flags: InferFlags) {
    const report = await inferReport(context, target, flags);
    if (flags.draft) return draft(report);
    return { json: report, lines: describe(report), failed: report.candidates.length === 0 && !context.json };
  },
};
