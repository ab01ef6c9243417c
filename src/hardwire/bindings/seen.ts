import type { Kind, Schema } from '../format/types.js';
import type { Basis, ControlType, Pair } from './types.js';

/** A control that a user fills in. The radio buttons or checkboxes of one name are one field. */
export interface SeenField {
  /** Its name on the wire or, if it has none, its id, label or placeholder. */
  name: string;
  /** An input's `type`, or `select` or `textarea`. */
  type: string;
  label?: string;
  required?: boolean;
  multiple?: boolean;
  options?: { value: string; label: string }[];
  /** It has no name, so only a script can send it. */
  unnamed?: boolean;
  /** Its checkboxes or radio buttons each stand in a row, so they may pick records. */
  rows?: boolean;
  /** Where it is, as a control's `place`. */
  place?: string;
  /** The argument for it, if the caller has a better one than the above give. */
  argument?: { key: string; schema: Schema };
}

/** Something to press, as one page shows it: with real ids and tokens, which folding takes out. */
export interface SeenControl {
  type: ControlType;
  label: string;
  /** A CSS path from the root, each step with `:nth-of-type`. It runs through shadow roots. */
  place: string;
  /** What the markup says is sent. The URL is absolute, and a GET form's has no query. */
  method?: string;
  url?: string;
  /** A form's hidden and read-only fields. */
  hidden?: Pair[];
  /** The button's own name and value, if it has a name. */
  submitter?: Pair;
  /** The entry of an action menu that is chosen before the press. That menu is not among `fields`. */
  choice?: Pair & { label?: string };
  fields?: SeenField[];
  /** The attributes in which it, or an element around it, may hold a record's id. The nearest of each name counts. */
  attributes?: Record<string, string>;
  /** The text of the row or list item that it stands in. */
  row?: string;
  disabled?: boolean;
}

/** One way in which an operation was met: on this page, for this row. */
export interface Sighting {
  /** An absolute address that opens the page afresh. */
  page: string;
  /** What is pressed, in order. The last is the operation, and with none the page itself is read. */
  steps: SeenControl[];
  /** The request that a script sent on the last press, with the top-level values of its JSON or form body. */
  sent?: { method: string; url: string; values?: Pair[] };
}

/** What becomes one port. */
export interface FoundOperation {
  /** Default: made from the label and the address. */
  id?: string;
  summary?: string;
  kind: Kind;
  basis: Basis;
  /** It needs a browser: a script makes the page or the control, or sends something else than the markup says. */
  script?: boolean;
  /** It ends the session. Default: whether its label or address says so. */
  signsOut?: boolean;
  /** It was found with nobody signed in. */
  guest?: boolean;
  /** The same operation on any number of records. The first is the model for its fields. */
  sightings: Sighting[];
}
