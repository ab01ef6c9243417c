import type { Effects, Evidence } from '../../../effects/index.js';

/** Ids, hashes and times differ from one run to the next. */
const general = (text: string): string => text.replace(/[\w-]*\d[\w-]*|(?<=objects\/)[a-f]{2}\b/g, '*');

/** A record of the seed keeps its number, so a call that hits another one shows. */
const record = (text: string): string => text.replace(/[\da-f-]{8,}/g, '*');

function marksOf({ type, store, table, key, after = {} }: Evidence, typed: readonly string[]): string[] {
  const place = general(table ? `${store}:${table}` : store);
  const holding = Object.keys(after).filter((field) => typed.some((text) => String(after[field]).includes(text)));
  const which = type === 'added' ? place : record([store, table, key].filter(Boolean).join(':'));
  return [`${type} ${which}`, ...holding.map((field) => `input in ${place}.${general(field)}`)];
}

/** What two runs of one operation must share: what happened to which tables, files and records, and where the input went. */
export function footprint(
  { changes, sent }: Pick<Effects, 'changes' | 'sent'>,
  input: Record<string, string | string[]>,
): string[] {
  // A shorter text turns up in ids and times by chance.
  const typed = Object.values(input)
    .flat()
    .filter((text) => text.length > 5 && !text.startsWith('['));
  const marks = changes.filter(({ weight }) => weight !== 'upkeep').flatMap((change) => marksOf(change, typed));
  return [...new Set([...marks, ...sent.map(({ type }) => `sent ${type}`)])].sort();
}

/** How a call's footprint differs from the observed one, if it does. */
export function difference(observed: readonly string[], called: readonly string[]): string | undefined {
  const only = (title: string, these: readonly string[], others: readonly string[]): string[] => {
    const marks = these.filter((mark) => !others.includes(mark));
    return marks.length > 0 ? [`${title}: ${marks.join(', ')}`] : [];
  };
  return (
    [...only('only observed', observed, called), ...only('only when called', called, observed)].join('; ') || undefined
  );
}
