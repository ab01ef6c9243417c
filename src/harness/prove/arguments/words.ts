// Names only steer the search for arguments. No verdict rests on them.
import { wordsOf } from '../../../effects/index.js';

/** The words of a name, in the singular. */
export function stems(name: string): string[] {
  return wordsOf(name)
    .split(' ')
    .filter(Boolean)
    .map((word) => word.replace(/ies$/, 'y').replace(/(?<=[a-z]{2})(?<!s|u)s$/, ''));
}

const CREATES =
  / (create|add|new|insert|write|save|store|put|append|make|register|start|begin|init|upload|post|remember|record|request|launch|set) /;
const CHANGES =
  / (delete|remove|rm|drop|clear|purge|empty|reset|update|edit|modify|patch|replace|move|rename|mark|approve|archive|trash|restore|toggle|close|complete|cancel|forget|send|execute|exec|run|apply|commit|merge|manage|stop|end|prune|undo|click|tag|assign) /;
const READS = /^ (\w+ )?(get|list|read|search|find|show|describe|view|lookup|count|inspect|status|info) /;

export const soundsCreating = (name: string): boolean => CREATES.test(wordsOf(name));
export const soundsReading = (name: string): boolean =>
  READS.test(wordsOf(name)) &&
  !/^ (\w+) /.exec(wordsOf(name))?.[0].match(new RegExp(`${CREATES.source}|${CHANGES.source}`));
export const soundsChanging = (name: string): boolean =>
  !soundsReading(name) && (soundsCreating(name) || CHANGES.test(wordsOf(name)));
