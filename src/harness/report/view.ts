// What a report shows, whatever its kind. HTML, Markdown, JUnit and the badge all draw from this,
// so that they cannot disagree. Every string is plain text, to be escaped by the renderer.
import type { Gate } from '../gate/gate.js';

export type Tone = 'good' | 'bad' | 'warn' | 'muted';
export type Fact = [label: string, value: string];

export interface Tile {
  label: string;
  value: string;
  note?: string;
  tone?: Tone;
}

export type Cell = string | { text: string; tone: Tone };

/** The first cell of a row names it. */
export interface Table {
  title: string;
  note?: string;
  head: string[];
  rows: Cell[][];
  /** Long or wordy: folded away in HTML, and left out of Markdown. */
  long?: boolean;
  /** Its cells are much narrower than its column heads. */
  matrix?: boolean;
}

export type Chart = { title: string; note?: string; axis: string } & (
  | { type: 'histogram'; counted: string; values: number[] }
  | { type: 'stack'; series: { name: string; tone?: Tone }[]; rows: { label: string; values: number[] }[] }
  | { type: 'line'; counted: string; points: { x: number; y: number }[] }
  | { type: 'range'; rows: { label: string; low: number; middle: number; high: number }[] }
);

export interface Section {
  title: string;
  notes?: string[];
  tiles: Tile[];
  charts: Chart[];
  tables: Table[];
}

/** One thing that a case looked at: a port, a form, an answer. */
export interface Exhibit {
  title: string;
  fields: { label: string; expected: string; actual: string }[];
  evidence?: string[];
  listings?: Fact[];
}

/** `excused` is a failure that the baseline lists. `error` is a case that gave no answer. */
export type Standing = 'passed' | 'excused' | 'failed' | 'error';

export interface CaseView {
  id: string;
  group: string;
  status: string;
  standing: Standing;
  /** A figure or a short reason, shown beside the id. */
  brief: string;
  problems: string[];
  exhibits: Exhibit[];
  ms?: number;
}

export interface ReportView {
  title: string;
  /** The result in a few words. */
  headline: string;
  facts: Fact[];
  /** Present on runs that can have unsafe errors. */
  unsafe?: { id: string; message: string; known: boolean }[];
  sections: Section[];
  cases: CaseView[];
}

/** Lets the baseline decide where it has a say: a listed failure is excused, and a listed pass is a failure. */
export function withGate(gate: Gate): (view: CaseView) => CaseView {
  const [known, fixed] = [new Set(gate.known), new Set(gate.fixed)];
  return (view) => {
    if (known.has(view.id)) return { ...view, standing: 'excused' };
    if (!fixed.has(view.id)) return view;
    return { ...view, standing: 'failed', problems: ['Passes, yet the baseline lists it as failing.'] };
  };
}

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text;
}

export function needsAttention({ standing }: CaseView): boolean {
  return standing === 'failed' || standing === 'error';
}
