import { redactParams, validateParams } from '../format/params.js';
import { buildTrace, type Outcome, type Trace, traceDigest } from '../format/trace.js';
import type { Json, JsonObject, Panel, Port, Schema } from '../format/types.js';

const BLANKS: Readonly<Record<Schema['type'], Json>> = {
  string: '[invalid]',
  number: 0,
  integer: 0,
  boolean: false,
  array: [],
  object: {},
  null: null,
};

function blankOf({ type, enum: values, properties = {}, required = [] }: Schema): Json {
  if (type === 'object') return Object.fromEntries(required.map((key) => [key, blankOf(properties[key] as Schema)]));
  return values ? (values[0] as Json) : BLANKS[type];
}

/** A call that has begun. Should the process end first, it is traced with the outcome that it has then. */
export interface Entry {
  outcome(): Outcome;
  end(outcome: Outcome): Trace;
}

/** Makes one trace of every call. */
export class Journal {
  readonly #open = new Set<Entry>();
  /** Digesting the panel is most of a trace's cost, so it is done once a port. */
  readonly #models = new Map<Port, Trace>();

  constructor(
    private readonly panel: Panel,
    private readonly write: (trace: Trace) => void,
  ) {}

  /** A trace holds only arguments that fit its port, so a call without such has blanks for the required ones. */
  begin(port: Port, args: JsonObject | undefined, outcome: () => Outcome): Entry {
    const at = new Date().toISOString();
    const entry: Entry = {
      outcome,
      end: (ended) => {
        const blanks = (): JsonObject => validateParams(port, blankOf(port.parameters));
        const model = this.#models.get(port) ?? buildTrace({ panel: this.panel, port, params: blanks() });
        this.#models.set(port, model);
        const covered = {
          ...model,
          at,
          outcome: ended,
          ...(args && { params: redactParams(port.parameters, args) as JsonObject }),
        };
        const trace = { ...covered, digest: traceDigest(covered) };
        if (this.#open.delete(entry)) this.write(trace);
        return trace;
      },
    };
    this.#open.add(entry);
    return entry;
  }

  close(): void {
    for (const entry of this.#open) entry.end(entry.outcome());
  }
}
