import { normalizePanel } from '../../hardwire/format/panel.js';
import type { Panel, Port } from '../../hardwire/format/types.js';
import { type Claim, NO_CLAIM, readClaims } from './candidates.js';
import { panelOfTools, type ToolTrace } from './tools.js';
import { uncoveredLabels } from './uncovered.js';

/** The result of the adapter's `infer` operation, unchecked. schemas/infer-answer.schema.json describes it. */
export interface InferResult {
  panel?: unknown;
  tools?: unknown;
  candidates?: unknown;
  uncovered?: unknown;
}

/** A port, and what its candidate adds: control names, the button, evidence. */
export interface Offer {
  port: Port;
  claim: Claim;
}

/** What is judged: the panel that a user would publish. Candidates only help to read it. */
export interface Submission {
  panel: Panel;
  /** In the order of the candidates, which is the page's. */
  offers: Offer[];
  /** The labels of the controls that the inferrer says it has left out. */
  uncovered: string[];
  /** It came as tools, whose hints say less than a port does. */
  fromTools: boolean;
}

/** A draft may give its ports new ids. What two candidates share says nothing of a port's button. */
function claimFor(port: Port, id: string, claims: readonly Claim[]): Claim | undefined {
  const keys = Object.keys(port.parameters.properties).sort().join();
  const sameRequest = claims.filter((claim) => claim.keys === keys && claim.endpoint === port.endpoint);
  const matches = [
    claims.filter((claim) => claim.id === id),
    sameRequest.filter(({ summary }) => summary === port.summary),
    sameRequest,
  ].find((some) => some.length > 0);
  const [claim, rival] = matches ?? [];
  return claim && rival ? { ...claim, submitter: undefined, selector: undefined } : claim;
}

function withToolNames(claim: Claim, { names }: ToolTrace): Claim {
  return { ...claim, wireNames: new Map([...names].map(([key, name]) => [key, claim.wireNames.get(name) ?? name])) };
}

/** Throws a coded error unless the result has a valid panel or valid tools. Other malformed parts are passed over. */
export function submissionOf(result: InferResult, page: { origin: string; url?: string }): Submission {
  const fromTools = result.tools !== undefined;
  const { panel, traces } = fromTools
    ? panelOfTools(result.tools, page.origin, page.url)
    : { panel: normalizePanel(result.panel), traces: undefined };
  const claims = readClaims(result.candidates);
  const offers = panel.ports.map((port): Offer => {
    const trace = traces?.get(port.id);
    const claim = claimFor(port, trace?.name ?? port.id, claims) ?? NO_CLAIM;
    return { port, claim: trace ? withToolNames(claim, trace) : claim };
  });
  return {
    panel,
    offers: offers.sort((a, b) => a.claim.position - b.claim.position),
    uncovered: uncoveredLabels(result),
    fromTools,
  };
}
