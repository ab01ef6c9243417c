import { expect, test } from 'vitest';
import { NO_EFFECTS } from '../../../../src/harness/observe/trial/task.js';
import { Walk } from '../../../../src/harness/observe/walk/walk.js';
import { control, ORIGIN, view } from './samples.js';

const word = (number) => String(number).replace(/\d/g, (digit) => 'klmnpqrstv'[digit]);
const many = (count, make) => Array.from({ length: count }, (_, number) => make(word(number), number));
const link = (path, place) => control(path, path, { type: 'link', method: 'GET', plain: true, tag: 'a', place });
const button = (label, number) =>
  control(label, '', {
    type: 'script',
    url: undefined,
    method: undefined,
    place: `div > button:nth-of-type(${number})`,
  });

/** The labels of all trials, in order, on an app in which nothing changes. */
function walkOver(controlsOn) {
  const walk = new Walk({ landing: `${ORIGIN}/`, samples: [] }, []);
  const labels = [];
  for (let errand = walk.next(); errand && labels.length < 1000; errand = walk.next()) {
    const { open, press } = errand.task.route.at(-1);
    const path = open?.replace(ORIGIN, '');
    labels.push(errand.label);
    errand.finish({
      effects: NO_EFFECTS,
      answer: { shown: press?.type === 'script' ? 'local' : 'page' },
      ...(open && { request: { method: 'GET', url: open, values: [] }, loaded: 'GET' }),
      sights: open ? [{ view: view(path, { controls: controlsOn(path) }), scripted: false }] : [],
    });
  }
  return { labels, unreached: [...walk.atlas.unreached.values()] };
}

test('a manual and a toolbar do not hold up a form that is further in', () => {
  const pages = {
    '/': [
      ...many(25, (name, at) => link(`/manual/${name}`, `ul > li:nth-of-type(${at}) > a`)),
      ...many(20, button),
      link('/admin', 'nav > a'),
    ],
    '/admin': [link('/admin/users', 'p > a')],
    '/admin/users': [control('Ban', '/admin/ban')],
  };
  const { labels } = walkOver((path) => pages[path] ?? []);
  expect(labels.indexOf('Ban')).toBeLessThan(15);
  expect(new Set(labels).size).toBe(1 + 25 + 20 + 3);
});

test('a few buttons of a large palette speak for the rest, and that is put on record', () => {
  const { labels, unreached } = walkOver(() => many(200, button));
  expect(labels.length).toBeLessThan(10);
  expect(unreached.map(({ reason }) => reason)).toEqual(['the like buttons beside it sent nothing']);
});

test('a trail of pages that are all new in name, and in nothing else, comes to an end', () => {
  let pages = 0;
  const { labels, unreached } = walkOver(() => many(2, () => link(`/wiki/${word(pages++)}`, 'a')));
  expect(labels.length).toBeLessThan(60);
  expect(unreached[0].reason).toContain('nothing new');
});

test('a copy of the app under another folder waits for the rest of the app', () => {
  const forms = (folder) => many(12, (name) => control(`Save ${name}`, `${folder}/${name}`));
  const pages = {
    '/': [...forms(''), link('/preview/', 'p > a'), link('/more', 'nav > a')],
    '/preview/': forms('/preview'),
    '/more': [link('/most', 'p > a')],
    '/most': [control('Ban', '/ban')],
  };
  const { labels } = walkOver((path) => pages[path] ?? []);
  expect(labels.filter((label) => label.startsWith('Save'))).toHaveLength(24);
  expect(labels.slice(labels.indexOf('Ban')).filter((label) => label.startsWith('Save')).length).toBeGreaterThan(11);
});
