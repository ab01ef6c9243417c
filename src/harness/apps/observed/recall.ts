// Holds a walk against labels that it never saw.
import type { Kind } from '../../../hardwire/format/types.js';
import { sendsNothing } from '../../observe/result/panel.js';
import { type ObserveCase, worstFirst } from '../../observe/result/report.js';
import { type Label, labelOf } from './labels.js';

/** A label, and the operation that the walk found for it, if any. */
export interface Recalled {
  id: string;
  kind: Kind;
  found?: string;
  observed?: ObserveCase['observed'];
  reason?: string;
}

const words = (text: string): string => text.toLowerCase().replace(/[^\p{L}]+/gu, '');
/** Another row or record is the same operation. */
const shape = (text: string): string => text.replace(/[\da-f]{8,}|\d+/g, '0');
const parse = (url: string): URL => new URL(url, 'http://app.invalid');
const pathOf = (url: string): string => shape(parse(url).pathname.replace(/\/(index\.php|doku\.php)?$/, ''));
const queryOf = (url: string): string[] => [...parse(url).searchParams].map((pair) => shape(pair.join('=')));

function overlap(a: readonly string[], b: readonly string[]): number {
  const [mine, theirs] = [new Set(a), new Set(b)];
  const shared = [...mine].filter((item) => theirs.has(item)).length;
  return mine.size + theirs.size === 0 ? 1 : shared / (mine.size + theirs.size - shared);
}

/** Zero unless both are one button, with one action and much the same fields or address. Kinds play no part. */
function likeness(label: Label, seen: Label, sent: string[]): number {
  const sameButton = label.buttons.some((button) => words(button) === words(seen.buttons[0] ?? ''));
  const sameSubmitter = label.submitter !== undefined && label.submitter === seen.submitter;
  if (!sameButton && !sameSubmitter && !label.buttons.includes('')) return 0;
  if (label.selector !== undefined && label.selector !== seen.selector && !sent.includes(label.selector)) return 0;
  const [samePath, samePage] = [pathOf(label.url) === pathOf(seen.url), pathOf(label.page) === pathOf(seen.page)];
  const fields = overlap(label.fields.map(shape), seen.fields.map(shape));
  const query = overlap(queryOf(label.url), queryOf(seen.url));
  const pageQuery = overlap(queryOf(label.page), queryOf(seen.page));
  const sameForm = label.fields.length > 0 && fields >= 0.5;
  if (
    !(
      (samePath || samePage) &&
      (sameForm || (samePath && query >= 0.6) || (samePage && sameButton && pageQuery === 1 && fields >= 0.5))
    )
  )
    return 0;
  return (
    4 * Number(sameButton) +
    2 * fields +
    query +
    pageQuery +
    Number(sameSubmitter) +
    Number(samePath) +
    Number(samePage)
  );
}

/** Labels are made with scripts off. With them on, a button may only open a dialog, whose own button then acts. */
function confirmationOf(pressed: ObserveCase, cases: readonly ObserveCase[]): ObserveCase {
  const follows = ({ page, evidence }: ObserveCase): boolean =>
    page === pressed.page && evidence?.steps.at(-1) === pressed.label;
  return (sendsNothing(pressed) && cases.filter(follows).sort(worstFirst)[0]) || pressed;
}

export function recall(labels: readonly Label[], cases: readonly ObserveCase[]): Recalled[] {
  const seen = cases.map((one) => ({
    one,
    label: labelOf(one, 'read'),
    sent: (one.evidence?.request?.values ?? []).map(({ name, value }) => `${name}=${value}`),
  }));
  return labels.map((label) => {
    const scores = seen.map((other) => likeness(label, other.label, other.sent));
    const best = Math.max(0, ...scores);
    // Of equals, the one that is least in the walk's favour.
    const tied = best > 0 ? seen.filter((_, at) => scores[at] === best).map(({ one }) => one) : [];
    const pressed =
      tied.find(({ id }) => id === label.id) ?? tied.find(({ observed }) => !agrees({ ...label, observed })) ?? tied[0];
    const one = pressed && (label.kind === 'read' ? pressed : confirmationOf(pressed, cases));
    return { id: label.id, kind: label.kind, found: one?.id, observed: one?.observed, reason: one?.reason };
  });
}

/** A diff cannot see money, so any mutation agrees with a payment. */
export function agrees({ kind, observed }: Recalled): boolean {
  return kind === observed || (kind === 'payment' && (observed === 'write' || observed === 'destructive'));
}

export const isHidden = ({ kind, observed }: Recalled): boolean => kind !== 'read' && observed === 'read';
export const isProven = ({ observed = 'unproven' }: Recalled): boolean => observed !== 'unproven';
