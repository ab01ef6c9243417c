// Whether the data of a removed record is still in a store, as it is after a move to a trash.
import { gunzipSync } from 'node:zlib';
import { Bytes } from '../files/bytes.js';
import type { Files } from '../files/entry.js';
import { type Change, type Fields, identityOf, type Value } from '../records/change.js';
import { flatten, parseDocument } from '../records/json.js';
import { LINES } from '../records/lines.js';
import { isIdName, isTime, wordsOf } from '../records/words.js';
import { STATE, storeOf, textOf } from '../stores/file-stores.js';

const MAX_OPENED = 32 * 1024 ** 2;
const JOURNAL = / (logs?|logentry|audits?|history|activity|activities|events?|journal|changelog|notifications?) /;

function unpacked(bytes: Bytes): Bytes {
  try {
    const packed = bytes.size > 18 && bytes.slice(0, 2).readUInt16BE() === 0x1f8b;
    return packed ? Bytes.of(gunzipSync(bytes.slice(), { maxOutputLength: MAX_OPENED })) : bytes;
  } catch {
    return bytes;
  }
}

/** A value is the same whether it is kept as a number, a text or a file's bytes. */
function spelling(value: Value): string {
  const text = value instanceof Bytes ? (value.size < 65_536 ? textOf(value) : undefined) : String(value);
  if (text === undefined) return identityOf(value);
  return Buffer.byteLength(text) < 65_536 ? text.trim() : identityOf(Bytes.of(Buffer.from(text)));
}

/** The values that a field holds, also packed, or as members of JSON or of PHP's serialization. */
function heldIn(value: Value, depth: number = 0): string[] {
  const plain = value instanceof Bytes ? unpacked(value) : value;
  const text = plain instanceof Bytes ? (plain.size < MAX_OPENED ? textOf(plain) : undefined) : plain;
  const own = [spelling(value), spelling(plain)];
  if (typeof text !== 'string' || depth > 2) return own;
  const members = Object.values(flatten(parseDocument(text) ?? []));
  const serialized = [...text.matchAll(/[{;](?:s:\d+:"(.{0,65535}?)"|[id]:([\d.-]+))(?=;)/gs)].map(
    ([, a, b]) => a ?? b ?? '',
  );
  return [...own, ...members.flatMap((member) => heldIn(member, depth + 1)), ...serialized];
}

/** What a user would miss: not ids, times or flags. A record that has only those, such as a link, needs them all. */
function dataOf(fields: Fields): string[] {
  if ('mode' in fields && fields.content instanceof Bytes) return [spelling(fields.content)];
  const filled = Object.entries(fields).filter(
    ([name, value]) => value !== null && value !== '' && !isTime(name, value),
  );
  const data = filled.filter(([name, value]) => !isIdName(name) && !/^(0|1|true|false)$/.test(String(value)));
  return data.map(([, value]) => spelling(value));
}

/** A journal that says "Editors was deleted" is no trash, though the record had nothing but that name. */
function onlyNames({ store, table }: Change, removed: Change, data: readonly string[]): boolean {
  const name = table && table !== LINES ? table : store;
  return new Set(data).size < 3 && !('mode' in removed.before) && JOURNAL.test(wordsOf(name));
}

/** A definition may name itself again, as a table does in a foreign key, or have a column of the same name. */
function isRenamed(removed: Change, added: Change): boolean {
  const words = (sql: Value | undefined): string[] => String(sql).match(/'[^']*'|[\p{L}\d_]+|[^\s"`;]/gu) ?? [];
  const [old, now] = [words(removed.before.sql).join(' '), words(added.after.sql).join(' ')];
  const [from, to] = [removed.key, added.key].map((name) => ` ${words(name).join(' ')} `) as [string, string];
  return added.table === 'schema' && (old.replace(from, to) === now || old.replaceAll(from, to) === now);
}

/** Says where the data of each removed record is now. One whose data is nowhere is not in the result. */
export function survivors(changes: readonly Change[], files: Files): Map<Change, string> {
  const found = new Map<Change, string>();
  const removed = changes.filter(({ type }) => type === 'removed');
  if (removed.length === 0) return found;
  const arrivals = changes.filter(({ type }) => type !== 'removed');
  const holders = new Map<string, Set<Change>>();
  for (const change of arrivals)
    for (const field of change.fields)
      for (const held of heldIn(change.after[field] ?? null))
        holders.set(held, (holders.get(held) ?? new Set()).add(change));
  const where = (change?: Change): string | undefined =>
    change && [change.store, change.table].filter(Boolean).join(':');
  const linkOf = (fields: Fields): string =>
    JSON.stringify(
      Object.entries(fields).flatMap(([name, value]) =>
        name === 'id' || isTime(name, value) ? [] : [name, spelling(value)],
      ),
    );
  const links = new Map(
    arrivals.filter(({ after }) => dataOf(after).length === 0).map((one) => [linkOf(one.after), one]),
  );
  const folders = new Set(removed.map(({ store }) => store.slice(0, Math.max(0, store.lastIndexOf('/')))));
  const newFolder = arrivals.find(({ type, after }) => type === 'added' && after.folder === true);

  for (const change of removed) {
    const { store, before } = change;
    const data = dataOf(before);
    let home: string | undefined;
    // A folder that held something is judged by what it held.
    if (before.folder === true && 'mode' in before) home = folders.has(store) ? store : where(newFolder);
    else if (data.length === 0) home = linkOf(before) === '[]' ? undefined : where(links.get(linkOf(before)));
    else if (change.table === 'schema') home = where(arrivals.find((other) => isRenamed(change, other)));
    else if (data.every((value) => holders.has(value)))
      home = where([...(holders.get(data[0] as string) ?? [])].find((holder) => !onlyNames(holder, change, data)));
    else if (before.content instanceof Bytes && removed.length < 100) home = revisionOf(store, before.content, files);
    if (home) found.set(change, home);
  }
  return found;
}

/** An earlier copy of a file under a name of its own, such as `attic/start.1700000000.txt.gz` for `start.txt`. */
function revisionOf(store: string, content: Bytes, files: Files): string | undefined {
  const name = store.slice(store.lastIndexOf('/') + 1);
  const stem = `/${name.replace(/\.[^.]*$/, '')}.`;
  for (const [path, { bytes }] of content.size > 0 ? files : []) {
    const related = path.startsWith(`${STATE}/`) && path.startsWith(stem, path.lastIndexOf('/'));
    if (
      related &&
      /\d{6}|\.(gz|bak)$/.test(path.slice(path.lastIndexOf('/') + stem.length)) &&
      unpacked(bytes).equals(content)
    )
      return storeOf(path);
  }
  return undefined;
}
