import { distance } from 'fastest-levenshtein';

const LONGEST_TYPO = 64;

/** Words that people bring from JSON Schema, OpenAPI and MCP, and what a panel calls the same thing. */
const SYNONYMS = new Map(
  Object.entries({
    args: 'parameters',
    arguments: 'parameters',
    inputschema: 'parameters',
    params: 'parameters',
    outputschema: 'expects',
    description: 'summary',
    name: 'id',
    type: 'kind',
    path: 'endpoint',
    url: 'endpoint',
    tools: 'ports',
    secret: 'writeOnly',
    delete: 'destructive',
  }),
);

/** The allowed word that `given` was probably meant to be. */
export function suggest(given: string, allowed: readonly string[]): string | undefined {
  const typed = given.slice(0, LONGEST_TYPO).trim().toLowerCase();
  const synonym = SYNONYMS.get(typed);
  if (synonym && allowed.includes(synonym)) return synonym;
  const gap = (word: string): number =>
    typed.length >= 3 && word.toLowerCase().startsWith(typed) ? 1 : distance(typed, word.toLowerCase());
  const near = allowed.filter((word) => gap(word) <= (word.length <= 3 ? 1 : Math.max(2, word.length / 4)));
  return near.sort((a, b) => gap(a) - gap(b))[0];
}
