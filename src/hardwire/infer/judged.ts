import { once } from '../../platform/once.js';
import type { Candidate } from '../bindings/candidate.js';
import { CANONICAL_LIMITS } from '../format/canonical.js';
import type { Evidence } from './effect/evidence.js';
import { type FactWeights, judge, type Verdict } from './effect/judge.js';
import { type Arguments, toArguments } from './fields/arguments.js';
import { namingOf } from './naming.js';
import type { Details, Operation, Unsent } from './operation.js';
import type { Form } from './operations/form.js';
import { endpointOf, type PageAddress } from './page/address.js';
import { charsetOf } from './page/charset.js';
import { attribute } from './page/element.js';
import { type PageText, tidy } from './page/text.js';
import type { PressGroup } from './presses.js';
import { purposeOf } from './purpose/purpose.js';
import { requestOf } from './request.js';
import { shownText } from './words/phrase.js';

const MAX_REMARKS = 8;
/** A form has a candidate for each row's button only while that repeats no more controls than this. */
const MAX_REPEATED_CONTROLS = 100;
const MIN_ROWS = 5;
/** A panel may hold 16 bytes for each of its values, so a value counts as that much however short it is. */
const BYTES_PER_VALUE = CANONICAL_LIMITS.maxBytes / CANONICAL_LIMITS.maxValues;

interface Judged {
  press: Evidence;
  verdict: Verdict;
  /** The same press on the form's other rows. */
  rows: Evidence[];
}

function sizeOf(parameters: Candidate['parameters'], controls: number): number {
  const values = Object.values(parameters.properties).reduce(
    (sum, schema) => sum + 8 + ((schema.items ?? schema).enum?.length ?? 0),
    controls,
  );
  return Math.max(Buffer.byteLength(JSON.stringify(parameters)), BYTES_PER_VALUE * values);
}

function remarksOn({ press: { via, method, override, form, button }, rows }: Judged): string[] {
  const sort = { form: `a ${method} form`, link: 'a link', script: `a control that a framework sends by ${method}` }[
    via
  ];
  const remarks = [override && override !== method ? `${sort} that acts as ${override}` : sort];
  for (const [{ name }, reason] of form.withheld) {
    if (remarks.push(`${tidy(name, 80)} is ${reason}, so it is no argument`) > MAX_REMARKS) break;
  }
  if (form.unnamed.length > 0)
    remarks.push(`${form.unnamed.length} of its controls have no name, so only a script can send them`);
  if (!button) remarks.push('it has no submit button that can be pressed');
  if (rows.length > 0) remarks.push(`${rows.length} more rows have the same button, and are in request.rows`);
  return remarks;
}

function detailsOf(judged: Judged, args: Arguments, address: PageAddress): Details {
  const { form, target, via } = judged.press;
  const unsupported = [...new Set([...form.files.map(({ name }) => name), ...args.overflow])];
  return {
    evidence: remarksOn(judged),
    ...(unsupported.length > 0 && { unsupported }),
    parameters: args.parameters,
    endpoint: endpointOf(target.href, address),
    request: requestOf(
      judged.press,
      args,
      via === 'form' ? charsetOf(form.element, address.charset) : 'UTF-8',
      judged.rows,
    ),
  };
}

/** Gives equal texts equal numbers, so that a long text is compared once, not once a button. */
function numbering(): (text: string) => number {
  const numbers = new Map<string, number>();
  return (text) => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
}

/** What a form asks for. Rows that ask the same and differ only in a hidden value are one operation. */
function signatureOf({ controls, selections, fields, hidden, buttons }: Form): string {
  const names = controls.map(({ name, type }) => (type === 'submit' || type === 'image' ? '' : `${type} ${name}\n`));
  const choices = fields.map(({ control, options }) =>
    control.type === 'radio' ? attribute(control.element, 'value') : options.map(({ value }) => value),
  );
  // Hidden values can make one request "Publish" in this form and "Archive" in the next. Only the labels show it.
  const labels = hidden.length > 0 ? buttons.map(({ label }) => label.words.split(' ')[0]) : [];
  return `${names.join('')}${selections.map(({ value }) => value)}\n${choices}\n${labels}`;
}

const sortOf = ({ press: { verb, label }, verdict }: Judged): string =>
  `${verdict.kind} ${verb ? `${verb} ${label.words.split(' ')[0]}` : label.words}`;

/** Every candidate lists all of its form's controls, so a long form's rows share one, or the report would grow as their square. */
function withRowsFolded(form: Form, all: Judged[]): Judged[] {
  if (all.length < MIN_ROWS) return all;
  const sorts = new Map<unknown, [Judged, ...Judged[]]>();
  for (const judged of all) {
    const { button, choice, verb } = judged.press;
    const stem = button?.control.name.replace(/\d+|\[.*|[-_.:][^-_.:]*$/g, '');
    const key = button && !choice ? `${stem} ${verb ? sortOf(judged) : judged.verdict.kind}` : judged;
    if (!sorts.get(key)?.push(judged)) sorts.set(key, [judged]);
  }
  const controls = form.controls.length - form.buttons.length;
  const folded = new Set<Judged>();
  for (const [first, ...rest] of sorts.values()) {
    if (rest.length + 1 < MIN_ROWS || rest.length * controls <= MAX_REPEATED_CONTROLS) continue;
    first.rows = rest.map(({ press }) => press);
    for (const row of rest) folded.add(row);
  }
  return all.filter((judged) => !folded.has(judged));
}

/** Judges each press. It becomes an operation if the markup says how to send it, and is uncovered if not. */
export function judgePresses(
  groups: PressGroup[],
  weights: FactWeights,
  text: PageText,
  address: PageAddress,
): { operations: Operation[]; unsent: Unsent[] } {
  const numberOf = numbering();
  const unsent: Unsent[] = [];
  const operations = groups.flatMap(({ form, odds, presses }) => {
    const signature = signatureOf(form);
    const [exact, folded] = [numberOf(signature), numberOf(signature.replace(/\d+/g, ''))];
    const args = once(() => toArguments(form.fields, text, `${form.heading.text} ${form.prose}`));
    const size = once(() => sizeOf(args().parameters, form.controls.length));
    const all = presses.map((press): Judged => ({ press, verdict: judge(press, weights), rows: [] }));
    for (const { press, verdict } of all.filter(({ press }) => press.unstated)) {
      const label =
        press.label.text || `(no label) ${shownText(press.pressed.text ? press.pressed : press.look)}`.trim();
      unsent.push({
        label,
        press,
        reason: `it may be a ${verdict.kind.replace('destructive', 'deletion')}: ${press.unstated}`,
      });
    }

    return withRowsFolded(
      form,
      all.filter(({ press }) => !press.unstated),
    ).map((judged): Operation => {
      const { press, verdict } = judged;
      const { button, choice, method, target, encoding, extras } = press;
      const purpose = purposeOf(press, odds, verdict.kind);
      // Long forms repeat their buttons, as save_top and save_bottom, or apply and apply2.
      const name = button?.control.name.replace(form.menus.length > 1 ? /2$/ : /[-_]?(top|bottom)$/i, '');
      const pressed = name ? `${name}=${button?.value}` : '';
      const sort = `${folded} ${sortOf(judged)}`;
      return {
        label: press.label.text,
        press,
        verdict,
        purpose,
        identity: `${exact} ${method} ${numberOf(target.href)} ${encoding} ${choice?.value} ${extras ?? ''}\n${pressed}`,
        sort,
        shape: `${sort} ${target.whole.words}`,
        naming: () => namingOf(press, purpose, verdict.kind),
        size,
        details: () => detailsOf(judged, args(), address),
      };
    });
  });
  return { operations, unsent };
}
