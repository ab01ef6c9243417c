// The file format is that of https://www.sqlite.org/fileformat2.html. Reading it directly takes no lock, needs no
// native module, and shows which pages changed.
import { type Bytes, CHUNK } from '../../files/bytes.js';

const MAGIC = Buffer.from('SQLite format 3\0');
const [WAL_HEADER, FRAME_HEADER] = [32, 24];

export const isSqlite = (bytes: Bytes): boolean => bytes.size >= 512 && bytes.slice(0, 16).equals(MAGIC);

const logs = new WeakMap<Bytes, Map<number, Buffer>>();

/** The pages of a write-ahead log that a reader would see: those of its valid frames, up to the last commit. */
function committedPages(wal: Bytes): Map<number, Buffer> {
  const pages = new Map<number, Buffer>();
  if (wal.size < WAL_HEADER) return pages;
  const header = wal.slice(0, WAL_HEADER);
  const [littleEndian, pageSize] = [header.readUInt32BE(0) === 0x377f0682, header.readUInt32BE(8)];
  let [a, b] = [0, 0];
  const sum = (data: Buffer): void => {
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    for (let at = 0; at + 8 <= data.length; at += 8) {
      a = (a + view.getUint32(at, littleEndian) + b) >>> 0;
      b = (b + view.getUint32(at + 4, littleEndian) + a) >>> 0;
    }
  };
  sum(header.subarray(0, 24));
  const uncommitted = new Map<number, Buffer>();
  for (let at = WAL_HEADER; at + FRAME_HEADER + pageSize <= wal.size; at += FRAME_HEADER + pageSize) {
    const frame = wal.slice(at, at + FRAME_HEADER + pageSize);
    if (!frame.subarray(8, 16).equals(header.subarray(16, 24))) break;
    sum(frame.subarray(0, 8));
    sum(frame.subarray(FRAME_HEADER));
    if (a !== frame.readUInt32BE(16) || b !== frame.readUInt32BE(20)) break;
    uncommitted.set(frame.readUInt32BE(0), frame.subarray(FRAME_HEADER));
    if (frame.readUInt32BE(4) === 0) continue;
    for (const [number, page] of uncommitted) pages.set(number, page);
    uncommitted.clear();
  }
  return pages;
}

const views = new WeakMap<Buffer, Buffer[]>();

/** A database as its pages, numbered from 1. */
export class Pages {
  readonly size: number;
  /** The bytes of a page that hold data. */
  readonly usable: number;
  readonly encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
  readonly count: number;
  readonly #file: Bytes;
  readonly #logged: Map<number, Buffer>;

  constructor(file: Bytes, wal?: Bytes) {
    this.#file = file;
    this.#logged = wal ? (logs.get(wal) ?? committedPages(wal)) : new Map();
    if (wal) logs.set(wal, this.#logged);
    const header = this.#logged.get(1) ?? file.slice(0, 100);
    this.size = header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16);
    if (this.size < 512 || CHUNK % this.size !== 0) throw new RangeError('not a page size');
    this.usable = this.size - header.readUInt8(20);
    this.encoding = (['utf-8', 'utf-8', 'utf-16le', 'utf-16be'] as const)[header.readUInt32BE(56)] ?? 'utf-8';
    this.count = [...this.#logged.keys()].reduce((a, b) => Math.max(a, b), Math.floor(file.size / this.size));
  }

  /** The same object for as long as its chunk is unchanged, so that what is learnt of a page can be kept. */
  find(number: number): Buffer | undefined {
    const logged = this.#logged.get(number);
    const offset = (number - 1) * this.size;
    const chunk = this.#file.chunks[Math.floor(offset / CHUNK)];
    if (logged || !chunk) return logged;
    let pages = views.get(chunk);
    if (pages?.[0]?.length !== this.size) {
      const length = Math.floor(chunk.length / this.size);
      pages = Array.from({ length }, (_, index) => chunk.subarray(index * this.size, (index + 1) * this.size));
      views.set(chunk, pages);
    }
    return pages[(offset % CHUNK) / this.size];
  }

  get(number: number): Buffer {
    const page = this.find(number);
    if (!page) throw new RangeError(`no page ${number}`);
    return page;
  }

  /** The numbers of the pages that differ. */
  changedIn(other: Pages): Set<number> {
    const suspects = new Set([...this.#logged.keys(), ...other.#logged.keys()]);
    const perChunk = CHUNK / Math.min(this.size, other.size);
    for (let index = 0; index < Math.max(this.#file.chunks.length, other.#file.chunks.length); index++)
      if (this.size !== other.size || !this.#file.sameChunk(other.#file, index))
        for (let page = 1; page <= perChunk; page++) suspects.add(index * perChunk + page);
    const none = Buffer.alloc(0);
    return new Set([...suspects].filter((page) => !(this.find(page) ?? none).equals(other.find(page) ?? none)));
  }
}
