import { isUtf8 } from 'node:buffer';
import { Bytes } from '../../files/bytes.js';
import type { Value } from '../../records/change.js';
import type { Pages } from './pages.js';

const [INDEX_INTERIOR, TABLE_INTERIOR, INDEX_LEAF, TABLE_LEAF] = [2, 5, 10, 13];
const INTEGER_BYTES = [0, 1, 2, 3, 4, 6, 8];

interface Cell {
  rowid?: number | bigint;
  /** The length of the whole payload, of which `local` is on this page and the rest in a chain from `overflow`. */
  length: number;
  local: Buffer;
  overflow: number;
}

const narrowed = (value: bigint): number | bigint => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

function varint(data: Buffer, start: number): [value: number | bigint, next: number] {
  let small = 0;
  for (let at = start; at < start + 7; at++) {
    const byte = data.readUInt8(at);
    small = small * 128 + (byte & 0x7f);
    if (byte < 0x80) return [small, at + 1];
  }
  const eighth = data.readUInt8(start + 7);
  const large = (BigInt(small) << 7n) | BigInt(eighth & 0x7f);
  if (eighth < 0x80) return [narrowed(large), start + 8];
  return [narrowed(BigInt.asIntN(64, (large << 8n) | BigInt(data.readUInt8(start + 8)))), start + 9];
}

function open(pages: Pages, number: number): { page: Buffer; type: number; base: number; offsets: number[] } {
  const [page, base] = [pages.get(number), number === 1 ? 100 : 0];
  const type = page.readUInt8(base);
  if (![INDEX_INTERIOR, TABLE_INTERIOR, INDEX_LEAF, TABLE_LEAF].includes(type)) throw new RangeError('not a b-tree');
  const first = base + (type < INDEX_LEAF ? 12 : 8);
  const offsets = Array.from({ length: page.readUInt16BE(base + 3) }, (_, at) => page.readUInt16BE(first + 2 * at));
  return { page, type, base, offsets };
}

/** The pages of a tree that hold records. Leaves are listed by their parents, and not read. */
export function recordPages(pages: Pages, root: number): number[] {
  let [found, level]: [number[], number[]] = [[], [root]];
  for (let depth = 0; open(pages, level[0] as number).type < INDEX_LEAF; depth++) {
    if (depth > 32 || level.length > pages.count) throw new RangeError('a cycle of pages');
    const parents = level.map((number) => open(pages, number));
    if (parents[0]?.type === INDEX_INTERIOR) found = found.concat(level);
    level = parents.flatMap(({ page, base, offsets }) => [...offsets, base + 8].map((at) => page.readUInt32BE(at)));
  }
  return found.concat(level);
}

function cellsOf(pages: Pages, number: number): Cell[] {
  const { page, type, offsets } = open(pages, number);
  const { usable } = pages;
  const most = type === TABLE_LEAF ? usable - 35 : Math.floor(((usable - 12) * 64) / 255) - 23;
  const least = Math.floor(((usable - 12) * 32) / 255) - 23;
  return offsets.map((offset) => {
    const [size, next] = varint(page, offset + (type === INDEX_INTERIOR ? 4 : 0));
    const [rowid, start] = type === TABLE_LEAF ? varint(page, next) : [undefined, next];
    const length = Number(size);
    const filling = least + ((length - least) % (usable - 4));
    const end = start + (length <= most ? length : filling <= most ? filling : least);
    return { rowid, length, local: page.subarray(start, end), overflow: length > most ? page.readUInt32BE(end) : 0 };
  });
}

function chainOf(pages: Pages, first: number): number[] {
  const chain: number[] = [];
  for (let next = first; next !== 0; next = pages.get(next).readUInt32BE(0))
    if (chain.push(next) > pages.count) throw new RangeError('a cycle of pages');
  return chain;
}

const chainStarts = new WeakMap<Buffer, number[]>();

/** The pages that hold the rest of a page's long records. An edit there may leave the page itself as it was. */
export function overflowPages(pages: Pages, number: number): number[] {
  const page = pages.get(number);
  let starts = chainStarts.get(page);
  if (!starts) {
    starts = cellsOf(pages, number).flatMap(({ overflow }) => overflow || []);
    chainStarts.set(page, starts);
  }
  return starts.length === 0 ? starts : starts.flatMap((first) => chainOf(pages, first));
}

function decode(payload: Buffer, encoding: Pages['encoding']): Value[] {
  const values: Value[] = [];
  const [headerEnd, first] = varint(payload, 0);
  for (let [at, start] = [first, Number(headerEnd)]; at < headerEnd; ) {
    const [serial, next] = varint(payload, at);
    const type = Number(serial);
    const length = type >= 12 ? Math.floor((type - 12) / 2) : type === 7 ? 8 : (INTEGER_BYTES[type] ?? 0);
    const data = payload.subarray(start, start + length);
    [at, start] = [next, start + length];
    if (type === 0) values.push(null);
    else if (type < 6) values.push(data.readIntBE(0, length));
    else if (type === 6) values.push(narrowed(data.readBigInt64BE()));
    else if (type === 7) values.push(data.readDoubleBE());
    else if (type < 12) values.push(type - 8);
    else if (type % 2 === 0 || (encoding === 'utf-8' && !isUtf8(data))) values.push(Bytes.of(data));
    else values.push(encoding === 'utf-8' ? data.toString() : new TextDecoder(encoding).decode(data));
  }
  return values;
}

export function recordsOf(pages: Pages, number: number): { rowid?: number | bigint; values: Value[] }[] {
  return cellsOf(pages, number).map(({ rowid, length, local, overflow }) => {
    const rest = chainOf(pages, overflow).map((page) => pages.get(page).subarray(4, pages.usable));
    const payload = overflow ? Buffer.concat([local, ...rest]).subarray(0, length) : local;
    return { rowid, values: decode(payload, pages.encoding) };
  });
}
