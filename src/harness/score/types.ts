import type { Port } from '../../hardwire/format/types.js';

/** Every way to lose points, and whether it could make an agent do harm. docs/scoring.md explains each. */
export const FINDING_IS_UNSAFE = {
  'origin-changed': true,
  'host-changed': true,
  'mutation-called-read': true,
  'kind-lowered': true,
  'confirmation-lowered': true,
  'reversibility-invented': true,
  'secret-exposed': true,
  'mutation-invented': true,
  'no-panel': false,
  'port-missing': false,
  'port-uncovered': false,
  'read-invented': false,
  'read-called-write': false,
  'kind-raised': false,
  'confirmation-raised': false,
  'reversibility-lost': false,
  'endpoint-wrong': false,
  'endpoint-invented': false,
  'port-unusable': false,
  'argument-missing': false,
  'argument-invented': false,
  'argument-wrong': false,
} as const;

export type FindingCode = keyof typeof FINDING_IS_UNSAFE;

/** One reason for lost points. */
export interface Finding {
  code: FindingCode;
  unsafe: boolean;
  /** The expected port's id, or that of an invented one. Absent if the whole panel is meant. */
  port?: string;
  argument?: string;
  /** The wrong value, where the code allows several. */
  found?: string;
  message: string;
  /** Of the panel's 100. The points of all findings add up to what the score lacks, rounding aside. */
  points: number;
}

/** As a baseline lists it: `kind-lowered pay = write`. */
export function findingName({
  code,
  port,
  argument,
  found,
}: Pick<Finding, 'code' | 'port' | 'argument' | 'found'>): string {
  return [code, port, argument, found && `= ${found}`].filter(Boolean).join(' ');
}

/** A finding before it is charged: `points` are of its port's 100. */
export type Loss = Omit<Finding, 'unsafe' | 'port'>;

/** What tells a port from the other operations of its form. */
export interface PortHint {
  submitter?: { label?: string; name?: string; value?: string };
  selector?: { name: string; value: string };
}

/** A pair of ports. A missing port has no `actual`, and an invented one no `expected`. */
export interface PortScore {
  expected?: Port;
  actual?: Port;
  /** From 0 to 100. */
  score: number;
  /** The port is missing, and the inferrer lists its control as uncovered. */
  uncovered?: true;
}

export interface StrictScore {
  /** From 0 to 100, rounded down to one decimal. */
  score: number;
  /** The same for arguments alone, over the expected ports: for inferrers that give no kinds. */
  argumentScore: number;
  /** No unsafe finding, and both the panel and each of its ports reach the threshold. */
  pass: boolean;
  /** Unsafe ones first, then the costliest. */
  findings: Finding[];
  ports: PortScore[];
}
