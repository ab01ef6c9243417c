import { resolve } from 'node:path';
import { Option } from 'commander';
import pMap from 'p-map';
import { formatJson, writeTextFile } from '../../../platform/files.js';
import type { InferenceReport } from '../../bindings/candidate.js';
import { type DraftPage, draftFromPages } from '../../draft/draft.js';
import { mergeReports } from '../../draft/merge.js';
import { HardwireError } from '../../format/error.js';
import { inferFromHtml, toPanelDraft } from '../../infer/index.js';
import { fetchHtml } from '../../network/infer-url.js';
import { type PageAddress, pageAddress } from '../../network/page-address.js';
import { renderHtml } from '../../render/render-html.js';
import type { CommandDefinition, Context, Result } from '../io/command.js';
import {
  allowPrivateFlag,
  charsetFlag,
  cookiesFlag,
  type NetworkFlags,
  repeatable,
  timeoutFlag,
  urlFlag,
} from '../io/flags.js';
import { errorLine, refusal } from '../io/refusal.js';
import { count, table } from '../io/text.js';
import { UsageError } from '../io/usage-error.js';

const GUESSED =
  'Every kind is a guess, so hardwire serve asks even before a read. Once you have checked a port, set its basis to "reviewed" in the bindings.';

interface InferFlags extends NetworkFlags {
  html: string[];
  url: string[];
  charset?: string;
  cookies?: string;
  draft?: boolean;
  render?: boolean;
  writeBindings?: string;
  writePanel?: string;
}

type Page = DraftPage & { origin: string; notes?: string[] };

async function readPages(
  { inputs, network }: Context,
  target: string,
  more: string[],
  flags: InferFlags,
): Promise<Page[]> {
  const { html, url, charset } = flags;
  if (html.length > 0) {
    if (more.length > 0 || (url.length !== html.length && url.length + html.length > 1))
      throw new UsageError('give each --html file its own --url');
    return pMap(
      html,
      async (path, at) => ({ ...pageAddress(target, url[at]), html: await inputs.page(path, charset), charset }),
      { concurrency: 1 },
    );
  }
  const addresses = [...(url.length > 0 ? url : ['']), ...more].map((page) => pageAddress(target, page));
  const cookies = flags.cookies === undefined ? undefined : await inputs.text(flags.cookies);
  const jar =
    cookies === undefined
      ? undefined
      : (await import('../../site/cookie-file.js')).readCookieFile(cookies, pageAddress(target).origin);
  const options = { allowPrivate: flags.allowPrivate, timeoutMs: flags.timeout, charset, network };
  const read = ({ url }: PageAddress): Promise<Page> =>
    flags.render ? renderHtml(url, options) : fetchHtml(url, { ...options, cookie: jar?.getCookieStringSync(url) });
  return pMap(addresses, read, { concurrency: 1 });
}

function reportOn({ html, origin, url, charset, notes = [] }: Page): InferenceReport {
  const report = inferFromHtml(html, { origin, url, charset });
  return { ...report, notes: [...report.notes, ...notes] };
}

async function writeDraft(
  pages: Page[],
  origin: string,
  bindingsPath: string,
  panelPath: string | undefined,
): Promise<Result> {
  const { panel, bindings, uncovered } = draftFromPages(pages, { origin });
  await writeTextFile(bindingsPath, formatJson(bindings));
  const errors = remarks({ uncovered, notes: [GUESSED, ...pages.flatMap(({ notes = [] }) => notes)] });
  if (panelPath === undefined) return { json: panel, errors };
  await writeTextFile(panelPath, formatJson(panel));
  const rows = panel.ports.map(({ id, kind, endpoint = '', parameters }) => [
    id,
    kind,
    `${endpoint} (${Object.keys(parameters.properties).join(', ')})`,
  ]);
  return { json: panel, lines: [`${origin}: ${count(rows.length, 'port')}`, ...table(rows)], errors };
}

/** What a reader of the candidates alone would miss. */
function remarks({ uncovered, notes }: Pick<InferenceReport, 'uncovered' | 'notes'>): string[] {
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
  usage: 'infer <origin-or-url> [pages...]',
  description: 'find the operations that pages offer; further pages are paths or URLs on the same origin',
  flags: (command) =>
    command
      .option('--draft', 'print a draft panel instead of the report, and on stderr what it leaves out')
      .option(
        '--write-bindings <file>',
        'write bindings for hardwire serve, and print their panel, in which rows are one port and pages can be read',
      )
      .option('--write-panel <file>', 'with --write-bindings, write that panel to a file')
      .addOption(
        repeatable(
          new Option('--html <file>', 'read the page from a file; repeat it, each time with --url, for several'),
        ).conflicts(['allowPrivate', 'timeout', 'render', 'cookies']),
      )
      .addOption(repeatable(urlFlag()))
      .addOption(charsetFlag().conflicts('render'))
      .addOption(cookiesFlag().conflicts('render'))
      .option('--render', 'take the page from Chromium after its scripts have run')
      .addOption(allowPrivateFlag())
      .addOption(timeoutFlag('time allowed for each page (default: 6000, or 30000 with --render)')),
  async run(context, target: string, more: string[], flags: InferFlags) {
    const { writeBindings, writePanel } = flags;
    if (writePanel !== undefined && (writeBindings === undefined || resolve(writeBindings) === resolve(writePanel))) {
      throw new UsageError('--write-panel goes with --write-bindings, each with a file of its own');
    }
    const pages = await readPages(context, target, more, flags);
    if (writeBindings !== undefined) return writeDraft(pages, pageAddress(target).origin, writeBindings, writePanel);
    const report = mergeReports(pages.map(reportOn) as [InferenceReport]);
    if (flags.draft) return draft(report);
    return { json: report, lines: describe(report), failed: report.candidates.length === 0 && !context.json };
  },
};
