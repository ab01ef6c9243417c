import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fitsAddress } from '../../dist/hardwire/bindings/address.js';
import { KINDS } from '../../dist/hardwire/format/types.js';
import { toPanelDraft } from '../../dist/hardwire/infer/draft.js';
import { inferWith } from '../../dist/hardwire/infer/report.js';
import { readCorpus } from '../../dist/harness/corpus/discover.js';
import { strictScore } from '../../dist/harness/score/index.js';

/** The apps in a folder that `portproof apps` wrote: each one's captured pages and, with `--observe`, its report. */
export async function readApps(folder) {
  const apps = [];
  for (const { name } of readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const [pages, report] = ['pages', 'report.json'].map((part) => join(folder, name, part));
    const observed = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : undefined;
    const fixtures = [];
    for await (const fixture of readCorpus([observed ? pages : join(folder, name)])) {
      if (fixture.type !== 'fixture')
        throw new Error(`${name}/${fixture.id} is not a captured page: portproof corpus says why`);
      fixtures.push(fixture);
    }
    apps.push({ name, folder, fixtures, observed: observed ?? { cases: [], pages: [] } });
  }
  if (apps.length === 0) throw new Error(`${folder} holds no app: portproof apps writes them`);
  return apps;
}

const spelling = (label = '') => label.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const pathOf = ({ pathname, search }) => pathname + search;
const labelOf = ({ request }) => request.submitter?.label ?? '';

/** Pairs a page's ports with its candidates as the strict score does. Each becomes `[port, index, isUncovered]`. */
function pairsOn({ expected, hints }, report) {
  const { candidates, uncovered } = report;
  const isListed = ({ id }) => uncovered.some(({ label }) => spelling(label) === spelling(hints[id]?.submitter?.label));
  if (candidates.length === 0) return expected.ports.map((port) => [port, -1, isListed(port)]);
  const { ports } = strictScore(expected, toPanelDraft(report), { hints, candidates, uncovered });
  return ports
    .filter((pair) => pair.expected)
    .map(({ expected: port, actual, uncovered: listed }) => {
      // Buttons that do the same make one candidate, as "Save" and "Save and close" do, but each is pressed.
      const label = spelling(hints[port.id]?.submitter?.label);
      const isTwin = (other) =>
        other.endpoint === port.endpoint &&
        spelling(labelOf(other)) !== '' &&
        label.startsWith(spelling(labelOf(other)));
      return [
        port,
        candidates.findIndex(actual ? ({ id }) => id === actual.id : isTwin),
        Boolean(listed) || isListed(port),
      ];
    });
}

/** What `observe` saw a control do: its press, or else its address as a page that changed nothing. */
function observedKinds({ cases, pages }, label, press) {
  const pressed = cases.filter(
    (one) => spelling(one.label) === spelling(label) && one.observed !== 'unproven' && !one.evidence?.steps?.length,
  );
  const isOpened = ({ endpoint }) =>
    press?.via === 'link' && endpoint && fitsAddress(endpoint, {}, pathOf(press.target.url));
  return (pages.some(isOpened) ? [{ observed: 'read' }] : pressed).map(({ observed }) => observed);
}

/** An app's proven operations, each with what inference made of it, and what inference lists as uncovered. */
export function judgeApp({ fixtures, observed }, models) {
  const [operations, listed] = [new Map(), new Map()];
  for (const fixture of fixtures) {
    const { id: page, hints } = fixture;
    const { report, chosen, unsent } = inferWith(models, fixture.page.html, fixture.page);
    const note = (key, label, truth, at, isUncovered, type) => {
      const { kind, evidence } = report.candidates[at] ?? {};
      // What is on every page, as a search box is, counts once.
      if (!operations.has(key))
        operations.set(key, {
          page,
          label,
          truth,
          type,
          kind,
          isUncovered: !kind && isUncovered,
          why: evidence?.[0],
          press: chosen[at]?.press,
        });
    };
    for (const [port, at, isUncovered] of pairsOn(fixture, report)) {
      const { reason, submitter, selector } = hints[port.id] ?? {};
      // A link's address may hold the way back, and so differ from page to page. An observed operation's id does not.
      const sends = [port.kind, port.endpoint, submitter, selector, Object.keys(port.parameters.properties)];
      const key = observed.cases.length > 0 ? port.id : JSON.stringify(sends);
      const type = observed.cases.find(({ id }) => id === port.id)?.type;
      if (!reason?.startsWith('Unproven')) note(key, submitter?.label ?? '', port.kind, at, isUncovered, type);
    }
    // A captured page has no port for a script's control.
    for (const { type, label, page: where, observed: truth, evidence } of observed.cases) {
      if (
        type !== 'script' ||
        /read|unproven/.test(truth) ||
        evidence?.steps?.length ||
        where !== pathOf(new URL(fixture.page.url))
      )
        continue;
      const isSame = (text) => spelling(text) === spelling(label);
      note(
        `${truth} ${label}`,
        label,
        truth,
        report.candidates.map(labelOf).findIndex(isSame),
        report.uncovered.some((one) => isSame(one.label)),
      );
    }
    for (const { label, press } of unsent)
      if (!listed.has(label)) listed.set(label, { label, page, kinds: observedKinds(observed, label, press) });
  }
  return { operations: [...operations.values()], listed: [...listed.values()] };
}

const share = (part, whole) =>
  `${part.length} of ${whole.length} (${((100 * part.length) / (whole.length || 1)).toFixed(1)}%)`;

export function appFigures({ operations, listed }) {
  const mutations = operations.filter(({ truth }) => truth !== 'read');
  const right = operations.filter(({ truth, kind }) => truth === kind);
  const judged = listed.filter(({ kinds }) => kinds.length > 0);
  const sent = operations.filter(({ isUncovered }) => !isUncovered);
  const silent = mutations.filter(({ kind, isUncovered }) => !kind && !isUncovered);
  const silentLinks = silent.filter(({ type }) => type === 'link');
  const idle = judged.filter(({ kinds }) => kinds.every((kind) => kind === 'read'));
  return [
    `kinds right ${share(right, operations)}`,
    `without the uncovered ${share(right, sent)}`,
    `called graver than they are ${operations.filter(({ truth, kind }) => KINDS.indexOf(kind) > KINDS.indexOf(truth)).length}`,
    `mutations called a read ${mutations.filter(({ kind }) => kind === 'read').length}`,
    `silently missing ${share(silent, mutations)}, ${silentLinks.length} of them links`,
    `uncovered that change nothing ${share(idle, judged)}, and ${listed.length - judged.length} unproven`,
  ].join('; ');
}
