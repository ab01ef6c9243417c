// What a report shows, whatever its job. The terminal's text, HTML, Markdown, JUnit and the badge all draw from this,
// so that they cannot disagree. Every string is plain text, to be escaped by the renderer.
import type { Verdict } from './envelope.js';

export type Tone = 'good' | 'bad' | 'warn' | 'muted';
export type Fact = [label: string, value: string];

export interface Tile {
  label: string;
  value: string;
  note?: string;
  tone?: Tone;
  /** Leads to the cases that have this tag. */
  tag?: string;
}

export type Cell = string | { text: string; tone: Tone; tag?: string };

/** The first cell of a row names it. */
export interface Table {
  title: string;
  note?: string;
  head: string[];
  rows: Cell[][];
  /** Long or wordy: folded away in HTML, and left out of the terminal and Markdown. */
  long?: boolean;
  /** A chart says the same, so it is folded away where there are charts. */
  charted?: boolean;
  /** Its cells are much narrower than its column heads. */
  matrix?: boolean;
}

export type Chart = { title: string; note?: string; axis: string } & (
  | { type: 'histogram'; counted: string; values: number[] }
  | { type: 'stack'; series: { name: string; tone?: Tone }[]; rows: { label: string; values: number[] }[] }
  | { type: 'line'; counted: string; points: { x: number; y: number }[] }
  | { type: 'range'; rows: { label: string; low: number; middle: number; high: number }[] }
);

/** A screenshot with its controls marked. Marks are in the same units as `width` and `height`. */
export interface PageMap {
  title: string;
  /** A `data:` URL of a PNG, JPEG or WebP image. */
  image: string;
  width: number;
  height: number;
  marks: { x: number; y: number; width: number; height: number; label: string; kind: string; caseId: string }[];
}

export interface Section {
  title: string;
  notes?: string[];
  tiles: Tile[];
  charts: Chart[];
  tables: Table[];
  maps?: PageMap[];
  /** Titled texts to copy, whose lines are kept. */
  listings?: Fact[];
}

/** One thing that a case looked at: a port, a form, an answer, a call. */
export interface Exhibit {
  title: string;
  fields: { label: string; expected: string; actual: string }[];
  evidence?: string[];
  listings?: Fact[];
  /** Left out of the terminal, which otherwise shows the exhibits of a case that fails the run. */
  long?: boolean;
}

/** `excused` is a failure that the baseline lists. `error` is a case that gave no answer. */
export type Standing = 'passed' | 'excused' | 'failed' | 'error';

export interface CaseView {
  id: string;
  /** The JUnit class. */
  group: string;
  /** Its place in the tree of cases, outermost group first. Without one it stands at the top. */
  path?: string[];
  status: string;
  standing: Standing;
  /** A figure or a short reason, shown beside the id. */
  brief: string;
  problems: string[];
  /** What is wrong, in words that other cases with the same fault share. */
  causes?: string[];
  /** What tiles and cells select it by. Its status and its causes are tags too. */
  tags?: string[];
  /** How it stands in each of the view's `columns`. */
  cells?: { text: string; passed: boolean }[];
  exhibits: Exhibit[];
  ms?: number;
}

/** What a job says of its report. */
export interface JobView {
  title: string;
  /** The result in a few words. It names every excused failure and unsafe error, since a pass can rest on them. */
  headline: string;
  facts: Fact[];
  /** Present on runs that can have unsafe errors. */
  unsafe?: { id: string; message: string; known: boolean }[];
  sections: Section[];
  cases: CaseView[];
  /** The terminal names the cases that pass too. */
  roll?: boolean;
  /** The runs that stand side by side in a comparison. */
  columns?: string[];
}

export interface ReportView extends JobView {
  /** What was judged. */
  subject: string;
  suite: string;
  verdict: Verdict;
  createdAt?: string;
  /** Facts that only the fuller renderings have room for. */
  provenance: Fact[];
}

/** Lets the baseline decide where it has a say: a listed failure is excused, and a listed pass is a failure. */
export function withGate(gate: { known: readonly string[]; fixed: readonly string[] }): (view: CaseView) => CaseView {
  const [known, fixed] = [new Set(gate.known), new Set(gate.fixed)];
  return (view) => {
    if (known.has(view.id)) return { ...view, standing: 'excused' };
    if (!fixed.has(view.id)) return view;
    const problems = ['Passes, yet the baseline lists it as failing.'];
    return { ...view, standing: 'failed', problems, causes: problems };
  };
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}
