// Fits inference's two models, and measures the whole of inference on what they were not fitted on:
// each site of the labelled pages in turn, and each app in turn.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { toPanelDraft } from '../../dist/hardwire/infer/draft.js';
import { degreesOf, veto } from '../../dist/hardwire/infer/effect/judge.js';
import { decodeWeights } from '../../dist/hardwire/infer/purpose/model.js';
import shipped from '../../dist/hardwire/infer/purpose/weights.json' with { type: 'json' };
import { inferWith } from '../../dist/hardwire/infer/report.js';
import { toAnswer } from '../../dist/harness/corpus/answer.js';
import { judgeLabelled } from '../../dist/harness/corpus/judge-labelled.js';
import { readLabelled } from '../../dist/harness/corpus/read-labelled.js';
import { formatJson, writeTextFile } from '../../dist/platform/files.js';
import { appFigures, judgeApp, readApps } from './apps.mjs';
import { cautionExamples, effectExample, formsOf } from './examples.mjs';
import { fitEffect, oddsOfReading } from './fit-effect.mjs';
import { fitWeights } from './fit-purpose.mjs';

const USAGE = 'usage: npm run train -- [PAGES.jsonl[.gz]] [--apps FOLDER]... [--folds N] [--misses] [--write]';
const CREDIT = 'Fitted on forms labelled by the contributors of Formasaurus (scrapinghub/Formasaurus, MIT)';

async function readPages(paths) {
  const pages = [];
  for (const path of paths) {
    for await (const page of readLabelled(path)) {
      if (page.type !== 'labelled') throw new Error(`${page.id} is not a labelled page: portproof corpus says why`);
      const forms = formsOf(page, decodeWeights(shipped)).map(({ features, purpose }) => ({ features, purpose }));
      pages.push({ ...page, examples: forms });
    }
  }
  return pages;
}

/** Each fold's pages, with a purpose model that saw none of their sites, and what they then teach about effects. */
function foldsOf(pages, count) {
  const sites = [...new Set(pages.map(({ site }) => site))].sort();
  return Array.from({ length: Math.min(count, sites.length) }, (_, fold) => {
    const isHeld = ({ site }) => sites.indexOf(site) % count === fold;
    const purpose = decodeWeights(fitWeights(pages.filter((page) => !isHeld(page)).flatMap((page) => page.examples)));
    const held = pages.filter(isHeld);
    const forms = held.flatMap((page) => formsOf(page, purpose)).filter((form) => form.purpose !== 'other');
    return { held, purpose, examples: forms.map((form) => effectExample(form.press, form.purpose === 'search', 1)) };
  });
}

function judgePage(labelled, models) {
  const { report } = inferWith(models, labelled.page.html, labelled.page);
  const panel = report.candidates.length > 0 ? toPanelDraft(report) : undefined;
  return judgeLabelled(labelled, toAnswer({ status: 'result', result: { ...report, panel } }, labelled.page), 0);
}

function pageFigures(results) {
  const total = (figure, side) => results.reduce((sum, { tallies }) => sum + tallies[figure][side], 0);
  return Object.keys(results[0].tallies)
    .map((figure) => {
      const [hits, all] = [total(figure, 0), total(figure, 1)];
      return figure === 'unsafe' ? `unsafe ${hits} of ${all}` : `${figure} ${((100 * hits) / all).toFixed(1)}`;
    })
    .join(', ');
}

/** How often what the model gave such odds really changed nothing. */
function calibration(guesses) {
  return [0, 0.25, 0.5, 0.75, 0.9]
    .map((from, at, bounds) => {
      const band = guesses.filter(({ odds }) => odds >= from && odds < (bounds[at + 1] ?? 2));
      return `from ${100 * from}%: ${band.filter(({ reads }) => reads).length} of ${band.length}`;
    })
    .join(', ');
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    apps: { type: 'string', multiple: true, default: [] },
    folds: { type: 'string', default: '10' },
    misses: { type: 'boolean' },
    write: { type: 'boolean' },
  },
});
const foldCount = Number(values.folds);
if (positionals.length + values.apps.length === 0 || !Number.isInteger(foldCount) || foldCount < 2)
  throw new Error(USAGE);
if (values.write && positionals.length === 0) throw new Error('--write needs labelled pages');

const pages = await readPages(positionals);
const folds = foldsOf(pages, foldCount);
const stored = pages.length > 0 ? fitWeights(pages.flatMap((page) => page.examples)) : shipped;
const purpose = decodeWeights(stored);
const apps = (await Promise.all(values.apps.map(readApps))).flat().map((app) => {
  const found = judgeApp(app, { purpose, effect: {} }).operations.filter(({ press }) => press);
  return { ...app, examples: found.map(({ press, truth }) => effectExample(press, truth === 'read', 2)) };
});
const caution = cautionExamples(purpose);
const fitWithout = (held) =>
  fitEffect([
    ...caution,
    ...[...folds, ...apps].flatMap((part) =>
      part === held || (part.name && part.name === held?.name) ? [] : part.examples,
    ),
  ]);

if (pages.length > 0) {
  const results = folds.flatMap((fold) => {
    const models = { purpose: fold.purpose, effect: fitWithout(fold) };
    return fold.held.map((page) => judgePage(page, models));
  });
  for (const { id, forms } of values.misses ? results : []) {
    for (const { index, type, misses, evidence = [] } of forms.filter((form) => form.misses.length > 0))
      console.log(`  ${id}#${index} ${type}: ${misses.map(({ message }) => message).join('; ')} [${evidence[0]}]`);
  }
  console.log(`held-out sites, ${folds.length} folds: ${pageFigures(results)}`);
}

const guesses = [];
for (const folder of values.apps) {
  const results = apps
    .filter((app) => app.folder === folder)
    .map((app) => {
      const effect = fitWithout(app);
      const result = judgeApp(app, { purpose, effect });
      for (const { page, label, truth, kind, isUncovered, why, press } of result.operations) {
        if (press && !veto(press))
          guesses.push({ odds: oddsOfReading(effect, degreesOf(press)), reads: truth === 'read' });
        if (values.misses && kind !== truth)
          console.log(`  ${page} "${label}" is ${truth}: ${why ?? (isUncovered ? 'uncovered' : 'missing')}`);
      }
      console.log(`without ${app.name}: ${appFigures(result)}`);
      return result;
    });
  const all = { operations: results.flatMap((one) => one.operations), listed: results.flatMap((one) => one.listed) };
  console.log(`leave one app out, ${results.length} apps in ${folder}: ${appFigures(all)}`);
}
if (apps.length > 0) console.log(`reads, by the odds that the model gave: ${calibration(guesses)}`);

if (values.write) {
  const path = (name) => fileURLToPath(new URL(`../../src/hardwire/infer/${name}/weights.json`, import.meta.url));
  const credit = `${CREDIT}, on operations of ${new Set(apps.map(({ name }) => name)).size} running apps, and on model-labelled cases.`;
  await writeTextFile(path('purpose'), `${JSON.stringify({ version: 1, credit: `${CREDIT}.`, ...stored })}\n`);
  await writeTextFile(path('effect'), formatJson({ version: 1, credit, weights: fitWithout() }));
}
