import { describe, expect, test } from 'vitest';
import { LABELS, LAST, labelled } from './kind-cases.mjs';
import { button, candidates, link, only, post, rows, SECRET, TOKEN, text } from './pages.js';

describe('a label is judged by its verb and its object together', () => {
  for (const [kind, labels] of Object.entries(LABELS))
    test.each(labels)(`"%s" is ${kind}`, (label) => {
      expect(only(labelled(label)).kind).toBe(kind);
    });
});

describe("the page's last operation has the kind that its circumstances give it", () => {
  for (const [kind, pages] of Object.entries(LAST))
    test.each(Object.entries(pages))(`%s is ${kind}`, (_, html) => {
      expect(candidates(html).at(-1)?.kind).toBe(kind);
    });
});

describe('no operation is invented', () => {
  test.each(
    Object.entries({
      "a script's template": `<form><div style="display: none">${text('title')}${text('slug')}${button('Save')}</div></form>`,
      "a script's dialog": `<div style="display:none"><form>${TOKEN}${text('url')}${button('Add link')}</form></div>`,
      'a feed with a token': link(`/feed?id=3&token=${SECRET}`, 'RSS'),
      'an article about removing things': link(`/post/3?token=${SECRET}`, 'How to remove a stain'),
      'a link to a form for a copy': link(`/items/3/copy?user_token=${SECRET}`, 'Copy'),
      'a link that leaves an order': link(`/orders/7?token=${SECRET}`, 'Cancel'),
    }),
  )('from %s', (_, html) => {
    expect(candidates(html)).toEqual([]);
  });

  test('from a button that a script takes over', () => {
    const html = post(text('name') + button('Update') + button('Delete account', 'data-modal="#sure"'));
    expect(only(html).kind).toBe('write');
  });

  test('from a blank button beside Delete', () => {
    expect(only(post(`<input type=submit value="">${rows}${button('Remove selected')}`)).kind).toBe('destructive');
  });

  test('but a concealed form that has an address is kept', () => {
    expect(only(`<div style="display:none">${post(TOKEN + button('Delete'), '/notes/7')}</div>`).kind).toBe(
      'destructive',
    );
  });
});
