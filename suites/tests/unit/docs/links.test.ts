import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OTHER_PAGES, PAGES } from '../../support/documented-commands.js';

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
const read = (page) => readFileSync(page, 'utf8');
const anchors = (page) =>
  Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each([...PAGES, ...OTHER_PAGES])(
  '%s links only to files and headings that exist, and names only npm scripts that do',
  (page) => {
    const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, '');
    const links = Array.from(prose.matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, link]) => link);
    const dead = links.filter((link) => {
      const [file, anchor] = link.split('#');
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
    });
    const named = Array.from(read(page).matchAll(/npm run (?:--silent |-s )?([\w:]+)/g), ([, name]) => name);
    expect([...dead, ...named.filter((name) => !scripts[name])]).toEqual([]);
  },
);

test('the README lists every page', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
