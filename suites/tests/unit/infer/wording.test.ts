import { describe, expect, test } from 'vitest';
import { button, candidates, get, hidden, only, post, TOKEN } from './pages.js';

const text = (name: string) => `<input name="${name}">`;
const list = (name: string, ...options: string[]) =>
  `<select name="${name}">${options.map((one) => `<option>${one}</option>`).join('')}</select>`;
const rows = '<input type=checkbox name="ids[]" value=1><input type=checkbox name="ids[]" value=2>';
const link = (href: string, label: string, attributes = '') => `<a href="${href}" ${attributes}>${label}</a>`;
const SECRET = '5f1c9e0b7a3d4862';

describe('a label is judged by its verb and its object together', () => {
  const LABELS = {
    destructive: [
      'Close membership',
      'Vertrag beenden',
      'Zamknij konto',
      'Wyczyść historię',
      'Clear inbox',
      'Сбросить настройки',
      'Anular reserva',
      'Abort job',
      'Clear the list (permanent)',
      'Descartar',
    ],
    payment: ['Finalize my order', 'Zahlung bestätigen', 'Valider le paiement', 'Отправить заказ', 'Get it for $5'],
    write: [
      'Close ticket',
      'End session',
      'Allow order cancellation',
      'Clear selection',
      'Confirm payment method',
      'Submit sort order',
      'Submit ticket',
      'Transfer',
      'Cancel download',
      'Send preview',
      'Update details',
      'Keep this search',
      'Filter speichern',
      'Search & register',
      'Download update',
      'Exporter vers Drive',
      'Validate',
      'List item',
    ],
    read: ['List tables', 'Update preview', 'Submit search', 'Search the archive', 'Export closed accounts'],
  };
  for (const [kind, labels] of Object.entries(LABELS))
    test.each(labels)(`"%s" is ${kind}`, (label) => {
      expect(only(post(TOKEN + text('city') + button(label), '/things/7')).kind).toBe(kind);
    });
});

describe("the page's last operation has the kind that its circumstances give it", () => {
  const PAGES = {
    destructive: {
      'a hidden action that clears a log': post(hidden('action', 'clear_log') + button('OK')),
      'an address that closes an account': post(button('Submit'), '/account/close'),
      'an address that ends in "del"': post(hidden('id', '3') + button('OK'), '/user_del.php'),
      'a confirmation in the passive': post(`<p>The album will be deleted.</p>${button('Continue')}`),
      'a bulk menu with only Delete in it': post(
        `${rows}<select name=what><option value="">--<option value=1>Delete</select>${button('Go')}`,
      ),
      'a link that cancels an order': link('/orders/7/cancel', 'Cancel', 'data-method=put'),
      'a link under a warning': link('/keys/3', 'Renew', 'data-method=post data-confirm="This cannot be undone."'),
      'a link whose token has a prefix': link(`/admin?do=delete&id=4&form_token=${SECRET}`, 'Delete'),
      'a link whose token is a name': link(`/admin?task=delete&id=4&${SECRET}${SECRET}=1`, 'Delete'),
    },
    payment: {
      'an upgrade chosen from prices': post(list('plan', 'Solo $9', 'Team $40') + button('Upgrade')),
      'an order with a total': post(`<p>Total: €40</p>${button('Confirm')}`, '/orders'),
      'an amount sent to someone': post(text('to') + text('amount') + button('Send')),
      'a guarded link that pays': link(`/invoices/7/pay?csrf=${SECRET}`, 'Pay now'),
    },
    write: {
      'lifting a ban': post(button('Un-ban', 'name=del')),
      'an export that deletes afterwards': post(`<input type=checkbox name=delete_after>${button('Export')}`),
      'a download that the server makes': post(TOKEN + text('url') + button('Download')),
      'a print job': post(list('copies', '1', '2') + button('Print')),
      'an order stored for each row': post(TOKEN + text('place[1]') + text('place[2]') + button('Sort')),
      "an export's settings": post(hidden('submit_save', '1') + list('format', 'csv') + button('Apply'), '/export'),
      'a stored filter': post(TOKEN + text('keyword') + button('OK'), '/mail/filters'),
      'a search that is given a name': post(TOKEN + text('name') + text('query') + button('Submit'), '/search'),
      'a limit that is typed in': post(text('limit') + button('Submit'), '/quota'),
      "a list's other button": get(text('q') + button('Search') + rows + button('Feature', 'name=feature')),
      'showing ticked rows': get(`${rows}${list('action', 'Hide', 'Display')}${button('Go')}`),
      'a switch sent by GET': get(list('power', 'on', 'off') + button('OK')),
      "one user's role sent by GET": get(hidden('user', 'kim') + list('role', 'admin', 'guest') + button('Apply')),
      'a size for the cart sent by GET': get(hidden('id', '3') + list('size', 'S', 'M') + button('Go'), '/cart'),
      'a choice sent by GET to be applied': get(list('channel', '1', '6') + button('OK'), '/apply.cgi'),
      'a link that pins a record': link(`/notes/2/pin?token=${SECRET}`, 'Sticky'),
      'a link that switches a record off': link(`/module?id=4&active=0&token=${SECRET}`, 'Yes'),
    },
    read: {
      'emptying a search box with the word for "delete"': get(text('q') + button('Borrar', 'name=clear')),
      'a button that leads to a list': get(button('Manage printers'), '/printers'),
      'a button that leads to an empty form': get(button('Another one'), '/users/new'),
      'fields headed "Filters"': get(
        `<legend>Filters</legend>${list('tier', 'a', 'b')}${text('owner')}${button('Apply')}`,
      ),
      'a sort order beside a facet': `<form>${list('order_by', 'price', 'age')}<input type=checkbox name=used></form>`,
      'a page size': get(list('count', '10', '25', '50') + button('Update')),
    },
  };
  for (const [kind, pages] of Object.entries(PAGES))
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
