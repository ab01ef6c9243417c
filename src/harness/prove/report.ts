import { type Conditions, mergeConditions } from '../../effects/conditions.js';
import type { Baseline } from '../gate/baseline.js';
import { applyBaseline, type Gate, type GatedCase, gateReasons } from '../gate/gate.js';
import { type ReportEnvelope, type Verdict, verdictOf } from '../report/envelope.js';
import type { ServerInfo } from './client/connection.js';
import type { ToolResult } from './trials/result.js';

export const SUITE = 'mcp-prove';

export interface ProofReport extends ReportEnvelope<'mcp-prove'> {
  server: ServerInfo;
  /** The tools that all shards together prove, in the server's order. */
  planned: string[];
  conditions: Conditions;
  summary: Record<'total' | ToolResult['status'], number>;
  baseline?: Baseline;
  gate: Gate;
  cases: ToolResult[];
}

export function gatedCase({ id, status, reason = '', contradictions }: ToolResult): GatedCase {
  return { id, pass: status === 'pass', reason, status, unsafe: contradictions.map(({ hint }) => hint) };
}

export function summarize(cases: readonly ToolResult[]): ProofReport['summary'] {
  const count = (status: ToolResult['status']): number => cases.filter((one) => one.status === status).length;
  return { total: cases.length, pass: count('pass'), contradicted: count('contradicted'), unproven: count('unproven') };
}

export function verdictFor(planned: readonly string[], gate: Gate): Verdict {
  return verdictOf([...(planned.length === 0 ? ['the server lists no tools'] : []), ...gateReasons(gate)]);
}

export function inOrder(cases: readonly ToolResult[], planned: readonly string[]): ToolResult[] {
  const positions = new Map(planned.map((name, index) => [name, index]));
  return cases.toSorted((a, b) => Number(positions.get(a.id)) - Number(positions.get(b.id)));
}

export function mergeProofs(shards: readonly [ProofReport, ...ProofReport[]]): ProofReport {
  const { shard: _shard, program: _program, ...first } = shards[0];
  const cases = inOrder(
    shards.flatMap((report) => report.cases),
    first.planned,
  );
  const gate = applyBaseline(cases.map(gatedCase), first.baseline, first.gate.stale);
  const conditions = mergeConditions(shards.map((report) => report.conditions));
  return { ...first, conditions, summary: summarize(cases), gate, verdict: verdictFor(first.planned, gate), cases };
}
