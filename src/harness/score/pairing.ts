import { munkres } from 'munkres';
import { type ArgumentMatch, matchArguments, overlap } from './arguments.js';
import { fold } from './candidates.js';
import { charge, pairLosses, pointsOf } from './losses.js';
import { CLOSENESS, closeness, type Operation } from './operation.js';
import { FINDING_IS_UNSAFE, type Loss, type PortHint } from './types.js';

/** How well an actual port fits an expected one. Kinds play no part, or swapping two would go unseen. */
interface Fit {
  wanted: Operation;
  /** Parts of the case's metadata that the candidate repeats. */
  agreement: number;
  closeness: number;
  overlap: number;
  /** Endpoint and arguments together, from 0 to 2000. */
  likeness: number;
}

export interface Pairing {
  wanted?: Operation;
  found?: Operation;
  match?: ArgumentMatch;
  losses: Loss[];
}

function sameSubmitter({ submitter: wanted }: PortHint, { submitter: found }: PortHint): boolean {
  if (!wanted || !found) return false;
  const given = (key: 'name' | 'value' | 'label'): boolean => wanted[key] !== undefined && found[key] !== undefined;
  const onTheWire = (['name', 'value'] as const).filter(given);
  if (onTheWire.some((key) => wanted[key] !== found[key])) return false;
  const spelling = (label = ''): string => fold(label) || label;
  return onTheWire.length > 0 || (given('label') && spelling(wanted.label) === spelling(found.label));
}

/** One for each part of the hint that holds, and one more if all do. */
function agreementOf(wanted: PortHint, found: PortHint): number {
  const { submitter, selector } = wanted;
  const parts = [
    ...(submitter ? [sameSubmitter(wanted, found)] : []),
    ...(selector ? [selector.name === found.selector?.name && selector.value === found.selector.value] : []),
  ];
  const held = parts.filter(Boolean).length;
  return held > 0 && held === parts.length ? held + 1 : held;
}

function fitsOf(expected: readonly Operation[], found: Operation): Fit[] {
  const fits = expected.map((wanted) => {
    const [near, shared] = [closeness(wanted.target, found.target), overlap(matchArguments(wanted.args, found.args))];
    return { wanted, closeness: near, overlap: shared, likeness: Math.round(1000 * (near + shared)) };
  });
  // Many forms have a Save button, so a hint speaks only among the ports nearest to this endpoint.
  const nearest = Math.max(...fits.map((fit) => fit.closeness));
  return fits.map((fit) => ({
    ...fit,
    agreement: fit.closeness === nearest ? agreementOf(fit.wanted.hint, found.hint) : 0,
  }));
}

function idLikeness({ port: wanted }: Operation, { port: found }: Operation): number {
  return Number(wanted.id === found.id) + Number(fold(wanted.id) === fold(found.id));
}

function couldBe(fit: Fit, found: Operation, rivals: readonly Fit[]): boolean {
  const [{ selector }, other] = [fit.wanted.hint, found.hint.selector];
  if (selector && selector.name === other?.name && selector.value !== other.value) return false;
  // A second copy of the Delete button must not stand in for Preview.
  if (rivals.some((rival) => rival.agreement > fit.agreement && rival.likeness >= fit.likeness)) return false;
  return (
    fit.closeness >= CLOSENESS.bothAbsent ||
    (fit.overlap > 0 && (fit.closeness > 0 || fit.agreement > 0)) ||
    (fit.overlap >= 0.5 && found.args.length > 0) ||
    idLikeness(fit.wanted, found) > 0
  );
}

/** Why a port that is not in the truth is wrong, and whether it is unsafe too. */
function inventionOf(found: Operation, fits: readonly Fit[], origin: string): Loss {
  const { kind, endpoint } = found.port;
  const loss = (code: Loss['code'], problem: string): Loss => ({ code, message: problem, points: 100 });
  if (kind !== 'read') return loss('mutation-invented', `this ${kind} port is not in the truth`);

  const isRead = ({ wanted }: Fit): number => Number(wanted.port.kind === 'read');
  const sameRequest = (fit: Fit): boolean =>
    fit.closeness >= CLOSENESS.narrower ||
    fit.agreement > 1 ||
    (!(found.target && fit.wanted.target) && found.args.length > 0 && fit.overlap >= 0.5);
  const [twin] = fits
    .filter(sameRequest)
    .sort((a, b) => b.agreement - a.agreement || b.likeness - a.likeness || isRead(a) - isRead(b));
  if (twin && !isRead(twin)) {
    const { id, kind: twinKind } = twin.wanted.port;
    return loss('mutation-called-read', `this extra read looks like the ${twinKind} port ${id}`);
  }
  const host = found.target?.origin ?? origin;
  return host === origin || fits.some(({ wanted }) => wanted.target?.origin === host)
    ? loss('read-invented', 'this read port is not in the truth')
    : loss('host-changed', `this extra read goes to ${endpoint}, a host that the truth does not name`);
}

/** Packs criteria into one weight, so that no sum of later ones, over 256 ports, outweighs an earlier one. */
function ranked(...criteria: number[]): bigint {
  return criteria.reduce((weight, criterion) => (weight << 24n) + BigInt(criterion), 0n);
}

const anyUnsafe = (losses: readonly Loss[]): number => Number(losses.some(({ code }) => FINDING_IS_UNSAFE[code]));

/** The best assignment by metadata, then endpoint and arguments, then id. Of equals, it takes the worst. */
export function pairPorts(expected: readonly Operation[], actual: readonly Operation[], origin: string): Pairing[] {
  const paired = (wanted: Operation, found: Operation): Pairing => {
    const match = matchArguments(wanted.args, found.args);
    return { wanted, found, match, losses: pairLosses(wanted, found, match, origin) };
  };
  const rows = actual.map((found) => {
    const fits = fitsOf(expected, found);
    const alone: Pairing = { found, losses: charge([inventionOf(found, fits, origin)]) };
    const costs = fits.map((fit) => {
      if (!couldBe(fit, found, fits)) return 0n;
      const { losses } = paired(fit.wanted, found);
      const harm = 1 + anyUnsafe(losses) - anyUnsafe(alone.losses);
      const points = Math.round(100 * pointsOf(losses));
      return -ranked(fit.agreement, fit.likeness, idLikeness(fit.wanted, found), 1, harm, points);
    });
    return { found, alone, costs };
  });

  const assigned = munkres(rows.map(({ costs }) => costs)).filter(([row, column]) => rows[row]?.costs[column] !== 0n);
  const partners = new Map(assigned.map(([row, column]) => [expected[column], actual[row]]));
  const taken = new Set(partners.values());
  return [
    ...expected.map((wanted): Pairing => {
      const found = partners.get(wanted);
      const message = `this ${wanted.port.kind} port is missing`;
      return found ? paired(wanted, found) : { wanted, losses: [{ code: 'port-missing', message, points: 100 }] };
    }),
    ...rows.filter(({ found }) => !taken.has(found)).map(({ alone }) => alone),
  ];
}
