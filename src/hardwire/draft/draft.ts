import { bindOperations } from '../bindings/bind.js';
import type { Candidate, InferenceReport, Uncovered } from '../bindings/candidate.js';
import { groupBy, groupSightings, type IsRecord, recordsIn } from '../bindings/group.js';
import { isIdName, saysSignOut } from '../bindings/looks.js';
import type { FoundOperation, SeenControl, Sighting } from '../bindings/seen.js';
import { slotsOf } from '../bindings/slots.js';
import type { Bindings } from '../bindings/types.js';
import { KINDS, type Panel } from '../format/types.js';
import { inferFromHtml } from '../infer/index.js';
import { otherParts } from '../site/paging.js';
import { ServedPage } from '../site/served-page.js';
import { controlsBehind, sentByScript, withArguments, withChoice } from './matching.js';

export interface DraftPage {
  html: string;
  /** The page's whole address. */
  url: string;
  /** The encoding that it came in. Default: what it declares, or UTF-8. */
  charset?: string | undefined;
  /** Scripts made this HTML, so calls need a browser. */
  rendered?: boolean;
}

export interface Draft {
  panel: Panel;
  bindings: Bindings;
  /** What may change something, and has no port. */
  uncovered: Uncovered[];
}

/** What a row's link says if it leads to the record's page, where it is not the record's title. */
const OPENS = /^(view|show|open|details?|edit|more|read)\b/i;

interface Found {
  sighting: Sighting;
  candidates: Candidate[];
}

/** Every control of a page, once for each menu entry that inference takes for an operation. */
function findOn(served: ServedPage, url: string, report: InferenceReport, uncovered: Uncovered[]): Found[] {
  const controls = served.controls().map(({ control }) => control);
  const sightingOf = (control: SeenControl): Sighting => ({
    page: url,
    steps: [control],
    sent: sentByScript(control, url),
  });
  const plain = new Map(
    controls.map((control): [unknown, Found] => [control, { sighting: sightingOf(control), candidates: [] }]),
  );
  const chosen: Found[] = [];
  for (const [candidate, behind] of controlsBehind(report.candidates, controls, url)) {
    const local = behind.filter(
      (control) => URL.parse((sentByScript(control, url) ?? control).url ?? '')?.origin === report.origin,
    );
    if (local.length === 0) {
      const reason = behind.length > 0 ? 'it is sent to another origin' : 'no plain form or link sends it';
      uncovered.push({ label: candidate.request.submitter?.label || candidate.summary, reason });
    }
    for (const control of local) {
      const choosing = withChoice(control, candidate);
      if (choosing) chosen.push({ sighting: sightingOf(choosing), candidates: [candidate] });
      else plain.get(control)?.candidates.push(candidate);
    }
  }
  return [...plain.values(), ...chosen];
}

function toOperation(group: Found[], rendered: boolean, isRecord: IsRecord): FoundOperation | undefined {
  const model = group.find(({ candidates }) => candidates.length > 0);
  if (!model) return undefined;
  const candidates = group.flatMap((found) => found.candidates);
  const [first] = model.candidates as [Candidate];
  const { kind } = candidates.reduce((worst, next) =>
    KINDS.indexOf(next.kind) > KINDS.indexOf(worst.kind) ? next : worst,
  );
  const sightings = [model, ...group.filter((found) => found !== model)].map(
    ({ sighting, candidates: [own = first] }) => ({
      ...sighting,
      steps: sighting.steps.map((control) => withArguments(control, own)),
    }),
  );
  // Inference names a record's operation for that record.
  const general =
    model.sighting.steps[0]?.row === undefined &&
    !slotsOf(model.sighting).some((slot) => slot.source === 'page' && isRecord(slot)) &&
    !/\d/.test(first.id) &&
    new Set(candidates.map(({ summary }) => summary)).size === 1;
  const script = rendered || model.sighting.sent !== undefined;
  return { kind, basis: 'guessed', script, sightings, ...(general && { id: first.id, summary: first.summary }) };
}

/** The pages that a list's rows link to by their titles. Any other link may change something, for all that is known. */
function recordPages(groups: Found[][], origin: string, isRecord: IsRecord): Sighting[] {
  return groups.flatMap((group) => {
    const links = group.flatMap(({ sighting }) => sighting.steps);
    const [link] = links;
    if (link?.type !== 'link' || URL.parse(link.url ?? '')?.origin !== origin) return [];
    const ids = slotsOf((group[0] as Found).sighting).filter((slot) => slot.source === 0 && isRecord(slot));
    const named = ids.some(
      ({ part, name, value }) =>
        part === 'path' ||
        isIdName(name) ||
        (link.row !== undefined && links.length > 1 && !/^-?[01]$/.test(value)) ||
        links.length > 2,
    );
    const titled =
      links.length > 1
        ? new Set(links.map(({ label }) => label)).size > links.length / 2
        : link.row?.startsWith(link.label);
    const opens =
      named && (titled || OPENS.test(link.label)) && group.every(({ candidates }) => candidates.length === 0);
    return opens ? links.map((control) => ({ page: control.url as string, steps: [] })) : [];
  });
}

/**
 * One draft for several pages of a site, with bindings by which `hardwire serve` can call it. Rows become one port
 * that takes the record, and each page a read port. Every kind is a guess.
 *
 * @throws what `inferFromHtml` throws.
 */
export function draftFromPages(pages: DraftPage[], { origin }: { origin: string }): Draft {
  const uncovered: Uncovered[] = [];
  const opened = pages.map(({ url }) => url);
  const found = pages.flatMap((page) => {
    const report = inferFromHtml(page.html, { origin, url: page.url, charset: page.charset });
    uncovered.push(...report.uncovered);
    const served = new ServedPage(page.html, new URL(page.url), page.charset);
    opened.push(...otherParts(served).map((part) => new URL(part, page.url).href));
    return findOn(served, page.url, report, uncovered);
  });
  const script = pages.some(({ rendered }) => rendered);
  const bySighting = new Map(found.map((one) => [one.sighting, one]));
  const groups = groupSightings([...bySighting.keys()]).map((group) =>
    group.map((sighting) => bySighting.get(sighting) as Found),
  );
  const isRecord = recordsIn([...bySighting.keys()]);
  const views = [
    ...opened.map((page) => ({ page, steps: [] })),
    ...recordPages(groups, new URL(origin).origin, isRecord),
  ];
  // The lists go along, since only they show which words in an address are slugs.
  const reads = groupSightings([...views, ...bySighting.keys()]).filter(([first]) => first?.steps.length === 0);
  const sent = groups.flatMap((group) => toOperation(group, script, isRecord) ?? []);
  // A form with no address of its own is sent to each page that it stands on.
  const signsOut = sent.filter(({ sightings }) => sightings[0]?.steps.some(saysSignOut));
  const labelOf = ({ sightings }: FoundOperation): string => sightings[0]?.steps[0]?.label ?? 'a page';
  const repeats = new Set(groupBy(signsOut, labelOf).flatMap((same) => same.slice(1)));
  const operations = [
    ...sent.filter((operation) => !repeats.has(operation)),
    ...reads.map((sightings): FoundOperation => ({ kind: 'read', basis: 'guessed', script, sightings })),
  ];
  const title = 'Inferred draft: review every port before publishing';
  const { panel, bindings, ids } = bindOperations(new URL(origin).origin, operations, {
    title,
    revision: 'inferred/1',
  });
  uncovered.push(
    ...operations.filter((_, at) => !ids[at]).map((one) => ({ label: labelOf(one), reason: 'the panel is full' })),
  );
  return {
    panel,
    bindings,
    uncovered: groupBy(uncovered, ({ label, reason }) => label + reason).map(([first]) => first as Uncovered),
  };
}
