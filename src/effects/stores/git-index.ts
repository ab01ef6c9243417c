import type { Row } from '../records/pairing.js';

/** The entries of git's index, without the file times that `git status` refreshes. Throws if it is malformed. */
export function gitIndexRows(index: Buffer): Row[] {
  const [version, rows]: [number, Row[]] = [index.readUInt32BE(4), []];
  let [at, name] = [12, ''];
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    const flags = index.readUInt16BE(at + 60);
    const extended = flags & 0x4000 ? index.readUInt16BE(at + 62) : undefined;
    let [start, prefix] = [at + (extended === undefined ? 62 : 64), ''];
    if (version === 4) {
      // Each name says how much of the one before it to drop.
      let drop = -1;
      for (let byte = 0x80; byte & 0x80; drop = (drop + 1) * 128 + (byte & 0x7f)) byte = index.readUInt8(start++);
      prefix = name.slice(0, name.length - drop);
    }
    const end = index.indexOf(0, start);
    name = prefix + index.toString('latin1', start, end);
    if (end < 0 || Math.min(name.length, 0xfff) !== (flags & 0xfff)) throw new RangeError('not an index entry');
    const [mode, object] = [index.readUInt32BE(at + 24).toString(8), index.toString('hex', at + 40, at + 60)];
    const key = Buffer.from(name, 'latin1').toString() + (flags & 0x3000 ? ` (stage ${(flags >> 12) & 3})` : '');
    rows.push({ key, fields: { mode, object, flags: (flags & 0x8000) | (extended ?? 0) } });
    at = version === 4 ? end + 1 : at + ((end - at + 8) & ~7);
  }
  return rows;
}
