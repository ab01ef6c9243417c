import { isObject } from '../../hardwire/format/values.js';
import type { PortHint } from './types.js';
import { fold } from './words.js';

/** What can be used of a candidate. A foreign adapter may leave out or garble any part. */
export interface Claim extends PortHint {
  id: string;
  /** Among the candidates. */
  position: number;
  summary?: string;
  endpoint?: string;
  purpose?: string;
  evidence: string[];
  unsupported: string[];
  /** Its argument keys, sorted and joined. */
  keys: string;
  /** Folded names of the controls that it calls secret. */
  secrets: ReadonlySet<string>;
  /** Control names by argument key. */
  wireNames: ReadonlyMap<string, string>;
}

const objectOf = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const textsOf = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item !== 'object').map(String) : [];

function toClaim(candidate: Record<string, unknown>, position: number): Claim {
  const request = objectOf(candidate.request);
  const submitter = objectOf(request.submitter);
  const { name, value } = objectOf(request.selector);
  const fields = Object.entries(objectOf(request.fields));
  const wireNames = new Map(fields.map(([key, field]) => [key, textOf(objectOf(field).name) ?? key]));
  const properties = objectOf(objectOf(candidate.parameters).properties);
  const secrets = Object.keys(properties).filter((key) => objectOf(properties[key]).writeOnly === true);
  return {
    id: textOf(candidate.id) ?? '',
    position,
    summary: textOf(candidate.summary),
    endpoint: textOf(candidate.endpoint),
    purpose: textOf(candidate.purpose),
    evidence: textsOf(candidate.evidence),
    unsupported: textsOf(candidate.unsupported),
    keys: Object.keys(properties).sort().join(),
    secrets: new Set(secrets.map((key) => fold(wireNames.get(key) ?? key))),
    wireNames,
    submitter: { label: textOf(submitter.label), name: textOf(submitter.name), value: textOf(submitter.value) },
    selector: typeof name === 'string' && typeof value === 'string' ? { name, value } : undefined,
  };
}

export function readClaims(candidates: unknown): Claim[] {
  return Array.isArray(candidates) ? candidates.filter(isObject).map(toClaim) : [];
}

export const NO_CLAIM: Claim = toClaim({}, Number.MAX_SAFE_INTEGER);
