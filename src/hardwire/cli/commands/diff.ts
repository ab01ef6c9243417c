import type { Candidate } from '../../bindings/candidate.js';
import type { PanelDiff } from '../../diff/change.js';
import { pageDrift } from '../../diff/drift.js';
import { diffPanels } from '../../diff/panels.js';
import { inferFromHtml } from '../../infer/index.js';
import { pageAddress } from '../../network/page-address.js';
import { type CommandDefinition, UsageError } from '../io/command.js';
import { urlFlag } from '../io/flags.js';
import type { Inputs } from '../io/inputs.js';
import { table, verdict } from '../io/text.js';

interface DiffFlags {
  html?: string;
  url?: string;
  ports?: string;
}

interface Outcome {
  json: PanelDiff;
  errors?: string[];
}

const GIVE_URL =
  "note: the page has relative addresses, and was taken to be the origin's root; if it is not, give --url";

function targetsOf(candidates: Candidate[]): string {
  return candidates.map(({ request }) => request.url).join(' ');
}

async function drift(inputs: Inputs, path: string, html: string, { url, ports }: DiffFlags): Promise<Outcome> {
  const panel = await inputs.panel(path);
  const ids = panel.ports.map(({ id }) => id);
  const wanted = ports?.split(',').map((id) => id.trim()) ?? ids;
  const unknown = wanted.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new UsageError(`unknown port "${unknown}"; the panel has ${ids.join(', ')}`);
  const page = await inputs.page(html);
  const inferAt = (address?: string): Candidate[] => inferFromHtml(page, pageAddress(panel.origin, address)).candidates;
  const candidates = inferAt(url);
  const json = pageDrift({ ...panel, ports: panel.ports.filter(({ id }) => wanted.includes(id)) }, candidates, page);
  const mayBeMisplaced =
    url === undefined &&
    json.changes.some(({ code }) => code === 'endpoint-changed' || code === 'port-removed') &&
    targetsOf(candidates) !== targetsOf(inferAt('/another/page'));
  return { json, ...(mayBeMisplaced && { errors: [GIVE_URL] }) };
}

async function compare(inputs: Inputs, old: string, next: string | undefined, flags: DiffFlags): Promise<Outcome> {
  if (next === undefined && flags.html !== undefined) return drift(inputs, old, flags.html, flags);
  if (next !== undefined && Object.keys(flags).length === 0)
    return { json: diffPanels(await inputs.panel(old), await inputs.panel(next)) };
  throw new UsageError('give two panels, or one panel and --html; --url and --ports go with --html');
}

export const diff: CommandDefinition = {
  usage: 'diff <old> [new]',
  description: 'sort the changes to a panel into safe, breaking and weakening',
  flags: (command) =>
    command
      .option('--html <page>', 'show where this page has drifted from the panel')
      .addOption(urlFlag())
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
