import { unescape as percentDecode } from 'node:querystring';
import type { Binding, Step } from './types.js';

export type Values = Readonly<Record<string, unknown>>;

/** Stands for whatever the live page has. */
export const LIVE = '{*}';
const MARK = /(\{\{|\}\}|\{(?:\w+|\*)\})/;

/** A text as a template that stands for itself. */
export const literal = (text: string): string => text.replace(/[{}]/g, '$&$&');

export function keysIn(template: string): string[] {
  return template.split(MARK).flatMap((piece, at) => (at % 2 === 1 && /\w/.test(piece) ? [piece.slice(1, -1)] : []));
}

interface Writers {
  text?: (literal: string) => string;
  value?: (argument: string) => string;
}

/** The filled-in texts between a template's live parts. An argument that was left out is a live part too. */
export function fixedParts(template: string, args: Values, { text = String, value = String }: Writers = {}): string[] {
  const parts = [''];
  for (const [at, piece] of template.split(MARK).entries()) {
    const key = piece.slice(1, -1);
    if (at % 2 === 0) parts[parts.length - 1] += text(piece);
    else if (key === '') parts[parts.length - 1] += piece.charAt(0);
    else if (Object.hasOwn(args, key)) parts[parts.length - 1] += value(String(args[key]));
    else parts.push('');
  }
  return parts;
}

/** Whether `text` is the parts in order, with anything between them. It never backtracks. */
export function spans([first = '', ...rest]: string[], text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - at >= last.length && text.endsWith(last);
}

export const fits = (template: string, args: Values, text: string): boolean => spans(fixedParts(template, args), text);

export const decodeSegment = (text: string): string => percentDecode(text);
export const decodeQueryText = (text: string): string => percentDecode(text.replaceAll('+', ' '));

/** The arguments that a step's templates name the record by. */
export function stepKeys({ url, hidden = [], submitter, attributes = {}, row }: Step): string[] {
  const templates = [
    url,
    submitter?.name,
    submitter?.value,
    ...hidden.map(({ value }) => value),
    ...Object.values(attributes),
  ];
  return [...templates.flatMap((template) => keysIn(template ?? '')), ...(row === undefined ? [] : [row])];
}

export function sentKeys({ sends }: Binding): string[] {
  return sends ? [sends.url, ...(sends.values ?? []).map(({ value }) => value)].flatMap(keysIn) : [];
}
