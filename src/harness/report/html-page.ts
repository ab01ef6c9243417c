import { createHash } from 'node:crypto';
import { addressOf, listHtml, listingHtml } from './html-cases.js';
import { chartHtml } from './html-charts.js';
import { mapHtml } from './html-maps.js';
import { casesScript } from './html-script.js';
import { STYLE } from './html-style.js';
import { treeHtml } from './html-tree.js';
import { Markup, markup } from './markup.js';
import { causesSection } from './triage.js';
import type { Cell, ReportView, Section, Table, Tile } from './view.js';

const UNSAFE_SHOWN = 8;
const UNSAFE_LISTED = 100;
/** A row with more characters than this does not fit beside another card. */
const HALF_ROW = 80;
const CASES_SCRIPT = `(${casesScript})();`;
const SCRIPT_HASH = createHash('sha256').update(CASES_SCRIPT).digest('base64');
// A second guard behind escaping: nothing loads, and no other script runs.
const POLICY = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${SCRIPT_HASH}'`;

const noteHtml = (note: string | undefined): Markup | false => !!note && markup`<p class="note">${note}</p>`;

function tileHtml({ label, value, note, tone, tag }: Tile): Markup {
  const face = markup`<p class="label">${label}</p><p class="value ${tone}">${value}</p>${noteHtml(note)}`;
  return tag
    ? markup`<a class="card tile" href="${addressOf({ tag })}">${face}</a>`
    : markup`<div class="card tile">${face}</div>`;
}

function cellHtml(cell: Cell, column: number): Markup {
  if (typeof cell !== 'string') {
    const { text, tone, tag } = cell;
    if (!tag) return markup`<td><span class="pill ${tone}">${text}</span></td>`;
    return markup`<td><a class="pill ${tone}" href="${addressOf({ tag })}" title="${tag}">${text}</a></td>`;
  }
  return column === 0 ? markup`<th scope="row">${cell}</th>` : markup`<td>${cell}</td>`;
}

function tableHtml({ title, note, head, rows, long, charted, matrix }: Table): Markup | false {
  if (rows.length === 0) return false;
  const table = markup`${noteHtml(note)}<div class="scroll" role="region" tabindex="0" aria-label="${title}"><table class="${matrix && 'matrix'}">
<thead><tr>${head.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map(cellHtml)}</tr>\n`)}</tbody></table></div>`;
  const wordy = rows.some(
    (row) => row.map((cell) => (typeof cell === 'string' ? cell : cell.text)).join().length > HALF_ROW,
  );
  return long || charted
    ? markup`<details class="card"><summary><h3>${title} (${rows.length})</h3></summary>${table}</details>`
    : markup`<div class="card${wordy && ' wordy'}"><h3>${title}</h3>${table}</div>`;
}

function sectionHtml({ title, notes = [], tiles, charts, tables, maps = [], listings = [] }: Section): Markup {
  return markup`<section><h2>${title}</h2>${notes.map(noteHtml)}
${tiles.length > 0 && markup`<div class="tiles">${tiles.map(tileHtml)}</div>`}
<div class="panels">${charts.map(chartHtml)}${tables.map(tableHtml)}${maps.map(mapHtml)}</div>${listings.map(listingHtml)}</section>`;
}

function unsafeHtml({ unsafe }: ReportView): Markup | false {
  if (!unsafe) return false;
  if (unsafe.length === 0) return markup`<section id="unsafe"><h2>No unsafe errors</h2></section>`;
  const items = unsafe
    .slice(0, UNSAFE_LISTED)
    .map(
      ({ id, message, known }) =>
        markup`<li><span class="pill ${known ? 'warn' : 'bad'}">${known ? 'known' : 'new'}</span> <a href="${addressOf({ case: id })}">${id}</a> · ${message}</li>`,
    );
  const unlisted = unsafe.length > UNSAFE_LISTED && noteHtml('The others are with their cases, below.');
  const rest = items.slice(UNSAFE_SHOWN);
  return markup`<section id="unsafe"><h2>Unsafe errors (${unsafe.length})</h2><div class="card"><ul>${items.slice(0, UNSAFE_SHOWN)}</ul>
${rest.length > 0 && markup`<details><summary>${unsafe.length - UNSAFE_SHOWN} more</summary><ul>${rest}</ul>${unlisted}</details>`}</div></section>`;
}

/** One HTML file that works offline. It opens with the verdict and the unsafe errors. */
export function renderHtml(view: ReportView): string {
  const { pass, reasons } = view.verdict;
  const verdict = pass ? 'Pass' : 'Fail';
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${verdict}: ${view.title} · Portproof</title>
<style>${new Markup(STYLE)}</style></head>
<body><main>
<header class="card verdict ${pass ? 'good' : 'bad'}"><p class="label">Portproof · ${view.title} · <span>${view.subject}</span></p>
<h1><strong>${verdict}</strong> ${view.headline}</h1>${listHtml(reasons)}</header>
${unsafeHtml(view)}
${[...causesSection(view.cases), ...view.sections].map(sectionHtml)}
${treeHtml(view)}
<footer><h2>About this run</h2><dl class="card">${[...view.facts, ...view.provenance].map(([name, value]) => markup`<dt>${name}</dt><dd>${value}</dd>`)}</dl></footer>
</main><script>${new Markup(CASES_SCRIPT)}</script></body></html>
`.source;
}
