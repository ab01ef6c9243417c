import { type Markup, markup } from '../markup.js';
import type { CaseView, Exhibit, Standing, Tone } from '../view.js';

const TONES: Record<Standing, Tone> = { failed: 'bad', error: 'bad', excused: 'warn', passed: 'good' };
const WORST_FIRST = Object.keys(TONES);

/** Filters the list, and opens the case that a link points at. */
export const CASES_SCRIPT = `
const form = document.getElementById('filter');
const cases = [...document.querySelectorAll('.case')];
const texts = cases.map((item) => item.textContent.toLowerCase());
function filter() {
  const words = form.elements.text.value.toLowerCase().split(/\\s+/);
  const status = form.elements.status.value;
  cases.forEach((item, index) => {
    item.hidden = (status !== '' && item.dataset.status !== status) || !words.every((word) => texts[index].includes(word));
  });
  form.elements.shown.value = cases.filter((item) => !item.hidden).length + ' of ' + cases.length + ' shown';
}
function reveal(hash) {
  const item = document.getElementById(hash.slice(1));
  if (!cases.includes(item)) return;
  form.reset();
  filter();
  item.open = true;
  item.scrollIntoView();
  item.querySelector('summary').focus();
}
for (const type of ['input', 'change']) form.addEventListener(type, filter);
form.addEventListener('submit', (event) => event.preventDefault());
document.addEventListener('click', (event) => {
  if (!event.target.hash) return;
  event.preventDefault();
  reveal(event.target.hash);
});
form.hidden = false;
filter();
reveal(location.hash);
`;

const statusOf = ({ status, standing }: CaseView): string => (standing === 'excused' ? `known ${status}` : status);

export function listHtml(items: string[]): Markup | false {
  return items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}

function exhibitHtml({ title, fields, evidence = [], listings = [] }: Exhibit): Markup {
  const rows = fields.map(
    ({ label, expected, actual }) =>
      markup`<tr class="${expected === actual ? 'same' : 'differs'}"><th scope="row">${label}</th><td>${expected}</td><td>${actual}</td></tr>`,
  );
  const head = markup`<thead><tr><td></td><th scope="col">Expected</th><th scope="col">Actual</th></tr></thead>`;
  return markup`<div class="exhibit"><h3>${title}</h3>
${rows.length > 0 && markup`<table class="beside">${head}<tbody>${rows}</tbody></table>`}
${evidence.length > 0 && markup`<h4>Evidence</h4>${listHtml(evidence)}`}
${listings.map(([name, text]) => markup`<details class="listing"><summary>${name}</summary><pre>${text}</pre></details>`)}</div>`;
}

function caseHtml(view: CaseView, index: number): Markup {
  const tone = view.standing === 'passed' && view.status !== 'pass' ? 'muted' : TONES[view.standing];
  return markup`<details class="case" id="case-${index}" data-status="${statusOf(view)}">
<summary><span class="pill ${tone}">${statusOf(view)}</span> <b>${view.id}</b> <span class="note">${view.brief}</span></summary>
<div class="body">${listHtml(view.problems)}${view.exhibits.map(exhibitHtml)}</div></details>\n`;
}

/** Every case, worst first. A case's anchor is its position in the report. */
export function casesHtml(cases: CaseView[]): Markup {
  const rank = ({ standing, status, problems }: CaseView): number =>
    3 * WORST_FIRST.indexOf(standing) + Number(status !== 'unsafe') + Number(problems.length === 0);
  const sorted = [...cases.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
  const statuses = [...new Set(sorted.map(([, view]) => statusOf(view)))];
  return markup`<section><h2>Cases</h2>
<form id="filter" role="search" hidden>
<label>Find <input name="text" type="search" autocomplete="off"></label>
<label>Status <select name="status"><option value="">all</option>${statuses.map((status) => markup`<option>${status}</option>`)}</select></label>
<output name="shown" class="note"></output></form>
<div class="card cases">${sorted.map(([index, view]) => caseHtml(view, index))}</div></section>`;
}
