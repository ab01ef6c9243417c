import { createHash } from 'node:crypto';
import { readSync } from 'node:fs';

/** A multiple of every SQLite page size. */
export const CHUNK: number = 65_536;

const window = Buffer.allocUnsafeSlow(CHUNK);

/**
 * Content that never changes. Two versions of a file share the chunks that they have in common, so keeping, comparing
 * and restoring a version costs what differs.
 */
export class Bytes {
  readonly chunks: readonly Buffer[];
  readonly size: number;
  #digest: string | undefined;

  private constructor(chunks: readonly Buffer[]) {
    this.chunks = chunks;
    this.size = chunks.reduce((sum, { length }) => sum + length, 0);
  }

  static readonly EMPTY: Bytes = new Bytes([]);

  static of(buffer: Buffer): Bytes {
    const count = Math.ceil(buffer.length / CHUNK);
    return new Bytes(Array.from({ length: count }, (_, index) => buffer.subarray(index * CHUNK, (index + 1) * CHUNK)));
  }

  /** Reads an open file. The result is `earlier` itself if no byte differs. */
  static read(descriptor: number, earlier: Bytes = Bytes.EMPTY): Bytes {
    const chunks: Buffer[] = [];
    for (let length = CHUNK; length === CHUNK; ) {
      length = readSync(descriptor, window, 0, CHUNK, chunks.length * CHUNK);
      const [fresh, known] = [window.subarray(0, length), earlier.chunks[chunks.length]];
      if (length > 0) chunks.push(known?.equals(fresh) ? known : Buffer.from(fresh));
    }
    const same = chunks.length === earlier.chunks.length && chunks.every((chunk, at) => chunk === earlier.chunks[at]);
    return same ? earlier : new Bytes(chunks);
  }

  sameChunk(other: Bytes, index: number): boolean {
    const [mine, theirs] = [this.chunks[index], other.chunks[index]];
    return mine === theirs || (mine !== undefined && theirs !== undefined && mine.equals(theirs));
  }

  equals(other: Bytes): boolean {
    return this === other || (this.size === other.size && this.chunks.every((_, at) => this.sameChunk(other, at)));
  }

  startsWith(other: Bytes): boolean {
    return other.chunks.every(
      (chunk, at) => chunk === this.chunks[at] || this.chunks[at]?.subarray(0, chunk.length).equals(chunk),
    );
  }

  /** Copies only if the range spans chunks. */
  slice(start: number = 0, end: number = this.size): Buffer {
    const first = Math.floor(start / CHUNK);
    const parts = this.chunks.slice(first, Math.ceil(end / CHUNK));
    const joined = parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
    return joined.subarray(start - first * CHUNK, end - first * CHUNK);
  }

  digest(): string {
    this.#digest ??= this.chunks.reduce((hash, chunk) => hash.update(chunk), createHash('sha256')).digest('hex');
    return this.#digest;
  }
}
