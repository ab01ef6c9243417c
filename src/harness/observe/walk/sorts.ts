// Rows and records of one sort are one operation. Sorting too finely costs time, and too coarsely loses an operation,
// so a word counts as a record's name only where a list of stored data shows it to be one.
import { relativeTo, splitAddress } from '../../../hardwire/bindings/address.js';
import { groupBy, labelTemplate } from '../../../hardwire/bindings/group.js';
import type { Pair } from '../../../hardwire/bindings/index.js';
import { isReturnAddress, isSelector, isToken, isView, looksLikeId } from '../../../hardwire/bindings/looks.js';
import { decodeQueryText } from '../../../hardwire/bindings/template.js';
import { type Control, ORIGIN, type View } from '../browser/view.js';
import type { Seed } from '../trial/seed.js';
import { MARK } from '../trial/task.js';
import { picksRows } from './fillings.js';

const RECORD = '#';
/** A list's filters, carried along to a record's page for the way back. */
const INNER_QUERY = /^[\w.[\]-]+=[^=&\s]+(&|$)/;
const SORT_NAME = /^(table|type|kind|model|entity|module|class|what)$/i;

export const fold = (text: string): string =>
  text.replace(/[\da-f]{8}-[\da-f-]{27}|\b(?=[a-f]*\d)[\da-f]{7,}\b|\d+/gi, RECORD);
/** A short id such as `oTrW0w` changes between capitals, small letters and digits more often than words do. */
function isCode(value: string): boolean {
  const runs = /^[\w-]{6,16}$/.test(value) && /[A-Z]/.test(value) && value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g);
  return Boolean(runs && runs.length >= 3 && runs.length * 2.4 >= value.length);
}
const lasts = ({ name, value }: Pair): boolean => !isToken(name, value) && !isReturnAddress(value);

/** A path's segments, each named by the one before it, and the query but for tokens and the way back. */
function partsOf(url: string): { path: Pair[]; query: Pair[] } {
  const { segments, query } = splitAddress(
    relativeTo(ORIGIN, url).replace(/#!?\/$|(?<=\/)index\.(php|html?)(?=\?|$)/g, ''),
  );
  return {
    path: segments.map((value, at) => ({ name: fold(segments[at - 1] ?? ''), value: decodeQueryText(value) })),
    query: query
      .map(({ name, value = '' }) => ({ name: decodeQueryText(name), value: decodeQueryText(value) }))
      .filter(lasts),
  };
}

function pairsOf({ url, hidden = [], submitter }: Control): Pair[] {
  const { path = [], query = [] } = url === undefined ? {} : partsOf(url);
  return [
    ...path,
    ...query,
    ...hidden.filter(lasts),
    ...(submitter ? [submitter, { name: '', value: submitter.name }] : []),
  ];
}

/** A link to its own page that a script takes over is a button. */
const isButton = ({ type, plain, method, url = '' }: Control, page: string): boolean =>
  type === 'script' || (type === 'link' && !plain && method === 'GET' && url === page.replace(/#.*/, ''));

/** Which record and which request, exactly. */
export function instanceOf(control: Control, page: string): string {
  const { row, attributes } = control;
  return JSON.stringify(isButton(control, page) ? [partsOf(page), row, attributes?.['data-id']] : pairsOf(control));
}

/** The part of the app that an address is in. Endless pages, such as a wiki's or a file tree's, stay within one. */
export function regionsOf(url: string): [string, ...string[]] {
  const { path, query } = partsOf(url);
  const region = `${path.length > 2 ? fold(path[1]?.value ?? '') : ''} ${Math.min(path.length, 5)}`;
  return [region, ...query.map(({ name }) => `${region} ${fold(name)}`)];
}

export class Sorts {
  readonly #seed: Seed;
  readonly #records = new Set<string>();
  /** The parameters that have been seen to name records. */
  readonly #naming = new Set<string>();
  /** For each form that is sent to its own page, the queries of the pages that it was first met on. */
  readonly #homes = new Map<string, string[][]>();

  constructor(seed: Seed) {
    this.#seed = seed;
  }

  #showsData({ cells }: Control): boolean {
    return cells.some((cell) => /\p{L}/u.test(cell) && this.#seed.holds(cell));
  }

  #blank({ name, value }: Pair): string {
    const coded = name !== '' && isCode(value) && !isSelector(name, value);
    if (coded) this.#naming.add(name);
    const named = coded || looksLikeId(value) || value.includes(MARK) || this.#records.has(`${name}\n${value}`);
    return named || (name !== '' && this.#naming.has(name) && this.#seed.holds(value)) ? RECORD : fold(value);
  }

  #label(control: Control): string {
    const { label, type } = control;
    const titles = type === 'script' || pairsOf(control).some((pair) => this.#blank(pair) === RECORD);
    const isData = this.#seed.holds(label) || (type === 'link' && control.row !== undefined && label.length > 30);
    return titles && isData && type !== 'form' ? RECORD : fold(labelTemplate(control)).replace(/\s*\(#\)/, '');
  }

  #address(url: string): { path: string; query: string[] } {
    const { path, query } = partsOf(url);
    // Text of several words is what somebody typed into a box.
    const isTyped = ({ name, value }: Pair): boolean =>
      /\S\s+\S+\s+\S/.test(value) && !isSelector(name, value) && !this.#records.has(`${name}\n${value}`);
    const pairs = query
      .filter(({ value }) => !INNER_QUERY.test(value))
      .map(
        (pair) =>
          `${fold(pair.name)}=${(isView(pair.name, pair.value) && pair.name !== 'page') || isTyped(pair) ? '' : this.#blank(pair)}`,
      );
    return { path: path.map((pair) => this.#blank(pair)).join('/'), query: [...new Set(pairs)].sort() };
  }

  /** The same for the pages of all records of one sort. */
  page(url: string): string {
    const { path, query } = this.#address(url);
    return query.length > 0 ? `${path}?${query.join('&')}` : path;
  }

  /** Takes a word for a record's name if it alone varies down a list whose rows show stored data. */
  learn({ controls }: View): void {
    const inRows = controls.filter(({ row, type }) => row !== undefined && type !== 'script');
    const columnOf = (control: Control): string =>
      JSON.stringify([
        fold(control.place),
        control.place.split('>').at(-1),
        pairsOf(control).length,
        this.#seed.holds(control.label) || fold(labelTemplate(control)),
      ]);
    for (const column of groupBy(inRows, columnOf)) {
      const rows = column.map(pairsOf);
      if (column.filter((control) => this.#showsData(control)).length < Math.min(2, column.length)) continue;
      // Beside a name that the rows show, a word that they do not show says what sort of record it is.
      const isShown = (at: number): boolean =>
        column.filter(({ cells }, row) => cells.includes(rows[row]?.[at]?.value ?? '')).length > column.length / 2;
      const shown = rows[0]?.findLastIndex((_, at) => isShown(at)) ?? -1;
      for (const [at, first] of (rows[0] ?? []).entries()) {
        if (at < shown && SORT_NAME.test(first.name) && !isShown(at)) continue;
        const pairs = rows.flatMap((row) => (row[at]?.name === first.name && row[at].value ? [row[at]] : []));
        if (
          isSelector(first.name, first.value) ||
          new Set(pairs.map(({ value }) => value)).size <= Math.max(1, rows.length / 2)
        )
          continue;
        this.#naming.add(first.name);
        for (const { name, value } of pairs) this.#records.add(`${name}\n${value}`);
      }
    }
  }

  #script(control: Control, page: string): unknown[] {
    const { place, row, region, attributes = {}, classes } = control;
    const ofRecord = row !== undefined && this.#showsData(control);
    const steps = place.split(' > ');
    const own = Object.entries(attributes).filter(([name]) =>
      /^(onclick|href|(data-)?hx-(get|post|put|patch|delete)|data-(url|href|action|method|modal|target|bs-target))$/.test(
        name,
      ),
    );
    const marks = own.map(([name, value]) =>
      /^\//.test(value) ? this.page(value) : ofRecord && name === 'onclick' ? value.split('(')[0] : fold(value),
    );
    const addressed = own.some(([, value]) => /^\//.test(value));
    const where =
      addressed || region === 'frame' || (control.type === 'link' && !control.visible) ? '' : this.#address(page).path;
    const around = row === undefined || ofRecord || region === 'frame' ? '' : fold(row).slice(0, 40);
    return [
      where,
      marks,
      around,
      addressed ? '' : [fold(steps.slice(-4).join()), control.label ? '' : [steps.at(-1), classes]],
    ];
  }

  #form(control: Control, page: string): unknown[] {
    const { url = '', fields, hidden = [], submitter, choice, region, label } = control;
    // A box to tick by way of confirmation may stand in a table too.
    const own = fields.filter((one) => !one.unnamed && (!one.rows || (one.type === 'checkbox' && !picksRows(one))));
    const names = [...new Set(own.map(({ name }) => fold(name)))].sort();
    const telling = hidden.filter(
      (pair) =>
        lasts(pair) &&
        (isSelector(pair.name, pair.value) ||
          (fields.length === 0 && !this.#seed.holds(pair.value) && this.#blank(pair) !== RECORD)),
    );
    const button = submitter && [
      this.#blank({ name: '', value: submitter.name }),
      submitter.value === label ? '' : this.#blank(submitter),
    ];
    const outline = [
      names,
      [...new Set(telling.map((pair) => `${fold(pair.name)}=${this.#blank(pair)}`))],
      button,
      choice?.value,
    ];
    const { path, query } = this.#address(url);
    const toItself = this.page(url) === this.page(control.method === 'GET' ? (page.split('?')[0] ?? '') : page);
    if (!toItself || (fields.length === 0 && !submitter && control.tag !== 'form')) return [outline, path, query];
    if (region === 'frame') return [outline];
    // A list that is sorted or filtered still has the same form, though that now goes to another address.
    const family = JSON.stringify([outline, label, path]);
    const homes = this.#homes.get(family) ?? [];
    const home = homes.find((pairs) => pairs.every((pair) => query.includes(pair)));
    if (!home) this.#homes.set(family, [...homes, query]);
    return [outline, path, home ?? query];
  }

  /** Equal for one operation on any record. */
  key(control: Control, page: string): string {
    const { type, method, url = '' } = control;
    const own = isButton(control, page)
      ? this.#script(control, page)
      : type === 'form'
        ? this.#form(control, page)
        : this.page(url);
    return JSON.stringify([type, method, this.#label(control), own]);
  }

  /** The keys of a page's controls. Those that look alike in one row, yet send different things, are told apart. */
  keys(controls: Control[], page: string): string[] {
    const twins = new Map<string, string[]>();
    return controls.map((control) => {
      const key = this.key(control, page);
      if (control.type === 'link' && (!/\p{L}/u.test(control.label) || this.#label(control) === RECORD)) return key;
      const ids = pairsOf(control).filter(({ name }) => /id\]?$/i.test(name));
      // Outside a list, "Step 1" and "Step 2" are no records.
      const numbered = control.row === undefined && control.type !== 'link' && /\p{L}/u.test(control.label);
      const group = JSON.stringify([key, numbered || control.label, control.row, ids]);
      const sent = isButton(control, page)
        ? JSON.stringify([control.classes, control.row === undefined && control.place])
        : instanceOf({ ...control, submitter: undefined, choice: undefined } as Control, page);
      const seen = twins.get(group) ?? [];
      if (!seen.includes(sent)) twins.set(group, [...seen, sent]);
      const rank = twins.get(group)?.indexOf(sent) ?? 0;
      return rank > 0 && rank < 6 ? `${key}${rank}` : key;
    });
  }
}
