import { type Markup, markup } from './markup.js';
import { statusOf } from './triage.js';
import type { CaseView, Exhibit, Fact, Standing, Tone } from './view.js';

const TONES: Record<Standing, Tone> = { failed: 'bad', error: 'bad', excused: 'warn', passed: 'good' };

/** The address of one case, or of the cases with a tag. */
export function addressOf(selection: { case: string } | { tag: string }): string {
  return `#${new URLSearchParams(selection)}`;
}

export function listHtml(items: string[]): Markup | false {
  return items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}

export function listingHtml([name, text]: Fact): Markup {
  return markup`<details class="listing"><summary>${name}</summary><pre>${text}</pre></details>`;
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
${listings.map(listingHtml)}</div>`;
}

export function caseHtml(view: CaseView): Markup {
  const { id, status, standing, brief, cells, problems, exhibits } = view;
  const tone = standing === 'passed' && status !== 'pass' ? 'muted' : TONES[standing];
  const pill = !cells && markup`<span class="pill ${tone}">${statusOf(view)}</span>`;
  const columns = cells?.map(
    ({ text, passed }) =>
      markup`<span class="column"><span class="pill ${passed ? 'good' : 'bad'}">${text}</span></span>`,
  );
  const empty = problems.length + exhibits.length === 0 && markup`<p class="note">Nothing to report.</p>`;
  return markup`<details class="case" data-id="${id}">
<summary><span class="name">${pill} <b>${id}</b> <span class="note">${brief}</span></span>${columns}</summary>
<div class="body">${listHtml(problems)}${exhibits.map(exhibitHtml)}${empty}</div></details>\n`;
}
