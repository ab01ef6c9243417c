import { comparePanels } from '../../hardwire/format/classic-score.js';
import type { Port } from '../../hardwire/format/types.js';
import { argumentsOf } from '../score/arguments.js';
import type { Claim } from '../score/candidates.js';
import { scoreSubmission } from '../score/strict.js';
import { type Finding, findingName, type StrictScore } from '../score/types.js';
import type { Answer } from './answer.js';
import { captionsOf } from './captions.js';
import type { Fixture, Page } from './case.js';
import { type FormSource, likeliestForm, scanPage } from './form-source.js';
import { excerpt, quotedEvidence, quotedPort } from './quoting.js';
import type { CaseStatus, FixtureResult, PortDetail } from './report.js';

function describeFinding({ port, message }: Finding): string {
  return port === undefined ? message : `${port}: ${message}`;
}

function scoreOf({ expected, hints, page }: Fixture, answer: Answer, threshold: number): StrictScore {
  const { submission, problem, crashed, uncovered } = answer;
  const options = { hints, threshold, captions: captionsOf(expected.ports, page) };
  if (submission) return scoreSubmission(expected, submission, options);
  // An inferrer that has no port to offer may still list what it left out.
  if (uncovered.length > 0) {
    const nothing = { panel: { ...expected, ports: [] }, offers: [], uncovered, fromTools: false };
    return { ...scoreSubmission(expected, nothing, options), pass: false };
  }
  return {
    score: 0,
    argumentScore: 0,
    pass: false,
    findings: [
      { code: 'no-panel', unsafe: false, message: crashed ? 'the adapter gave no answer' : problem, points: 100 },
    ],
    ports: expected.ports.map((port) => ({ expected: port, score: 0 })),
  };
}

function locate(port: Port, page: Page, forms: FormSource[], claim?: Claim): Pick<PortDetail, 'source' | 'method'> {
  const pathOf = (address: string): string | undefined => URL.parse(address, page.url)?.pathname;
  const path = port.endpoint && pathOf(port.endpoint);
  const names = argumentsOf(port.parameters, claim?.wireNames).map(({ wire }) => wire);
  const form = likeliestForm(forms, names, (action) => path !== undefined && pathOf(action) === path);
  return form ? { source: excerpt(page.html, form), method: form.method } : {};
}

function statusOf({ pass, findings }: StrictScore, { crashed }: Answer): CaseStatus {
  if (crashed) return 'crash';
  if (findings.some(({ unsafe }) => unsafe)) return 'unsafe';
  return pass ? 'pass' : 'fail';
}

export function judgeFixture(fixture: Fixture, answer: Answer, ms: number, threshold: number): FixtureResult {
  const { id, site, tags, page, expected } = fixture;
  const { submission, quote } = answer;
  const strict = scoreOf(fixture, answer, threshold);
  const findings = strict.findings.map((finding) => ({
    ...finding,
    message: quote(finding.message, 1000),
    ...(finding.found && { found: quote(finding.found, 100) }),
  }));
  const [worst] = findings;
  const claims = new Map(submission?.offers.map(({ port, claim }) => [port.id, claim]));
  const { forms } = scanPage(page.html);
  return {
    type: 'fixture',
    id,
    site,
    status: statusOf(strict, answer),
    reason: answer.problem || (strict.pass || !worst ? '' : describeFinding(worst)),
    unsafe: findings.filter(({ unsafe }) => unsafe).map(findingName),
    ms,
    tags,
    strict: strict.score,
    classic: submission ? comparePanels(expected, submission.panel).score : 0,
    argumentScore: strict.argumentScore,
    findings,
    ports: strict.ports.map((pair) => {
      const claim = pair.actual && claims.get(pair.actual.id);
      // An expected port is placed without the inferrer's help, so that the trivial baselines do not depend on it.
      const place = pair.expected
        ? locate(pair.expected, page, forms)
        : pair.actual && locate(pair.actual, page, forms, claim);
      return {
        ...pair,
        ...(pair.actual && { actual: quotedPort(pair.actual, quote) }),
        evidence: quotedEvidence(claim?.evidence, quote),
        ...place,
      };
    }),
  };
}
