import { isPortId } from '../format/port.js';
import { withoutAccents } from './accents.js';
import type { FoundOperation } from './seen.js';
import { decodeSegment } from './template.js';
import type { Binding } from './types.js';

const MAX_STEM = 56;

const wordsOf = (text: string): string[] =>
  withoutAccents(decodeSegment(text).replace(/\{(\w+|\*)\}|\.(php|html?|aspx?|cgi|jsp)\b|[?&][^=]*=/g, ' '))
    .toLowerCase()
    .match(/[a-z][a-z\d]*/g) ?? [];

/** What the last press is called: its menu choice, or its label. */
function saidOf({ sightings }: FoundOperation, { steps }: Binding): string {
  const choice = sightings[0]?.steps.findLast((step) => step.choice)?.choice;
  return choice?.label || choice?.value || (steps.at(-1)?.label ?? '').replace(/\s*\{\*\}/g, '');
}

export function summaryOf(operation: FoundOperation, binding: Binding): string {
  const said = saidOf(operation, binding);
  return binding.steps.length === 0
    ? `Read the page ${binding.page}.`
    : `${said ? `"${said}"` : 'Use the control'} on the page ${binding.page}.`;
}

interface Named {
  operation: FoundOperation;
  binding: Binding;
  endpoint: string | undefined;
}

function stemOf({ operation, binding, endpoint }: Named): string {
  if (isPortId(operation.id)) return operation.id;
  const { page, steps } = binding;
  const said = steps.length === 0 ? ['view'] : wordsOf(saidOf(operation, binding)).slice(0, 4);
  // A word before an id is about one record: /notes/{id} shows a note.
  const route = wordsOf((steps.length === 0 ? page : (endpoint ?? page)).replace(/(?<!s)s(?=\/\{)/g, ''));
  const isNew = (word: string): boolean =>
    word.length > 1 && !said.some((other) => other.replace(/s$/, '') === word.replace(/s$/, ''));
  const words = [...said, ...[...new Set(route)].filter(isNew).slice(-3)];
  const stem = words.join('-').slice(0, MAX_STEM).replace(/-$/, '');
  return stem === 'view' && steps.length === 0 ? 'view-home' : stem || operation.kind;
}

/** Numbers the ids that come again. */
export function distinctIds(stems: string[]): string[] {
  const taken = new Set<string>();
  return stems.map((stem) => {
    let id = stem;
    for (let count = 2; taken.has(id); count++) id = `${stem.slice(0, MAX_STEM).replace(/-$/, '')}-${count}`;
    taken.add(id);
    return id;
  });
}

export const portIds = (ports: Named[]): string[] => distinctIds(ports.map(stemOf));
