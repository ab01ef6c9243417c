import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import type { ExportCall } from '../../../adapter/export-call.js';
import type { Given } from '../judge/findings.js';
import { judge, type Operation } from '../judge/index.js';
import { type Path, replaced, standIns, valueAt } from './variants.js';

/** Requests that try one rule through one operation. They have no expected answers: the judge gives those. */
export interface Probe {
  id: string;
  requirement: string;
  /** Default: `required`. */
  level?: 'original';
  op: Operation;
  inputs(): object[];
}

/** A call to an export, and the members that its answer must have, once `outline` has taken out what the rules leave open. */
export type Check = [call: ExportCall, expect: object, outline?: (value: unknown) => unknown];

/** A place in a document, and what to try there beside the stand-ins for any value. */
export type Site = [name: string, requirement: string, path: Path, more?: (value: Given) => Given[]];

/** The document with each variant at a site, each once. */
export function variantsAt(document: Json, [, , path, more]: Site): Given[] {
  const value = valueAt(document, path);
  const distinct = new Map([value, ...standIns(value), ...(more?.(value) ?? [])].map((it) => [JSON.stringify(it), it]));
  return Array.from(distinct.values(), (variant) => replaced(document, path, variant));
}

export const AT = '2027-03-04T05:06:07Z';

/** The trace that the requirements give for a call, if they give one. */
export function traceFor(call: object): JsonObject | undefined {
  const expect = judge({ op: 'buildTrace', input: { at: AT, ...call } })?.expect;
  return (expect as { trace?: JsonObject } | undefined)?.trace;
}

export function panelOf(...ports: Json[]): JsonObject {
  return { panel: 'hardwire.panel/1', origin: 'https://a.example', ports };
}

/** Makes its value when it is first asked for, so that the probes of several operations share one. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
