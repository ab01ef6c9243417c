/** What one kind of JSON document can validly hold. A parsed value costs up to 30 times its text, so both count. */
export interface JsonLimits {
  maxBytes: number;
  /** Containers count as values; keys do not. */
  maxValues: number;
  /** The members of any one array or object. Default: `maxValues`. */
  maxMembers?: number;
  /** Containers inside one another. Default: `maxValues`. */
  maxDepth?: number;
  /** Whether only an object will do. */
  objectOnly?: boolean;
}

export interface Scan {
  /** The limit that the text passes. Scanning stopped there. */
  excess?: string;
  /** The first key that an object has twice, as a JSON string, and the offset of its second use. */
  repeated?: { key: string; offset: number };
}

interface Container {
  members: number;
  isObject: boolean;
  keys?: Set<string>;
}

/** The offset of the quote that closes the string opened at `start`, or the text's length. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text[before] === '\\') before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

/** One spelling for each key, since `"k\u0069nd"` is `"kind"`. */
function respell(literal: string): string {
  try {
    return literal.includes('\\') ? JSON.stringify(JSON.parse(literal)) : literal;
  } catch {
    return literal;
  }
}

/**
 * Finds what `JSON.parse` does not tell, without building any value. It checks no syntax, and `repeated` means
 * something only in valid JSON. jsonc-parser's visitor could do this, but it recurses and is ten times slower.
 */
export function scanJson(text: string, limits: JsonLimits): Scan {
  const { maxValues, maxMembers = maxValues, maxDepth = maxValues } = limits;
  const outer: Container[] = [];
  let current: Container = { members: 0, isObject: false };
  let repeated: Scan['repeated'];
  let values = 0;
  let startsMember = true;

  for (let offset = 0; offset < text.length; offset++) {
    const mark = text[offset] as string;
    if (mark <= ' ') continue;
    if (mark === ']' || mark === '}') {
      current = outer.pop() ?? current;
      startsMember = false;
      continue;
    }
    if (startsMember && ++values > maxValues) return { excess: `holds more than ${maxValues} values` };
    if (startsMember && ++current.members > maxMembers) return { excess: `lists more than ${maxMembers} members` };

    if (mark === '"') {
      const end = endOfString(text, offset);
      if (startsMember && current.isObject) {
        const key = respell(text.slice(offset, end + 1));
        current.keys ??= new Set();
        if (current.keys.has(key)) repeated ??= { key, offset };
        current.keys.add(key);
      }
      offset = end;
    } else if (mark === '[' || mark === '{') {
      if (outer.push(current) > maxDepth) return { excess: `is nested deeper than ${maxDepth}` };
      current = { members: 0, isObject: mark === '{' };
    }
    startsMember = mark === ',' || mark === '[' || mark === '{';
  }
  return { repeated };
}
