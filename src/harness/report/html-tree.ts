import { gzipSync } from 'node:zlib';
import { caseHtml } from './html-cases.js';
import type { PackedCase } from './html-script.js';
import { type Markup, markup } from './markup.js';
import { statusOf, tagsOf, worstFirst } from './triage.js';
import type { CaseView, ReportView } from './view.js';

/** So many cases, the worst, are in the page as markup. That bounds the time to open it. */
const IN_PAGE = 100;
const MAX_TAGS = 200;

interface Group {
  name: string;
  own: CaseView[];
  /** With those of the groups inside it. */
  all: CaseView[];
  inner: Map<string, Group>;
}

const newGroup = (name: string): Group => ({ name, own: [], all: [], inner: new Map() });
const passesOf = ({ cells, standing }: CaseView): boolean[] =>
  cells?.map(({ passed }) => passed) ?? [standing === 'passed'];

/** Groups come in the order of their worst cases. */
function treeOf(cases: readonly CaseView[]): Group {
  const root = newGroup('');
  for (const view of cases) {
    let group = root;
    for (const name of view.path ?? []) {
      const inner = group.inner.get(name) ?? newGroup(name);
      group.inner.set(name, inner);
      inner.all.push(view);
      group = inner;
    }
    group.own.push(view);
  }
  return root;
}

function tallies({ all }: Group): Markup[] {
  const passes = all.map(passesOf);
  return (passes[0] ?? []).map((_, column) => {
    const passed = passes.filter((row) => row[column]).length;
    const tone = passed === all.length ? 'good' : passed === 0 ? 'bad' : 'warn';
    return markup`<span class="column"><span class="tally pill ${tone}">${passed} / ${all.length}</span></span>`;
  });
}

function select(label: string, name: string, values: Iterable<string>): Markup {
  const options = [...values].map((value) => markup`<option value="${value}">${value}</option>`);
  return markup`<label>${label} <select name="${name}"><option value="">all</option>${options}</select></label>`;
}

/** Every case in its group, worst first, under a filter. */
export function treeHtml({ cases: unsorted, columns }: ReportView): Markup {
  const cases = worstFirst(unsorted);
  const inPage = new Set(cases.slice(0, IN_PAGE));
  const packed: PackedCase[] = [];
  let groups = 0;
  const contents = (group: Group, index: number): Markup => {
    for (const view of group.own) {
      packed.push([view.id, index, statusOf(view), tagsOf(view), caseHtml(view).source, passesOf(view)]);
    }
    const shown = group.own.filter((view) => inPage.has(view));
    const inner = [...group.inner.values()].map((each) => {
      const number = ++groups;
      return markup`<details class="group" data-group="${number}"><summary><span class="name">${each.name}</span>${tallies(each)}</summary>
${contents(each, number)}</details>\n`;
    });
    return markup`${inner}<div class="list">${shown.map(caseHtml)}</div>
<button type="button" class="more" ${shown.length === group.own.length && 'hidden'}>Show more</button>`;
  };
  const tree = contents(treeOf(cases), 0);
  const statuses = new Set(cases.map(statusOf));
  const tags = [...new Set(packed.flatMap((row) => row[3]))].filter((tag) => !statuses.has(tag));
  const head = columns?.map((name) => markup`<span class="column">${name}</span>`);
  return markup`<section><h2>Cases</h2>
<form id="filter" role="search" hidden>
<label>Find <input name="text" type="search" autocomplete="off"></label>
${select('Status', 'status', statuses)}${select('Only', 'tag', tags.slice(0, MAX_TAGS).sort())}
<output name="shown" class="note">${cases.length} of ${cases.length} shown</output></form>
<div class="card cases" data-group="0">${head && markup`<div class="columns"><span class="name">Passing</span>${head}</div>`}${tree}</div>
<script type="text/plain" id="packed">${gzipSync(JSON.stringify(packed)).toString('base64')}</script></section>`;
}
