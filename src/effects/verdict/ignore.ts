import picomatch from 'picomatch';
import { PortproofError } from '../../platform/error.js';
import type { Change } from '../records/change.js';

/** Hides a change, or one field of an edit. */
export interface Mask {
  /** How the report lists it. */
  text: string;
  covers(change: Change, field?: string): boolean;
}

/** A test for a text in which `*` stands for anything. */
export function wildcard(pattern: string): (text: string) => boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  return (text) => {
    if (last === undefined || !text.startsWith(first)) return text === pattern;
    let at = first.length;
    for (const part of rest) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}

/** Reads `PATH`, `PATH:TABLE`, `PATH:TABLE.COLUMN` or `PATH:TABLE[COLUMN=VALUE]`. */
export function parseIgnore(pattern: string): Mask {
  const [, path, name, column, value = ''] = /^([^:]+)(?::([^[]+)(?:\[([^=\]]+)=(.*)\])?)?$/s.exec(pattern) ?? [];
  if (!path)
    throw new PortproofError('portproof_usage', `--ignore ${pattern} is not a pattern`, {
      hint: 'Give PATH, PATH:TABLE, PATH:TABLE.COLUMN or PATH:TABLE[COLUMN=VALUE].',
    });
  // As in .gitignore, a folder covers what is in it, and a name without a slash is found at any depth.
  const glob = path.replace(/^(\$STATE|\.)?\/|\/$/g, '');
  const anywhere = /\/./.test(path) ? glob : `**/${glob}`;
  const inStore = picomatch([anywhere, `${anywhere}/**`], { dot: true });
  const [named, holds] = [wildcard(name ?? '*'), wildcard(value)];
  return {
    text: `${pattern} (--ignore)`,
    covers({ store, table, key, before, after }, field) {
      if (!inStore(store)) return false;
      const row = { key, ...before, ...after } as Record<string, unknown>;
      if (column && !(column in row && holds(String(row[column])))) return false;
      const names = [[table], [table, key], [table, field]].map((parts) => parts.filter(Boolean).join('.'));
      return names.some(named) || (name !== undefined && table?.startsWith(`${name}.`) === true);
    },
  };
}
