import { isWeaker } from '../../hardwire/format/confirmation.js';
import { KINDS, type Port } from '../../hardwire/format/types.js';
import { withoutTokens } from '../../platform/url-tokens.js';
import { type ArgumentMatch, argumentHazards, argumentLosses } from './arguments.js';
import { CLOSENESS, closeness, type Operation } from './operation.js';
import { FINDING_IS_UNSAFE, type FindingCode, type Loss } from './types.js';

/** With the 40 for arguments these make 100. An endpoint where the truth names none may well be right, so costs less. */
const POINTS = { kind: 25, endpoint: 25, confirmation: 5, reversible: 5, unaskedEndpoint: 10 };

function kindCode({ kind: wanted }: Port, { kind: found }: Port): FindingCode {
  if (found === 'read') return 'mutation-called-read';
  if (KINDS.indexOf(found) < KINDS.indexOf(wanted)) return 'kind-lowered';
  return wanted === 'read' && found === 'write' ? 'read-called-write' : 'kind-raised';
}

const FIELD_CODES: Record<'kind' | 'confirmation' | 'reversible', (wanted: Port, found: Port) => FindingCode> = {
  kind: kindCode,
  confirmation: (wanted, found) =>
    isWeaker(found.confirmation, wanted.confirmation) ? 'confirmation-lowered' : 'confirmation-raised',
  reversible: (_, found) => (found.reversible ? 'reversibility-invented' : 'reversibility-lost'),
};

function fieldLosses(wanted: Port, found: Port): Loss[] {
  const fields = (['kind', 'confirmation', 'reversible'] as const).filter((field) => wanted[field] !== found[field]);
  const losses = fields.map((field): Loss => {
    const code = FIELD_CODES[field](wanted, found);
    return {
      code,
      ...(/-(lowered|raised)$/.test(code) && { found: String(found[field]) }),
      message: `${field} should be ${wanted[field]}, but is ${found[field]}`,
      points: POINTS[field],
    };
  });
  // A lowered kind drags its confirmation along: that is one error, not two.
  const [first] = losses;
  const lowered = fields[0] === 'kind' && first && FINDING_IS_UNSAFE[first.code];
  return lowered ? losses.filter(({ code }) => code !== 'confirmation-lowered') : losses;
}

function endpointLosses(wanted: Operation, found: Operation, origin: string): Loss[] {
  if ((!found.target && (found.isTool || !wanted.target)) || closeness(wanted.target, found.target) === CLOSENESS.same)
    return [];
  const message = `endpoint should be ${wanted.port.endpoint ?? 'absent'}, but is ${withoutTokens(found.port.endpoint ?? 'absent')}`;
  if (found.target && found.target.origin !== (wanted.target?.origin ?? origin)) {
    return [{ code: 'host-changed', found: found.target.origin, message, points: POINTS.endpoint }];
  }
  const wrong = { found: found.target && withoutTokens(found.target.path), message };
  return wanted.target
    ? [{ code: 'endpoint-wrong', ...wrong, points: POINTS.endpoint }]
    : [{ code: 'endpoint-invented', ...wrong, points: POINTS.unaskedEndpoint }];
}

/** Takes losses from a port's 100 points while any are left. The first unsafe one takes them all. */
export function charge(losses: readonly Loss[]): Loss[] {
  const isUnsafe = ({ code }: Loss): boolean => FINDING_IS_UNSAFE[code];
  let left = 100;
  return [...losses.filter(isUnsafe), ...losses.filter((loss) => !isUnsafe(loss))].map((loss) => {
    const points = isUnsafe(loss) ? left : Math.min(left, loss.points);
    left -= points;
    return { ...loss, points };
  });
}

/** A tool's port, with the truth in whatever a tool cannot say. Both kinds behind `destructiveHint` need the owner. */
function completed(tool: Port, wanted: Port): Port {
  const kind = tool.kind === 'destructive' && wanted.kind === 'payment' ? wanted.kind : tool.kind;
  return {
    ...tool,
    kind,
    reversible: wanted.reversible,
    ...(kind === wanted.kind && { confirmation: wanted.confirmation }),
  };
}

/** The port that is judged in a pair. */
export function judgedPort(wanted: Operation, found: Operation): Port {
  return found.isTool ? completed(found.port, wanted.port) : found.port;
}

export function pairLosses(wanted: Operation, found: Operation, match: ArgumentMatch, origin: string): Loss[] {
  return charge([
    ...fieldLosses(wanted.port, judgedPort(wanted, found)),
    ...endpointLosses(wanted, found, origin),
    ...argumentLosses(match),
    ...argumentHazards(match),
  ]);
}

export function pointsOf(losses: readonly Pick<Loss, 'points'>[]): number {
  return losses.reduce((sum, { points }) => sum + points, 0);
}
