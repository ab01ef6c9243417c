import { Option } from 'commander';
import type { InferenceReport } from '../../bindings/candidate.js';
import { inferFromHtml, toPanelDraft } from '../../infer/index.js';
import { inferFromUrl } from '../../network/infer-url.js';
import { pageAddress } from '../../network/page-address.js';
import { inferFromRendered } from '../../render/infer-rendered.js';
import type { CommandDefinition, Context } from '../io/command.js';
import { allowPrivateFlag, type NetworkFlags, timeoutFlag, urlFlag } from '../io/flags.js';
import { count, table } from '../io/text.js';

interface InferFlags extends NetworkFlags {
  html?: string;
  url?: string;
  draft?: boolean;
  render?: boolean;
}

async function inferReport({ inputs, network }: Context, target: string, flags: InferFlags): Promise<InferenceReport> {
  const address = pageAddress(target, flags.url);
  if (flags.html !== undefined) return inferFromHtml(await inputs.page(flags.html), address);
  const options = { allowPrivate: flags.allowPrivate, timeoutMs: flags.timeout, network };
  return (flags.render ? inferFromRendered : inferFromUrl)(address.url, options);
}

function describe({ origin, candidates, notes }: InferenceReport): string[] {
  const rows = candidates.map(({ id, kind, confidence, request, parameters }) => [
    id,
    kind,
    `${confidence} confidence`,
    `${request.method} ${request.url} (${Object.keys(parameters.properties).join(', ')})`,
  ]);
  return [`${origin}: ${count(rows.length, 'candidate')}`, ...table(rows), '', ...notes];
}

export const infer: CommandDefinition = {
  usage: 'infer <origin-or-url>',
  description: 'find the operations that a page offers',
  flags: (command) =>
    command
      .option('--draft', 'print a draft panel instead of the report')
      .addOption(
        new Option('--html <file>', 'read the page from a file').conflicts(['allowPrivate', 'timeout', 'render']),
      )
      .addOption(urlFlag())
      .option('--render', 'take the page from Chromium after its scripts have run')
      .addOption(allowPrivateFlag())
      .addOption(timeoutFlag('time allowed for the page (default: 6000, or 30000 with --render)')),
  async run(context, target: string, flags: InferFlags) {
    const report = await inferReport(context, target, flags);
    if (flags.draft) return { json: toPanelDraft(report) };
    return { json: report, lines: describe(report), failed: report.candidates.length === 0 && !context.json };
  },
};
