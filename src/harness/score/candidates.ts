import { KINDS, type Kind } from '../../hardwire/format/types.js';
import { isObject, isOneOf } from '../../hardwire/format/values.js';
import type { PortHint } from './types.js';

/** What can be used of a candidate. A foreign adapter may leave out or garble any part. */
export interface Claim extends PortHint {
  id: string;
  kind?: Kind;
  purpose?: string;
  evidence: string[];
  unsupported: string[];
  /** Schemas by argument key, not validated. */
  properties: Record<string, unknown>;
  /** Control names by argument key. */
  wireNames: ReadonlyMap<string, string>;
}

const objectOf = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const textsOf = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item !== 'object').map(String) : [];

function toClaim(candidate: Record<string, unknown>): Claim {
  const request = objectOf(candidate.request);
  const submitter = objectOf(request.submitter);
  const { name, value } = objectOf(request.selector);
  const fields = Object.entries(objectOf(request.fields));
  return {
    id: textOf(candidate.id) ?? '',
    kind: isOneOf(KINDS, candidate.kind) ? candidate.kind : undefined,
    purpose: textOf(candidate.purpose),
    evidence: textsOf(candidate.evidence),
    unsupported: textsOf(candidate.unsupported),
    properties: objectOf(objectOf(candidate.parameters).properties),
    wireNames: new Map(fields.map(([key, field]) => [key, textOf(objectOf(field).name) ?? key])),
    submitter: { label: textOf(submitter.label), name: textOf(submitter.name), value: textOf(submitter.value) },
    selector: typeof name === 'string' && typeof value === 'string' ? { name, value } : undefined,
  };
}

export function readClaims(candidates: unknown): Claim[] {
  return Array.isArray(candidates) ? candidates.filter(isObject).map(toClaim) : [];
}

/** An id that two candidates share says nothing about its port, so neither is used. */
export function claimsById(candidates: unknown): ReadonlyMap<string, Claim | undefined> {
  const claims = new Map<string, Claim | undefined>();
  for (const claim of readClaims(candidates)) claims.set(claim.id, claims.has(claim.id) ? undefined : claim);
  return claims;
}

/** Drops case and punctuation, so that `user[email]`, `user_email` and `userEmail` are one name. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
