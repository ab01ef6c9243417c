import type { Kind, Panel } from '../../../hardwire/format/types.js';
import { writeTextFile } from '../../../platform/files.js';
import { sendsNothing } from '../../observe/result/panel.js';
import type { ObserveCase } from '../../observe/result/report.js';

export const OBSERVED_VERSION = 'portproof.app-observed/1';

/** An operation, by what it sends. See schemas/app-observed.schema.json. */
export interface Label {
  id: string;
  kind: Kind;
  page: string;
  /** The texts of the buttons that do it. */
  buttons: string[];
  method: string;
  url: string;
  submitter?: string;
  selector?: string;
  fields: string[];
}

/** `observed.json`. */
export interface ObservedLabels {
  observed: typeof OBSERVED_VERSION;
  labelled: string;
  operations: Label[];
}

/** The kind is what was observed, but for a payment, which only the panel knows of. */
export function labelOf(one: ObserveCase, kind: Kind): Label {
  const { id, page, label, method = 'GET', endpoint, submitter, selector, fields, evidence } = one;
  return {
    id,
    kind,
    page,
    buttons: [label],
    method,
    url: (evidence?.request?.url ?? endpoint ?? page).replace(
      one.type === 'form' && method === 'GET' ? /\?.*/s : /$/,
      '',
    ),
    submitter: submitter?.name,
    selector: selector && `${selector.name}=${selector.value}`,
    fields,
  };
}

/** The operations that a walk proved, without those that only rearrange their page. */
export function provenLabels(cases: readonly ObserveCase[], panel: Panel | undefined): Label[] {
  const payments = new Set(panel?.ports.filter(({ kind }) => kind === 'payment').map(({ id }) => id));
  return cases.flatMap((one) =>
    one.observed === 'unproven' || sendsNothing(one)
      ? []
      : labelOf(one, payments.has(one.id) ? 'payment' : one.observed),
  );
}

/** One operation to a line, so that a diff shows what changed. */
export function writeLabels(path: string, labelled: string, labels: readonly Label[]): Promise<void> {
  const head = JSON.stringify({ observed: OBSERVED_VERSION, labelled }, null, 2).slice(0, -2);
  const lines = labels.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map((label) => `    ${JSON.stringify(label)}`);
  return writeTextFile(path, `${head},\n  "operations": [\n${lines.join(',\n')}\n  ]\n}\n`);
}
