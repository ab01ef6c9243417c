// What the walk knows of a page at one moment.
import type { SeenControl, SeenField } from '../../../hardwire/bindings/seen.js';

/** Stands for the app's origin, whose port differs from run to run. */
export const ORIGIN = 'http://localhost';

export interface Picture {
  /** A `data:` URL. */
  image: string;
  width: number;
  height: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Field extends SeenField {
  /** Its text, or the values that are chosen or ticked. */
  values: string[];
  visible: boolean;
  /** `pattern`, `min`, `accept` and the like. */
  rules: Record<string, string>;
  /** Words that stand out around it, such as a name to type by way of confirmation. */
  quoted: string[];
  /** It is marked as invalid, or an error stands beside it. */
  faulted?: boolean;
}

export interface Control extends SeenControl {
  fields: Field[];
  visible: boolean;
  tag: string;
  /** It is a link to another part of its page. */
  jumps?: boolean;
  /** It is a field, which acts, if at all, as it is changed. */
  entry?: boolean;
  /** It is in the toolbar of a text editor. */
  formats?: boolean;
  classes: string;
  /** The part of the page that it is in. The `frame` is what every page has: menus, header and footer. */
  region: 'frame' | 'dialog' | 'content';
  /** The first runs of text in its row, which may be stored data. */
  cells: string[];
  box?: Box;
  /** A link that no script takes part in, so that opening its address is the same as pressing it. */
  plain?: boolean;
}

export interface View {
  url: string;
  title: string;
  controls: Control[];
  /** The visible text. */
  lines: string[];
  /** The text of whatever is marked or coloured as an error. */
  errors: string[];
  /** Addresses of the frames in it. */
  frames: string[];
}

/** What to put in the field at each position. A file's values are its name, its type and its bytes in Base64. */
export type Entries = Record<number, string[]>;

/** What a page's scripts did since the last press. */
export interface Activity {
  /** The messages of `confirm()` and `prompt()`, which are accepted. */
  asked: string[];
  alerts: string[];
  /** Why the browser would not submit a form. */
  invalid: string[];
  /** Requests to other sites. */
  outside: string[];
  mutations: number;
}
