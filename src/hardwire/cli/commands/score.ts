import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Option } from 'commander';
import { type CorpusCase, type CorpusResult, scoreCorpus } from '../../corpus.js';
import { comparePanels, DEFAULT_THRESHOLD, passes } from '../../format/classic-score.js';
import type { Panel } from '../../format/types.js';
import { isObject } from '../../format/values.js';
import { inferFromHtml, toPanelDraft } from '../../infer/index.js';
import { pageAddress } from '../../network/page-address.js';
import type { CommandDefinition } from '../io/command.js';
import { charsetFlag, failUnderFlag, urlFlag } from '../io/flags.js';
import type { Inputs } from '../io/inputs.js';
import { count, table, verdict } from '../io/text.js';
import { UsageError } from '../io/usage-error.js';

interface ScoreFlags {
  expected: string;
  actual?: string;
  infer?: string;
  url?: string;
  charset?: string;
  failUnder: number;
}

function faults(result: Omit<CorpusResult, 'name'>): string[] {
  if (result.error) return [result.error];
  const differing = result.ports.filter(({ id, similarity }) => similarity < 1 && !result.missing.includes(id));
  return [
    ...(result.originMatch ? [] : ['the origins differ']),
    ...result.unsafeDifferences.map(({ id, reasons }) => `unsafe: ${id} (${reasons.join(', ')})`),
    ...result.missing.map((id) => `missing: ${id}`),
    ...result.extraPorts.map(({ id, kind }) => `extra: ${id} (${kind})`),
    ...differing.map(({ id, differences }) => `differs: ${id} (${differences.map(({ field }) => field).join(', ')})`),
  ];
}

async function actualPanel(
  inputs: Inputs,
  origin: string,
  { actual, infer, url, charset }: ScoreFlags,
): Promise<Panel> {
  if (infer === undefined) return inputs.panel(actual as string);
  return toPanelDraft(inferFromHtml(await inputs.page(infer, charset), { ...pageAddress(origin, url), charset }));
}

export const score: CommandDefinition = {
  usage: 'score',
  description: 'give a panel, or what a page infers to, the classic score',
  flags: (command) =>
    command
      .requiredOption('--expected <panel>', 'the correct panel')
      .addOption(new Option('--actual <panel>', 'the panel to score').conflicts(['infer', 'url', 'charset']))
      .option('--infer <page>', 'an HTML file to infer the panel from')
      .addOption(urlFlag())
      .addOption(charsetFlag())
      .addOption(failUnderFlag(DEFAULT_THRESHOLD)),
  async run({ inputs }, flags: ScoreFlags) {
    if ((flags.actual ?? flags.infer) === undefined) throw new UsageError('score needs --actual or --infer');
    const expected = await inputs.panel(flags.expected);
    const result = comparePanels(expected, await actualPanel(inputs, expected.origin, flags));
    const pass = passes(result, flags.failUnder);
    const headline = `${verdict(pass)}: score ${result.score} (threshold ${flags.failUnder}), ${result.matched} of ${count(result.expected, 'port')} exact`;
    return {
      json: { ...result, threshold: flags.failUnder, pass },
      lines: [headline, ...table(faults(result).map((fault) => [fault]))],
      failed: !pass,
    };
  },
};

async function readCase(inputs: Inputs, folder: string, name: string): Promise<CorpusCase> {
  const metadata = (await readdir(folder)).includes('case.json') && (await inputs.json(join(folder, 'case.json')));
  return {
    name,
    expected: await inputs.panel(join(folder, 'expected.json')),
    html: await inputs.page(join(folder, 'page.html')),
    url: isObject(metadata) && typeof metadata.url === 'string' ? metadata.url : undefined,
  };
}

export const corpus: CommandDefinition = {
  usage: 'corpus <dir>',
  description: 'score inference on folders that each hold page.html and expected.json',
  flags: (command) => command.addOption(failUnderFlag(DEFAULT_THRESHOLD)),
  async run({ inputs }, dir: string, { failUnder }: { failUnder: number }) {
    const cases: CorpusCase[] = [];
    for (const name of (await readdir(dir)).sort()) {
      const folder = join(dir, name);
      if (!name.startsWith('.') && (await stat(folder)).isDirectory()) cases.push(await readCase(inputs, folder, name));
    }
    const report = scoreCorpus(cases, { threshold: failUnder });
    const pass = report.passed === report.cases;
    const rows = report.results.map((result) => [
      verdict(passes(result, failUnder)),
      `${result.score}`,
      result.name,
      faults(result).join('; '),
    ]);
    const headline = `${verdict(pass)}: ${report.passed} of ${count(report.cases, 'case')} pass, mean ${report.mean} (threshold ${failUnder})`;
    return { json: report, lines: [...table(rows), headline], failed: !pass };
  },
};
