import { readFileSync } from 'node:fs';
import { packagePath } from '../../platform/package.js';

export interface Requirement {
  id: string;
  /** Markdown, on one line. */
  text: string;
  /** The page that states it, from the package root. */
  page: string;
  /** Why no case tests it. */
  excluded?: string;
}

const ITEM = /^- \*\*([A-Z]+(?:-[A-Z]+)*-\d+)\*\* (.+(?:\r?\n {2}.+)*)/gm;

/**
 * Finds list items of the form `- **PORT-3** text`, whose further lines are indented.
 * An item that no case can test ends with `_Not tested:_ reason`.
 */
export function parseRequirements(markdown: string, page: string): Requirement[] {
  return Array.from(markdown.matchAll(ITEM), ([, id = '', body = '']) => {
    const [text = '', excluded] = body
      .replace(/\s+/g, ' ')
      .trim()
      .split(/ [_*]Not tested:[_*] /);
    return { id, text, page, ...(excluded && { excluded }) };
  });
}

/** The requirements of pages that ship with the package, such as `suites/hardwire/panel-format.md`. */
export function readRequirements(pages: readonly string[]): Requirement[] {
  return pages.flatMap((page) => parseRequirements(readFileSync(packagePath(page), 'utf8'), page));
}
