import type { InferenceReport } from '../../bindings/candidate.js';
import type { PanelDiff } from '../../diff/change.js';
import { pageDrift } from '../../diff/drift.js';
import { diffPanels } from '../../diff/panels.js';
import { isToolList, readToolList, toolListChanges } from '../../diff/tools.js';
import { pagePortsOn } from '../../draft/page-ports.js';
import { normalizePanel } from '../../format/panel.js';
import { inferFromHtml } from '../../infer/index.js';
import { UNDECODED_NOTE } from '../../infer/page/text.js';
import { pageAddress } from '../../network/page-address.js';
import type { CommandDefinition } from '../io/command.js';
import { charsetFlag, urlFlag } from '../io/flags.js';
import { type Inputs, readAs } from '../io/inputs.js';
import { table, verdict } from '../io/text.js';
import { UsageError } from '../io/usage-error.js';

interface DiffFlags {
  html?: string;
  url?: string;
  charset?: string;
  ports?: string;
}

interface Outcome {
  json: PanelDiff;
  errors?: string[];
}

const GIVE_URL =
  "note: the page has relative addresses, and was taken to be the origin's root; if it is not, give --url";

function targetsOf({ candidates }: InferenceReport): string {
  return candidates.map(({ request }) => request.url).join(' ');
}

async function drift(inputs: Inputs, path: string, html: string, { url, ports, charset }: DiffFlags): Promise<Outcome> {
  const panel = await inputs.panel(path);
  const ids = panel.ports.map(({ id }) => id);
  const wanted = ports?.split(',').map((id) => id.trim()) ?? ids;
  const unknown = wanted.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new UsageError(`unknown port "${unknown}"; the panel has ${ids.join(', ')}`);
  const page = await inputs.page(html, charset);
  const inferAt = (address?: string): InferenceReport =>
    inferFromHtml(page, { ...pageAddress(panel.origin, address), charset });
  const report = inferAt(url);
  const opened = pagePortsOn(panel, page, pageAddress(panel.origin, url).url);
  const isOperation = (id: string): boolean => !opened.has(id) || report.candidates.some(({ id: own }) => own === id);
  const json = pageDrift(panel, report, page, wanted.filter(isOperation));
  const mayBeMisplaced =
    url === undefined &&
    json.changes.some(({ code }) => code === 'endpoint-changed' || code === 'port-removed') &&
    targetsOf(report) !== targetsOf(inferAt('/another/page'));
  const errors = [
    ...(mayBeMisplaced ? [GIVE_URL] : []),
    ...(report.notes.includes(UNDECODED_NOTE) ? [`note: ${UNDECODED_NOTE}`] : []),
  ];
  return { json, errors };
}

async function compareFiles(inputs: Inputs, old: string, next: string): Promise<PanelDiff> {
  const [before, after] = [await inputs.json(old), await inputs.json(next)];
  if (isToolList(before) !== isToolList(after)) {
    throw new UsageError(
      `only ${isToolList(before) ? old : next} is a list of tools; give two panels or two tools/list results`,
    );
  }
  if (isToolList(before)) return toolListChanges(readAs(readToolList, before, old), readAs(readToolList, after, next));
  return diffPanels(readAs(normalizePanel, before, old), readAs(normalizePanel, after, next));
}

async function compare(inputs: Inputs, old: string, next: string | undefined, flags: DiffFlags): Promise<Outcome> {
  if (next === undefined && flags.html !== undefined) return drift(inputs, old, flags.html, flags);
  if (next !== undefined && Object.keys(flags).length === 0) return { json: await compareFiles(inputs, old, next) };
  throw new UsageError('give two files, or one panel and --html; --url, --charset and --ports go with --html');
}

export const diff: CommandDefinition = {
  usage: 'diff <old> [new]',
  description: 'sort the changes to a panel, or to an MCP tools/list result, into safe, breaking and weakening',
  flags: (command) =>
    command
      .option('--html <page>', 'show where this page has drifted from the panel')
      .addOption(urlFlag())
      .addOption(charsetFlag())
      .option('--ports <ids>', 'the ports that this page should offer, separated by commas (default: all)'),
  async run({ inputs }, old: string, next: string | undefined, flags: DiffFlags) {
    const { json, errors } = await compare(inputs, old, next, flags);
    const rows = json.changes.map(({ severity, port = '(panel)', path, message }) => [
      severity,
      port,
      `${path} ${message}`.trim(),
    ]);
    const counts = Object.entries(json.counts).map(([severity, amount]) => `${amount} ${severity}`);
    const headline = `${verdict(json.pass)}: ${rows.length > 0 ? counts.join(', ') : 'no changes'}`;
    return { json, lines: [headline, ...table(rows)], errors, failed: !json.pass };
  },
};
