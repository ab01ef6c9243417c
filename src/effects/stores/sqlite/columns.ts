import type { Value } from '../../records/change.js';

export interface Columns {
  /** In the order in which a record holds them. */
  stored: string[];
  key: string[];
  /** The column that is another name for the rowid. */
  alias?: string;
  /** What a column that was added later holds in the older rows. */
  defaults: Map<string, Value>;
}

const TOKEN = /--.*|\/\*[\s\S]*?\*\/|"(?:[^"]|"")*"|'(?:[^']|'')*'|`(?:[^`]|``)*`|\[[^\]]*\]|[^\s(),"'`[]+|[(),]/g;

function unquoted(token: string = ''): string {
  const [mark = ''] = token;
  if (mark === '[') return token.slice(1, -1);
  return /["'`]/.test(mark) ? token.slice(1, -1).replaceAll(mark + mark, mark) : token;
}

/** The comma-separated parts of the first bracket, and what follows it. */
function bracket(tokens: string[]): { parts: string[][]; rest: string[] } {
  const parts: string[][] = [[]];
  let [at, depth] = [tokens.indexOf('(') + 1, 1];
  for (; at < tokens.length; at++) {
    const token = tokens[at] as string;
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth === 0) break;
    if (token === ',' && depth === 1) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return { parts, rest: tokens.slice(at + 1) };
}

/** A definition's keywords: no quoted text, and nothing that is in brackets. */
function keywords(tokens: string[]): string {
  let depth = 0;
  const outer = tokens.filter((token) => {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    return depth === 0 && /^\w/.test(token);
  });
  return ` ${outer.join(' ').toUpperCase()} `;
}

/** Reads a CREATE TABLE statement. */
export function columnsOf(sql: string): Columns {
  const { parts, rest } = bracket((sql.match(TOKEN) ?? []).filter((token) => !/^(--|\/\*)/.test(token)));
  const columns: Columns = { stored: [], key: [], defaults: new Map() };
  const integers = new Set<string>();
  for (const [first = '', ...tokens] of parts) {
    const [name, words] = [unquoted(first), keywords(tokens)];
    if (/^(CONSTRAINT|PRIMARY|UNIQUE|CHECK|FOREIGN)$/i.test(first)) {
      if (!keywords([first, ...tokens]).includes(' PRIMARY KEY ')) continue;
      const named = bracket(tokens).parts.map(([column]) => unquoted(column).toLowerCase());
      columns.key = named.map((lower) => columns.stored.find((column) => column.toLowerCase() === lower) ?? lower);
      continue;
    }
    if (!words.includes(' AS ') || words.includes(' STORED ')) columns.stored.push(name);
    if (words.includes(' PRIMARY KEY ')) columns.key = [name];
    if (/^integer$/i.test(unquoted(tokens[0])) && !words.includes(' KEY DESC ')) integers.add(name);
    const given = tokens[tokens.findIndex((token) => /^default$/i.test(token)) + 1] ?? '';
    if (words.includes(' DEFAULT ') && /^['\d-]/.test(given))
      columns.defaults.set(name, given[0] === "'" ? unquoted(given) : Number(given));
  }
  const { key, stored } = columns;
  if (keywords(rest).includes(' WITHOUT ROWID ')) columns.stored = [...new Set([...key, ...stored])];
  else if (key.length === 1 && integers.has(key[0] as string)) columns.alias = key[0];
  return columns;
}
