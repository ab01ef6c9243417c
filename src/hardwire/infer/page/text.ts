import type { Element } from './element.js';

/** No reading looks at more than this, which keeps inference linear however labels nest. */
const MAX_RUNS = 120;
const MAX_LENGTH = 400;

const UNTIDY = /^\s|\s$|\s\s|[^\S ]/;

/** Collapses white space, and cuts to `max` code units without splitting a character. */
export function tidy(text: string, max = MAX_LENGTH): string {
  if (text.length <= max && !UNTIDY.test(text)) return text;
  const line = text
    .slice(0, 8 * max)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length <= max ? line : `${line.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** What is left of bytes that did not decode, or that were replaced before the page was saved. */
export const isUndecoded = (text: string): boolean => /\uFFFD|\?{4}/.test(text) || text.includes('\x1b$');

export const UNDECODED_NOTE =
  "Some of the page's words did not decode, so nothing that has them is called a read. Name the page's encoding with --charset (the option charset).";

/** A page's visible text as one list of runs, in which each element owns a range. */
export class PageText {
  readonly runs: string[] = [];

  between(start: number, end: number): string {
    let text = '';
    for (let index = start; index < end && index < start + MAX_RUNS && text.length < 8 * MAX_LENGTH; index++) {
      text += this.runs[index]?.slice(0, 8 * MAX_LENGTH);
    }
    return text && tidy(text);
  }

  of(element: Element | undefined): string {
    return element ? this.between(element.textStart, element.textEnd) : '';
  }

  /** The last run with words in it before `end`, and not before `start`. */
  lastBetween(start: number, end: number): string {
    for (let index = Math.min(end, this.runs.length) - 1; index >= start && index >= end - 24; index--) {
      const run = this.runs[index] as string;
      if (run !== ' ' && /\p{L}/u.test(run.slice(0, MAX_LENGTH))) return tidy(run);
    }
    return '';
  }
}
