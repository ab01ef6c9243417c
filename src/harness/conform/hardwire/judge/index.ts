// The requirement pages as code. It shares no code with the reference implementation, which it also judges.
import { judgeArguments } from './arguments.js';
import { Findings, type Members } from './findings.js';
import { digestOfPanel, judgePanel } from './panel.js';
import { scoreOf } from './score.js';
import { canonicalText, isWithinLimits } from './text.js';
import { judgeBuild, judgeVerification } from './trace.js';
import { auditOf, toolsOf } from './views.js';

/** A refusal for which the contract has no code must at least name its reason. */
export type ExpectedError = { code: string | string[]; path: string } | { mentions: string };

/** What a request must give. schemas/vectors.schema.json describes the members. */
export interface Expectation {
  expect: { error?: ExpectedError };
  expectIfGiven?: object;
  secrets?: string[];
}

export interface Ruling extends Expectation {
  /** The requirement that the request breaks, if it breaks one. */
  breaks?: string;
}

type Judge = (input: Members, findings: Findings) => { expect: object; expectIfGiven?: object } | undefined;

const JUDGES = {
  normalize({ panel }, findings) {
    const normalized = judgePanel(panel, findings);
    return normalized && { expect: { normalized, digest: digestOfPanel(normalized) } };
  },
  compile({ panel }, findings) {
    const normalized = judgePanel(panel, findings);
    return normalized && { expect: { tools: toolsOf(normalized) } };
  },
  audit({ panel }, findings) {
    const normalized = judgePanel(panel, findings);
    return normalized && { expect: { audit: auditOf(normalized) } };
  },
  canonical({ json }) {
    const value: unknown = JSON.parse(json as string);
    return isWithinLimits(value) ? { expect: { canonical: canonicalText(value) } } : undefined;
  },
  validateParams({ panel, port: wanted, params }, findings) {
    const ports = judgePanel(panel, findings)?.ports;
    // The protocol gives this operation an id, and nothing else.
    if (typeof wanted !== 'string') findings.undecided = true;
    const port = ports?.find(({ id }) => id === wanted);
    if (port) judgeArguments(port.parameters, params, findings);
    else findings.need(!ports, 'ARGS-1', 'panel_invalid', 'port');
    return { expect: { params } };
  },
  buildTrace: (input, findings) => ({ expect: { trace: judgeBuild(input, findings) } }),
  verifyTrace(input, findings) {
    judgeVerification(input, findings);
    return { expect: { valid: findings.broken.length === 0 } };
  },
  compare(input, findings) {
    const [expected, actual] = [input.expected, input.actual].map((panel) => judgePanel(panel, findings));
    const { threshold = 80 } = input;
    if (typeof threshold !== 'number') findings.undecided = true;
    else findings.need(threshold >= 0 && threshold <= 100, 'SCORE-8', 'score_invalid', 'threshold');
    return expected && actual && scoreOf(expected, actual, Number(threshold));
  },
} satisfies Record<string, Judge>;

export type Operation = keyof typeof JUDGES;

export interface Request {
  op: Operation;
  input: object;
}

/**
 * What the requirements demand of a request whose input is JSON. There is no ruling where the answer turns on
 * a quirk, on a limit that differs between levels, or on which of several faults is reported.
 */
export function judge({ op, input }: Request): Ruling | undefined {
  const findings = new Findings();
  const judged = (JUDGES[op] as Judge)(input as Members, findings);
  const [first, second] = findings.broken;
  if (findings.undecided) return undefined;
  if (!first || op === 'verifyTrace') return judged && { ...judged, ...(first && { breaks: first.requirement }) };
  if (second) return undefined;
  if (findings.entangled) return { breaks: first.requirement, expect: { error: { mentions: 'hardwire_' } } };
  const codes = first.codes.map((code) => `hardwire_${code}`);
  return {
    breaks: first.requirement,
    expect: { error: { code: codes.length > 1 ? codes : String(codes), path: first.path } },
  };
}
