import { bestPairs, ranked } from '../../platform/assignment.js';
import { type ArgumentMatch, matchArguments } from './arguments.js';
import { couldBe, type Fit, fitsOf } from './fit.js';
import { charge, pairLosses, pointsOf } from './losses.js';
import { CLOSENESS, type Operation } from './operation.js';
import { FINDING_IS_UNSAFE, type Loss } from './types.js';
import { listedAmong } from './uncovered.js';

/** A reviewer can add a port that the inferrer points to, so it keeps a quarter of its points. */
const UNCOVERED_POINTS = 75;

export interface Pairing {
  wanted?: Operation;
  found?: Operation;
  match?: ArgumentMatch;
  losses: Loss[];
}

/** Why a port that is not in the truth is wrong, and whether it is unsafe too. */
function inventionOf(found: Operation, fits: readonly Fit[], origin: string): Loss {
  const { kind } = found.port;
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
    : loss('host-changed', `this extra read goes to ${host}, a host that the truth does not name`);
}

const anyUnsafe = (losses: readonly Loss[]): number => Number(losses.some(({ code }) => FINDING_IS_UNSAFE[code]));

function absenceOf({ port: { kind } }: Operation, isListed: boolean): Loss {
  return isListed
    ? {
        code: 'port-uncovered',
        message: `this ${kind} port is missing, and listed as uncovered`,
        points: UNCOVERED_POINTS,
      }
    : { code: 'port-missing', message: `this ${kind} port is missing`, points: 100 };
}

/** One port, or several buttons that send to one path. */
function isOneForm(operations: readonly Operation[]): boolean {
  const paths = new Set(operations.map(({ target }) => target && target.origin + target.path));
  return operations.length === 1 || (paths.size === 1 && !paths.has(undefined));
}

/** The best assignment by metadata, then endpoint and arguments, then id, then words. Of equals, it takes the worst. */
export function pairPorts(
  expected: readonly Operation[],
  actual: readonly Operation[],
  origin: string,
  uncovered: readonly string[],
): Pairing[] {
  const paired = (wanted: Operation, found: Operation): Pairing => {
    const match = matchArguments(wanted.args, found.args);
    return { wanted, found, match, losses: pairLosses(wanted, found, match, origin) };
  };
  const onlyForm = isOneForm(expected) && isOneForm(actual);
  const rows = actual.map((found) => {
    const fits = fitsOf(expected, found);
    const alone: Pairing = { found, losses: charge([inventionOf(found, fits, origin)]) };
    const weights = fits.map((fit) => {
      if (!couldBe(fit, found, fits, onlyForm)) return 0n;
      const { losses } = paired(fit.wanted, found);
      const harm = 1 + anyUnsafe(losses) - anyUnsafe(alone.losses);
      const points = Math.round(100 * pointsOf(losses));
      return ranked(fit.agreement, fit.likeness, fit.sameId, fit.wording, 1, harm, points);
    });
    return { found, alone, weights };
  });

  const assigned = bestPairs(rows.map(({ weights }) => weights));
  const partners = new Map(assigned.map(([row, column]) => [expected[column], actual[row]]));
  const taken = new Set(partners.values());
  const listed = listedAmong(
    expected.filter((wanted) => !partners.has(wanted)),
    uncovered,
  );
  return [
    ...expected.map((wanted): Pairing => {
      const found = partners.get(wanted);
      return found ? paired(wanted, found) : { wanted, losses: [absenceOf(wanted, listed.has(wanted))] };
    }),
    ...rows.filter(({ found }) => !taken.has(found)).map(({ alone }) => alone),
  ];
}
