import type { ElementRecord } from '../../../simulator/index.js';
import { Failure } from '../../station/failure.js';
import { mismatch, valueAt } from '../../station/pattern.js';
import type { Envelope } from '../../station/reply.js';

interface Listed {
  ref: string;
  role: string;
  frame: unknown;
}

export function listedIn(envelope: Envelope | undefined): Listed[] {
  const elements = valueAt(envelope, 'data.elements') ?? valueAt(envelope, 'data.snapshot.elements');
  return Array.isArray(elements) ? elements : [];
}

/** The ref that a reply gives to a true element. Role and frame tell which it is, since names differ by implementation. */
export function refOf({ role, frame }: ElementRecord, envelope: Envelope | undefined): string | undefined {
  return listedIn(envelope).find((listed) => !mismatch({ role, frame }, listed))?.ref;
}

export function pickRef(pattern: unknown, truth: ElementRecord[], envelope: Envelope | undefined): string {
  const element = truth.find((candidate) => !mismatch(pattern, candidate));
  if (!element) throw new Failure(`the app has no element like ${JSON.stringify(pattern)}`);
  const ref = refOf(element, envelope);
  if (ref) return ref;
  throw new Failure(`the reply lists no ${element.role} with the frame of "${element.name}"`, { expected: element });
}

/** Follows an earlier ref through the ranges of a diff's `ref_map`. */
export function mappedRef(ref: string, envelope: Envelope | undefined): string {
  const ranges = valueAt(envelope, 'data.snapshot.ref_map');
  const numberOf = (text: unknown): number => Number(String(text).slice(1));
  for (const range of Array.isArray(ranges) ? ranges : []) {
    const offset = numberOf(ref) - numberOf(range?.from);
    if (offset >= 0 && offset < range.count) return `e${numberOf(range.to) + offset}`;
  }
  throw new Failure(`the diff does not map ${ref}`, { actual: ranges });
}
