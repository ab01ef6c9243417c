const NEWLINE = 0x0a;

/** Text and a line feed, in UTF-8. Given the string, a stream would copy it twice and reserve three bytes a unit. */
export function lineOf(text: string): Buffer {
  const line = Buffer.allocUnsafe(Buffer.byteLength(text) + 1);
  line[line.write(text)] = NEWLINE;
  return line;
}

/**
 * Splits a stream at line feeds, reading no further ahead than one chunk, which `readline` does not promise.
 * A line of more than `maxBytes` is not kept, and comes as `undefined`.
 */
export async function* linesOf(stream: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  const keep = (part: Buffer): void => {
    size += part.length;
    if (size <= maxBytes) parts.push(part);
  };
  const take = (): Buffer | undefined => {
    const line = size <= maxBytes ? Buffer.concat(parts) : undefined;
    [parts, size] = [[], 0];
    return line;
  };
  for await (const chunk of stream) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      keep(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    keep(chunk.subarray(start));
  }
  if (size > 0) yield take();
}
