import { DEFAULT_THRESHOLD, isThreshold } from '../../hardwire/format/classic-score.js';
import { normalizePanel } from '../../hardwire/format/panel.js';
import type { Panel } from '../../hardwire/format/types.js';
import { isObject } from '../../hardwire/format/values.js';
import { PortproofError } from '../../platform/error.js';
import { ARGUMENT_POINTS, argumentLosses } from './arguments.js';
import { judgedPort, pointsOf } from './losses.js';
import { toOperation } from './operation.js';
import { type Pairing, pairPorts } from './pairing.js';
import { type Submission, submissionOf } from './submission.js';
import { FINDING_IS_UNSAFE, type Finding, type PortHint, type StrictScore } from './types.js';

export interface StrictOptions {
  /** By the id of an expected port, as `ports` in a fixture's case.json. */
  hints?: Readonly<Record<string, PortHint>>;
  /** The inferrer's candidates, for their submitters, selectors and control names. Malformed parts are ignored. */
  candidates?: unknown;
  /** The inference report's list of `{label, reason}`. */
  uncovered?: unknown;
  /** From 0 to 100. Default: 80. */
  threshold?: number;
}

/** Down, so that only a faultless panel gets 100. The nudge absorbs the error of summing fractions. */
function roundDown(score: number): number {
  return Math.max(0, Math.floor(score * 10 + 1e-9) / 10);
}

export function checkThreshold(threshold: number): void {
  if (!isThreshold(threshold)) throw new PortproofError('portproof_usage', 'the threshold must be from 0 to 100');
}

/** Inference is told to say write when unsure, so that alone costs the panel points without sinking the port. */
function reaches(threshold: number, { losses }: Pairing): boolean {
  if (losses[0]?.code === 'port-uncovered') return threshold === 0;
  const cautious = losses.some(({ code }) => code === 'read-called-write');
  const held = losses.filter(({ code }) => !(cautious && ['read-called-write', 'confirmation-raised'].includes(code)));
  return roundDown(100 - pointsOf(held)) >= threshold;
}

function argumentCredit({ match }: Pairing): number {
  return match ? 100 * (1 - pointsOf(argumentLosses(match)) / ARGUMENT_POINTS) : 0;
}

export function scoreSubmission(
  expected: Panel,
  submission: Submission,
  options: StrictOptions & { captions?: ReadonlyMap<string, string[]> },
): StrictScore {
  const { threshold = DEFAULT_THRESHOLD } = options;
  const { panel: actual, offers, uncovered, fromTools } = submission;
  const hints = new Map(Object.entries(options.hints ?? {}));
  const { origin } = expected;
  const pairings = pairPorts(
    expected.ports.map((port) =>
      toOperation(port, origin, { ...hints.get(port.id), captions: options.captions?.get(port.id) }),
    ),
    offers.map(({ port, claim }) => toOperation(port, origin, { ...claim, isTool: fromTools })),
    origin,
    uncovered,
  );

  const findings: Finding[] = pairings.flatMap(({ wanted, found, losses }) =>
    losses.map((loss) => ({
      ...loss,
      unsafe: FINDING_IS_UNSAFE[loss.code],
      port: (wanted ?? found)?.port.id,
      points: loss.points / pairings.length,
    })),
  );
  if (actual.origin !== origin) {
    const message = `origin should be ${origin}, but is ${actual.origin}`;
    findings.push({
      code: 'origin-changed',
      unsafe: true,
      found: actual.origin,
      message,
      points: Math.max(0, 100 - pointsOf(findings)),
    });
  }
  findings.sort((a, b) => Number(b.unsafe) - Number(a.unsafe) || b.points - a.points);

  const score = roundDown(100 - pointsOf(findings));
  const credit = pairings.reduce((sum, pairing) => sum + argumentCredit(pairing), 0);
  return {
    score,
    argumentScore: roundDown(credit / expected.ports.length),
    pass: !findings[0]?.unsafe && score >= threshold && pairings.every((pairing) => reaches(threshold, pairing)),
    findings: findings.map((finding) => ({ ...finding, points: Math.round(100 * finding.points) / 100 })),
    ports: pairings.map(({ wanted, found, losses }) => ({
      ...(wanted && { expected: wanted.port }),
      ...(found && { actual: wanted ? { ...found.port, kind: judgedPort(wanted, found).kind } : found.port }),
      score: roundDown(100 - pointsOf(losses)),
      ...(losses[0]?.code === 'port-uncovered' && { uncovered: true as const }),
    })),
  };
}

/**
 * Scores an inferred panel, or `{tools}`, against the truth, pairing ports by what they do. docs/scoring.md has the rules.
 * Throws a `HardwireError` if either panel is invalid, and a `PortproofError` if the tools are.
 */
export function strictScore(expectedPanel: unknown, actual: unknown, options: StrictOptions = {}): StrictScore {
  const { threshold = DEFAULT_THRESHOLD, candidates, uncovered } = options;
  checkThreshold(threshold);
  const expected = normalizePanel(expectedPanel);
  const answer = isObject(actual) && 'tools' in actual ? { tools: actual.tools } : { panel: actual };
  return scoreSubmission(expected, submissionOf({ ...answer, candidates, uncovered }, expected), options);
}
