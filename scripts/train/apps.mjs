import { toPanelDraft } from '../../dist/hardwire/infer/draft.js';
import { inferWith } from '../../dist/hardwire/infer/report.js';
import { readCorpus } from '../../dist/harness/corpus/discover.js';
import { strictScore } from '../../dist/harness/score/index.js';

/** The captured pages under these folders, by app. */
export async function readApps(paths) {
  const apps = new Map();
  for await (const fixture of paths.length > 0 ? readCorpus(paths) : []) {
    if (fixture.type !== 'fixture') throw new Error(`${fixture.id} is not a captured page: portproof corpus says why`);
    apps.set(fixture.site, [...(apps.get(fixture.site) ?? []), fixture]);
  }
  return apps;
}

const spelling = (label = '') => label.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** An app's true operations, each with what inference made of it, paired as the strict score pairs them. */
export function judgeApp(fixtures, models) {
  const operations = new Map();
  const listed = new Map();
  for (const { id, page, expected, hints } of fixtures) {
    const [report, behind] = inferWith(models, page.html, page);
    const { candidates, uncovered } = report;
    const isListed = ({ id }) =>
      uncovered.some(({ label }) => spelling(label) === spelling(hints[id]?.submitter?.label));
    const pairs =
      candidates.length > 0
        ? strictScore(expected, toPanelDraft(report), { hints, candidates, uncovered }).ports
        : expected.ports.map((port) => ({ expected: port, uncovered: isListed(port) }));
    for (const { expected: truth, actual, uncovered: isUncovered } of pairs.filter((pair) => pair.expected)) {
      const at = candidates.findIndex((candidate) => candidate.id === actual?.id);
      const { label = '', value } = hints[truth.id]?.submitter ?? {};
      // What is on every page, as a search box is, counts once.
      const key = JSON.stringify([
        truth.kind,
        truth.id,
        truth.endpoint,
        label,
        value,
        Object.keys(truth.parameters.properties),
      ]);
      const found = { page: id, label: label || truth.id, truth: truth.kind, kind: candidates[at]?.kind, isUncovered };
      if (!operations.has(key))
        operations.set(key, { ...found, why: candidates[at]?.evidence[0], press: behind[at]?.press });
    }
    for (const { label } of uncovered) {
      const kinds = expected.ports
        .filter((port) => spelling(hints[port.id]?.submitter?.label) === spelling(label))
        .map(({ kind }) => kind);
      listed.set(label, [...(listed.get(label) ?? []), ...kinds]);
    }
  }
  return { operations: [...operations.values()], listed: [...listed].map(([label, kinds]) => ({ label, kinds })) };
}

const share = (part, whole) =>
  `${part.length} of ${whole.length} (${((100 * part.length) / (whole.length || 1)).toFixed(1)}%)`;

export function appFigures({ operations, listed }) {
  const mutations = operations.filter(({ truth }) => truth !== 'read');
  const isRight = ({ truth, kind }) => truth === kind;
  const pressed = listed.filter(({ kinds }) => kinds.length > 0);
  return [
    `kinds right ${share(operations.filter(isRight), operations)}`,
    `or without the uncovered ${share(
      operations.filter(isRight),
      operations.filter(({ isUncovered }) => !isUncovered),
    )}`,
    `mutations called a read ${mutations.filter(({ kind }) => kind === 'read').length}`,
    `silently missing ${share(
      mutations.filter(({ kind, isUncovered }) => !kind && !isUncovered),
      mutations,
    )}`,
    `uncovered that change nothing ${share(
      pressed.filter(({ kinds }) => kinds.every((kind) => kind === 'read')),
      pressed,
    )}`,
    `and ${listed.length - pressed.length} with no label`,
  ].join(', ');
}
