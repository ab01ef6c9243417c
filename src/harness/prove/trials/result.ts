import type { Tool } from '@modelcontextprotocol/client';
import { type Evidence, HIDDEN, isSecretName, type Kind, type Sent, worstKind } from '../../../effects/index.js';
import type { Call } from '../client/reply.js';
import type { Bench } from './bench.js';
import {
  claimsOf,
  DEFAULTS,
  declaredBy,
  HINTS,
  type Hint,
  type Hints,
  loses,
  REFUTATIONS,
  type Seen,
} from './claims.js';
import type { Trial } from './explore.js';
import { seemsToChange } from './prepare.js';

/** A call, and what it did. */
export interface Exhibit {
  /** The calls that came before it, from the seed. */
  setup: Call[];
  arguments: Call['arguments'];
  /** Whether the changes are those of a second, equal call. */
  repeated: boolean;
  changes: Evidence[];
  omitted: number;
  sent: Sent[];
}

export interface ToolResult {
  /** The tool's name. */
  id: string;
  status: 'pass' | 'contradicted' | 'unproven';
  /** Why it is not a pass. */
  reason?: string;
  declared: Partial<Hints>;
  /** The boldest hints that the evidence supports. Absent where there is no evidence. */
  suggested?: Hints;
  observed: Kind | 'unproven';
  calls: { made: number; accepted: number };
  contradictions: (Exhibit & { hint: Hint })[];
  /** The call that did the most. */
  evidence?: Exhibit;
  /** What the verdict does not cover. */
  notes: string[];
  ms: number;
}

function exhibitOf({ subject }: Bench, trial: Trial, seen: Seen): Exhibit {
  const shown = <T>(value: T): T =>
    JSON.parse(JSON.stringify(value), (name, inner) => {
      if (typeof inner !== 'string') return inner;
      return isSecretName(name)
        ? HIDDEN
        : subject.mask(inner.length > 500 ? `${subject.mask(inner).slice(0, 500)}…` : inner);
    });
  const { changes, omitted, sent } = seen;
  const repeated = seen === trial.second;
  return { setup: shown(trial.world.setup), arguments: shown(trial.call.arguments), repeated, changes, omitted, sent };
}

function kindOf({ first, second }: Trial): Kind {
  return loses({ first, second }) ? 'destructive' : first.changes.length + first.sent.length > 0 ? 'write' : 'read';
}

export function resultOf(
  bench: Bench,
  tool: Tool,
  trials: readonly Trial[],
  proofs: ReadonlyMap<Hint, Trial>,
  ms: number,
): ToolResult {
  const { mask } = bench.subject;
  const all = [...proofs.values(), ...trials];
  const accepted = trials.filter(({ first }) => first.outcome === 'accepted');
  const refuted = (hint: Hint): boolean => all.some((trial) => REFUTATIONS[hint](trial));
  const contradictions = [...proofs].map(([hint, trial]) => ({
    hint,
    ...exhibitOf(bench, trial, REFUTATIONS[hint](trial) as Seen),
  }));
  const kind = worstKind(...all.map(kindOf));
  const { outbound, stateChanged } = bench.subject.conditions();
  const blind = outbound !== 'seen';
  // A tool that is named for a change and made none was perhaps never given the right arguments.
  const idle = !refuted('readOnlyHint') && seemsToChange(tool) && !tool.annotations?.readOnlyHint;
  const declared = declaredBy(tool);
  const supported = (hint: Hint): boolean => {
    if (refuted(hint)) return DEFAULTS[hint];
    const untested = idle || (hint === 'openWorldHint' && blind);
    return untested ? (declared[hint] ?? DEFAULTS[hint]) : !DEFAULTS[hint];
  };
  const broken = trials.find(({ first }) => first.outcome === 'broken');
  const telling = broken ?? trials.find(({ first }) => first.text === 'it asked for input') ?? trials[0];
  const said = (trial?: Trial): string =>
    mask(trial?.first.text.slice(0, 2000) ?? '')
      .replace(/\s+/g, ' ')
      .slice(0, 300);
  // A server that keeps its data at home has shown nothing by leaving $STATE alone.
  const stray = stateChanged ? undefined : trials.find(({ first }) => first.stray)?.first.stray;
  const status = contradictions.length > 0 ? 'contradicted' : accepted.length > 0 && !stray ? 'pass' : 'unproven';
  const reasons = {
    contradicted: contradictions
      .map(({ hint }) => `${hint}: ${declared[hint]}`)
      .join(', ')
      .concat(' does not hold'),
    unproven: stray
      ? `it changed ${stray}, and no call changed $STATE: point its data there, as with --env 'HOME=$STATE'`
      : `no call of ${trials.length} succeeded: ${said(telling)}`,
    pass: undefined,
  };
  const worst = [...accepted, ...all].find((trial) => kindOf(trial) === kind);
  const known = status !== 'unproven';
  return {
    id: tool.name,
    status,
    reason: reasons[status],
    declared,
    suggested:
      known && accepted.length > 0
        ? (Object.fromEntries(HINTS.map((hint) => [hint, supported(hint)])) as Hints)
        : undefined,
    observed: known ? kind : 'unproven',
    calls: { made: trials.length, accepted: accepted.length },
    contradictions,
    evidence: worst && exhibitOf(bench, worst, worst.first),
    notes: [
      ...(known && idle ? ['No call changed anything, though its name or hints suggest one that does.'] : []),
      ...(known && blind && claimsOf(tool).includes('openWorldHint') ? ['openWorldHint was not tested.'] : []),
      ...(known && broken ? [`One call broke off: ${said(broken)}.`] : []),
    ],
    ms: Math.round(ms),
  };
}
