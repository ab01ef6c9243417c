// Fits the purpose model on labelled pages, and cross-validates the whole of inference over their sites.
//
// usage: train.mjs PAGES.jsonl[.gz] [--folds N] [--misses] [--write]
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { toPanelDraft } from '../../dist/hardwire/infer/draft.js';
import { decodeWeights } from '../../dist/hardwire/infer/purpose/model.js';
import { inferWith } from '../../dist/hardwire/infer/report.js';
import { judgeLabelled } from '../../dist/harness/corpus/judge-labelled.js';
import { readLabelled } from '../../dist/harness/corpus/read-labelled.js';
import { examplesOf } from './examples.mjs';
import { fitWeights } from './fit.mjs';

const WEIGHTS = new URL('../../src/hardwire/infer/purpose/weights.json', import.meta.url);
const CREDIT = 'Fitted on forms labelled by the contributors of Formasaurus (scrapinghub/Formasaurus, MIT).';

async function readPages(path) {
  const pages = [];
  for await (const page of readLabelled(path)) {
    if (page.type !== 'labelled') throw new Error(`${page.id} is not a labelled page: portproof corpus says why`);
    pages.push({ ...page, examples: examplesOf(page) });
  }
  return pages;
}

function score(pages, stored) {
  const weights = decodeWeights(stored);
  return pages.map((labelled) => {
    const { html, ...address } = labelled.page;
    const report = inferWith(weights, html, address);
    const panel = report.candidates.length > 0 ? toPanelDraft(report) : undefined;
    return judgeLabelled(labelled, { panel, candidates: report.candidates }, 0);
  });
}

function figures(results) {
  const total = (figure, side) => results.reduce((sum, { tallies }) => sum + tallies[figure][side], 0);
  return Object.keys(results[0].tallies)
    .map((figure) => {
      const [hits, all] = [total(figure, 0), total(figure, 1)];
      return figure === 'unsafe' ? `unsafe ${hits} of ${all}` : `${figure} ${((100 * hits) / all).toFixed(1)}`;
    })
    .join(', ');
}

/** Scores every page with a model that was fitted without any page of its site. */
function crossValidate(pages, folds) {
  const sites = [...new Set(pages.map(({ site }) => site))].sort();
  const foldOf = ({ site }) => sites.indexOf(site) % folds;
  return Array.from({ length: folds }, (_, fold) => {
    const examples = pages.filter((page) => foldOf(page) !== fold).flatMap((page) => page.examples);
    return score(
      pages.filter((page) => foldOf(page) === fold),
      fitWeights(examples),
    );
  }).flat();
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { folds: { type: 'string', default: '10' }, misses: { type: 'boolean' }, write: { type: 'boolean' } },
});
const folds = Number(values.folds);
if (positionals.length !== 1 || !Number.isInteger(folds) || folds < 2) {
  throw new Error('usage: npm run train -- PAGES.jsonl[.gz] [--folds N] [--misses] [--write]');
}

const pages = await readPages(positionals[0]);
const heldOut = crossValidate(pages, folds);
for (const { id, forms } of values.misses ? heldOut : []) {
  for (const { index, type, misses, evidence = [] } of forms.filter((form) => form.misses.length > 0)) {
    console.log(
      `${id}#${index} ${type}: ${misses.map(({ message }) => message).join('; ')} [${evidence.slice(0, 3).join('; ')}]`,
    );
  }
}
const stored = fitWeights(pages.flatMap((page) => page.examples));
console.log(`held-out sites, ${folds} folds: ${figures(heldOut)}`);
console.log(`training pages (flattering): ${figures(score(pages, stored))}`);
if (values.write)
  await writeFileAtomic(fileURLToPath(WEIGHTS), `${JSON.stringify({ version: 1, credit: CREDIT, ...stored })}\n`);
