import { describeChange } from '../../effects/verdict/evidence.js';
import { type CaseView, type Exhibit, type Fact, type JobView, type Section, withGate } from '../report/view.js';
import type { Call } from './client/reply.js';
import type { ProofReport } from './report.js';
import { HINTS, type Hint, type Hints } from './trials/claims.js';
import type { Exhibit as Shown, ToolResult } from './trials/result.js';

const TONES = { pass: 'good', contradicted: 'bad', unproven: 'warn' } as const;

const ADVICE = 'Give it something to act on in --state, or arguments with --examples.';

const FAULTS: Record<Hint, string> = {
  readOnlyHint: 'says that it only reads, but changes something',
  destructiveHint: 'says that it only adds, but removes or overwrites',
  idempotentHint: 'says that a repeat does nothing, but a second equal call changes the state again',
  openWorldHint: 'says that its world is closed, but tries to reach another host',
};

const callText = ({ tool, arguments: args }: Call): string => `${tool} ${JSON.stringify(args)}`;

/** As they would be written in the tool's source. A read-only tool has no use for the middle two. */
function hintsText(hints: Partial<Hints>): string {
  const shown = HINTS.filter((hint) => hint in hints && !(hints.readOnlyHint && /^(destr|idem)/.test(hint)));
  return `{ ${shown.map((hint) => `"${hint}": ${hints[hint]}`).join(', ')} }`;
}

function exhibitOf(
  id: string,
  title: string,
  { setup, arguments: args, repeated, changes, omitted, sent }: Shown,
): Exhibit {
  const call = callText({ tool: id, arguments: args });
  return {
    title,
    fields: [],
    evidence: [
      ...setup.map((step) => `after ${callText(step)}`),
      `${repeated ? 'second call' : 'call'} ${call}`,
      ...changes.map(describeChange),
      ...(omitted > 0 ? [`and ${omitted} more changes`] : []),
      ...sent.map(({ type, to }) => `${type} to ${to}`),
    ],
  };
}

function caseView({
  id,
  status,
  reason,
  observed,
  calls,
  contradictions,
  evidence,
  notes,
  declared,
  ms,
}: ToolResult): CaseView {
  const causes = contradictions.map(({ hint }) => FAULTS[hint]);
  const refused = calls.accepted === 0;
  const exhibits = contradictions.map((one) => exhibitOf(id, `${one.hint}: ${declared[one.hint]}`, one));
  if (evidence && exhibits.length === 0)
    exhibits.push(exhibitOf(id, refused ? 'A call that failed' : 'The call that did the most', evidence));
  return {
    id,
    group: 'tools',
    status,
    standing: status === 'pass' ? 'passed' : 'failed',
    brief: [`${observed}, ${calls.accepted} of ${calls.made} calls accepted`, ...notes].join('. '),
    problems: status === 'unproven' ? [String(reason), ...(refused ? [ADVICE] : [])] : causes,
    causes: status === 'unproven' ? [refused ? 'no call succeeded' : 'its data is not under $STATE'] : causes,
    tags: [observed],
    exhibits,
    ms,
  };
}

function hintsSection({ cases, summary }: ProofReport): Section {
  const paste = cases.flatMap(({ id, suggested }) =>
    suggested ? `  ${JSON.stringify(id)}: ${hintsText(suggested)}` : [],
  );
  return {
    title: 'Annotations',
    tiles: (['pass', 'contradicted', 'unproven'] as const).map((status) => ({
      label: status,
      value: String(summary[status]),
      tone: summary[status] > 0 ? TONES[status] : 'muted',
      tag: status,
    })),
    charts: [],
    tables: [
      {
        title: 'Declared and supported hints',
        long: true,
        head: ['Tool', 'Status', 'Declared', 'Supported by the evidence'],
        rows: cases.map(({ id, status, declared, suggested }) => [
          id,
          { text: status, tone: TONES[status] },
          hintsText(declared),
          suggested ? hintsText(suggested) : 'none',
        ]),
      },
    ],
    listings: paste.length > 0 ? [['Suggested annotations', `{\n${paste.join(',\n')}\n}`]] : [],
  };
}

export function proofView(report: ProofReport): JobView {
  const { summary, server, conditions, gate, cases } = report;
  const counts = (['contradicted', 'unproven'] as const).flatMap((status) =>
    summary[status] > 0 ? `${summary[status]} ${status}` : [],
  );
  const known = gate.known.length > 0 ? [`${gate.known.length} known to fail`] : [];
  const facts: Fact[] = [
    ['Server', `${server.name} ${server.version}, protocol ${server.protocol} over ${server.transport}`],
    ['Sandbox', conditions.sandbox],
    ['Attempts to leave', conditions.outbound],
    [
      'Stores',
      (conditions.stores.join(', ') || 'none') +
        (conditions.stateChanged ? '' : '; no call changed anything under $STATE'),
    ],
    ['Noise', conditions.masks.join('; ') || 'none'],
  ];
  return {
    title: 'MCP annotations',
    headline: [`${summary.pass} of ${summary.total} tools pass`, ...counts, ...known].join(', '),
    facts,
    unsafe: cases.flatMap(({ id, contradictions }) =>
      contradictions.map(({ hint }) => ({ id, message: FAULTS[hint], known: gate.known.includes(id) })),
    ),
    sections: [hintsSection(report)],
    cases: cases.map(caseView).map(withGate(gate)),
    roll: true,
  };
}
