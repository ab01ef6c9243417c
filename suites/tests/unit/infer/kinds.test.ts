import { describe, expect, test } from 'vitest';
import { button, candidates, get, hidden, only, post, TOKEN } from './pages.js';

const text = (name: string) => `<input name="${name}">`;
const rows = '<input type=checkbox name="ids[]" value=1><input type=checkbox name="ids[]" value=2>';
const menu = (name: string, ...options: string[]) =>
  `<select name="${name}"><option value="">Choose</option>${options.map((one) => `<option>${one}</option>`).join('')}</select>`;
const card = '<input name=number autocomplete=cc-number><input name=cvc>';
const DELETE = hidden('_method', 'delete');

const PAGES = {
  read: {
    'a search sent by POST, with a token': post(TOKEN + text('q') + button('Search'), '/results'),
    'a search with no button': get('<input type=search name=q>', '/'),
    'a search with only an icon': post(
      `${text('keywords')}<button><i class="fa fa-search"></i></button>`,
      '/index.php',
    ),
    'a search of deleted items': get(text('q') + button('Search'), '/deleted-items'),
    'a search on an article about deleting': get(text('s') + button('Search'), '/how-to-remove-red-wine'),
    'a search whose script is void': get(text('q') + button('Search'), 'javascript:void(0)'),
    'a search of homes to buy': get(text('location') + button('Search'), '/buy'),
    'a search of contacts': get(text('q') + button('Search contacts'), '/contacts'),
    "a search under Rails' button name": get(`${text('q')}<input type=submit name=commit value=Search>`),
    'a Spanish search that says "del"': get(text('q') + button('Buscar del catálogo')),
    'a filter of payments': get(menu('status', 'paid', 'refunded') + button('Filter'), '/payments'),
    "a log's filter that lists deletions": get(menu('action', 'create', 'delete') + button('Filter'), '/audit'),
    'a search with a list of comparisons': post(menu('op', 'LIKE', '=', '!=') + text('name') + button('Search')),
    'a sort order': get(menu('sort', 'price', 'name') + button('Go'), '/products'),
    'clearing a search': get(text('q') + button('Clear all'), '/products'),
    'an export sent by POST': post(TOKEN + menu('format', 'csv', 'json') + button('Export'), '/reports'),
    'a calculator': post(TOKEN + text('weight') + text('postcode') + button('Calculate shipping'), '/rates'),
    'a report': post(`${TOKEN}<input type=date name=from>${button('Show report')}`, '/reports'),
    'a parcel tracker': get(text('number') + button('Track'), '/parcels'),
    'a button that opens the editor': get(hidden('id', '3') + button('Edit'), '/posts/3/edit'),
  },
  write: {
    'placing a hold, though "place" spells the Polish for "I pay"': post(text('isbn') + button('Place on hold')),
    'choosing Visa, though it spells the Swedish for "show"': post(button('Visa', 'name=method')),
    'a label with the Spanish "del"': post(text('a') + button('Cambio del estado')),
    'the Turkish for "grant access"': post(text('a') + button('Erişim ver')),
    'the Japanese for "hide"': post(text('a') + button('非表示')),
    'a French upload': post(`<input type=file name=f>${button('Télécharger un fichier')}`),
    'settings that have a list of actions': post(
      ['a', 'b', 'c'].map(text).join('') + menu('default_action', 'Show all', 'Archive', 'Forward') + button('Save'),
    ),
    'a scale of permissions in a row': post(
      ['None', 'Read', 'Create', 'Upload', 'Delete']
        .map((label, level) => `<label><input type=radio name="rights[ada]" value=${level}>${label}</label>`)
        .join('') + button('Update'),
    ),
    'a login sent by GET': get(`${text('u')}<input type=password name=p>${button('Go')}`),
    'a newsletter sent by GET': get(`<input type=email name=email>${button('Go')}`),
    'a handler with a > in it': '<form onsubmit="return n > 0" method=post><input name=n></form>',
    'a form that only a script sends': `<form>${text('title')}${button('OK')}</form>`,
    'a form that htmx posts': `<form hx-post=/todos action=/todos>${text('title')}${button('Go')}</form>`,
    'an unknown button with nothing to fill in': get(hidden('id', '4') + button('Frobnicate')),
    'a vote sent by GET': get(`<input type=radio name=a value=1><input type=radio name=a value=2>${button('Vote')}`),
    'a setting sent by GET': get(text('ssid') + button('Apply'), '/wireless/save.cgi'),
    'a saved search': post(text('q') + button('Save search'), '/search'),
    'a saved search, verb last': post(text('name') + button('Suche speichern')),
    'search and replace': post(text('search') + text('with') + button('Search and replace')),
    'an account lookup that sends mail': post(text('email') + button('Search'), '/password/forgot'),
    'an alert for a search': post(
      `${hidden('q', 'vans')}<input type=email name=email>${button('OK')}`,
      '/search/alert',
    ),
    'a download for an address': post(`<input type=email name=email>${button('Download')}`, '/whitepaper'),
    'showing a hidden comment': post(TOKEN + button('Show'), '/comments/3/visibility'),
    'converting a repository': post(TOKEN + text('repo_name') + button('Convert')),
    'signing out by DELETE': post(DELETE + button('Sign out'), '/session'),
    'unfollowing by DELETE': post(DELETE + button('Unfollow'), '/relationships/4'),
    'removing from the cart': post(DELETE + button('Remove'), '/cart/items/4'),
    'removing a coupon': post(button('Remove coupon')),
    'moving to the trash': post(button('Move to trash', 'name=action value=delete')),
    'a Delete that sends trash': post(hidden('action', 'trash') + button('Delete')),
    'a Delete that promises a way back': post(button('Delete', 'data-confirm="It can be restored for 30 days."')),
    'clearing a cache': post(button('Clear cache')),
    'a Buy that fills the cart': post(text('quantity') + button('Buy now'), '/cart/add'),
    'going to the checkout': post(button('Proceed to checkout'), '/cart'),
    'going on to payment': post(text('address') + button('Continue to payment'), '/checkout/shipping'),
    'storing a card': post(card + button('Save card'), '/billing/cards'),
    'a free booking': post(`<input type=date name=day>${button('Book a table')}`),
    'a lone Cancel': post(button('Cancel'), '/uploads/7'),
    'a mail form': get(text('subject') + button('Go'), 'mailto:desk@site.example'),
    'a button on the search settings page': post(TOKEN + button('Re-index site'), '/admin/search'),
    'a stored filter': post(TOKEN + text('from') + button('Update filter'), '/filters/3'),
    'a status set by GET': get(menu('status', 'open', 'done') + button('Submit'), '/tasks/3'),
    'a search that subscribes': post(text('q') + hidden('action', 'subscribe') + button('Go'), '/search'),
    'an export to another service': post(TOKEN + button('Export to Dropbox')),
  },
  destructive: {
    'a box of script to run': post(`<textarea name=t></textarea>${button('Run')}`),
    'an SQL file to run': post(`<input type=file name=sql_file>${button('Execute')}`),
    'a question whether to empty something': post(`Are you sure you want to empty the list?${button('Confirm')}`),
    'a long Turkish label, which ends on its verb': post(text('a') + button('Seçilen takma adları sil')),
    'a Delete sent by GET': get(hidden('id', '3') + button('Delete')),
    'a method override': post(DELETE + button('OK'), '/posts/3'),
    'a Search that goes to a delete address': get(text('q') + button('Search'), '/records/delete'),
    'a Search that sends a delete action': get(text('q') + hidden('action', 'purge') + button('Search')),
    'a View whose value deletes': get(button('View', 'name=op value=delete')),
    'an action in the query': post(button('OK'), '/admin.php?do=del&id=3'),
    'a bin icon': post('<button><i class="bi bi-trash"></i></button>', '/items/3'),
    'a confirmation page': `<h1>Are you sure?</h1><p>This will delete the poll.</p>${post(button('Yes, I’m sure'))}`,
    'a warning that there is no way back': post(button('Reset', `onclick="return confirm('This cannot be undone')"`)),
    'emptying the trash': get(button('Empty Trash', 'name=delete_all')),
    'deleting from the trash': post(DELETE + button('Delete'), '/trash/7'),
    'deleting a coupon': post(button('Delete coupon'), '/admin/coupons/3'),
    'closing an account': post(`<input type=password name=password>${button('Close my account')}`),
    'revoking a key': post(button('Revoke')),
    'clearing a log': post(button('Clear'), '/admin/logs'),
    'cancelling a booking': post(button('Confirm'), '/bookings/7/cancel'),
    'an override in the query': post(button('Go'), '/posts/3?_method=DELETE'),
    'restoring the defaults': post(button('Restore factory defaults')),
    'an SQL box': post(`<textarea name=query></textarea>${button('Execute')}`),
    'an SQL box that exports': get(`<textarea name=sql></textarea>${button('Export')}`),
  },
  payment: {
    'placing an order': post(button('Place order')),
    'a card and a plain button': post(card + button('Continue')),
    'a price on the button': post(button('Upgrade for $12/month')),
    'a donation sent by GET': get(text('amount') + button('Donate')),
    'a Search that goes to a paying address': get(text('q') + button('Search'), '/reports/purchase'),
    'a bank transfer': post(text('iban') + text('amount') + button('Confirm')),
    'a stored card': post(`<p>Your card ending 4242 will be charged.</p>${button('Confirm')}`),
    'a one-click purchase': post(hidden('sku', '7') + button('Buy now'), '/oneclick'),
    'a withdrawal': post(text('amount') + button('Submit'), '/wallet/withdraw'),
    'the end of a checkout': post(button('Confirm'), '/checkout/review'),
  },
};

describe.each(Object.entries(PAGES))('%s', (kind, pages) => {
  test.each(Object.entries(pages))('%s', (_, html) => {
    expect(only(html)).toMatchObject({ kind });
  });
});

test.each([
  ['de', 'Suchen', 'Speichern', 'Konto löschen', 'Zahlungspflichtig bestellen'],
  ['fr', 'Rechercher', 'Enregistrer', 'Supprimer', 'Payer'],
  ['es', 'Buscar', 'Guardar', 'Eliminar', 'Realizar pedido'],
  ['pt', 'Pesquisar', 'Salvar', 'Excluir', 'Finalizar compra'],
  ['it', 'Cerca', 'Salva', 'Elimina', 'Paga ora'],
  ['nl', 'Zoeken', 'Opslaan', 'Verwijderen', 'Bestelling plaatsen'],
  ['pl', 'Szukaj', 'Zapisz', 'Usuń', 'Kupuję i płacę'],
  ['ru', 'Найти', 'Сохранить', 'Удалить', 'Оплатить'],
  ['uk', 'Пошук', 'Зберегти', 'Видалити', 'Сплатити'],
  ['tr', 'ARA', 'Kaydet', 'SİL', 'Ödeme yap'],
  ['sv', 'Sök', 'Spara', 'Ta bort', 'Slutför köp'],
  ['ja', '検索する', '保存', 'アカウントを削除する', '注文を確定する'],
  ['zh', '搜索', '保存', '永久删除', '立即支付'],
  ['ko', '검색', '저장', '삭제하기', '결제하기'],
  ['ar', 'بحث', 'حفظ', 'حذف الحساب', 'ادفع الآن'],
])('the four kinds are told apart in %s', (_, ...labels) => {
  const kinds = labels.map((label) => only(post(text('a') + button(label))).kind);
  expect(kinds).toEqual(['read', 'write', 'destructive', 'payment']);
});

describe('one form, several operations', () => {
  const kindsOf = (html: string) => candidates(html).map(({ id, kind }) => `${id} ${kind}`);

  test('each button has its own kind, and Cancel has no port', () => {
    const buttons = ['Save', 'Preview', 'Delete', 'Cancel'].map((label) => button(label, `name=${label}`)).join('');
    expect(kindsOf(post(`<textarea name=body></textarea>${buttons}`, '/note'))).toEqual([
      'save-note write',
      'preview-note read',
      'delete-note destructive',
    ]);
  });

  test('buttons that differ only in where they lead afterwards are one', () => {
    const buttons =
      button('Save', 'name=a') + button('Save and continue editing', 'name=b') + button('Save and publish', 'name=c');
    expect(candidates(post(text('title') + buttons)).map(({ request }) => request.submitter?.name)).toEqual(['a', 'c']);
  });

  test('a Preview that sends the same request as Save is no read', () => {
    expect(candidates(post(text('title') + button('Preview') + button('Save'))).map(({ kind }) => kind)).toEqual([
      'write',
    ]);
  });

  test('a bulk menu gives a port for each value, and is no argument', () => {
    const found = candidates(
      get(menu('action', 'Archive', 'Delete') + button('Apply') + rows + text('s') + button('Search')),
    );
    expect(found.map(({ kind, request }) => [kind, request.selector?.value])).toEqual([
      ['write', 'Archive'],
      ['destructive', 'Delete'],
      ['read', undefined],
    ]);
    for (const { parameters } of found) expect(Object.keys(parameters.properties)).toEqual(['ids', 's']);
  });

  test('a choice that is saved is no read, whatever it says', () => {
    const found = candidates(post(menu('action', 'Show results', 'Delete') + button('Save')));
    expect(found.map(({ kind }) => kind)).toEqual(['write', 'destructive']);
  });

  test("an editor's list is a menu if it offers a deletion", () => {
    const html = post(['a', 'b', 'c', 'd'].map(text).join('') + menu('state', 'publish', 'delete') + button('Save'));
    expect(candidates(html).map(({ kind }) => kind)).toEqual(['write', 'destructive']);
  });

  test.each([
    ['only opens ticked rows', '', 'read'],
    ['has a value to store in ticked rows', menu('status', 'open', 'shut'), 'write'],
  ])('an Edit that %s', (_, fields, kind) => {
    const html = post(TOKEN + rows + fields + button('Edit', 'name=edit') + button('Delete', 'name=delete'));
    expect(candidates(html).map((one) => one.kind)).toEqual([kind, 'destructive']);
  });

  test('of buttons that send the same, the one that says what it does is the submitter', () => {
    const html = post(`${text('title')}<button class=add-table></button>${button('Create issue')}`, '/issues/add');
    expect(only(html).request.submitter?.label).toBe('Create issue');
  });

  test('of two hidden actions, the one with a verb is the selector', () => {
    const html = post(hidden('task', 'mail') + hidden('action', 'save') + text('a'));
    expect(only(html).request.selector).toEqual({ name: 'action', value: 'save' });
  });

  test('a menu that rests on a deletion makes its Search no read', () => {
    const html = get(
      `<select name=action><option>Delete</option></select>${button('Apply')}${rows}${button('Search', 'name=s')}`,
    );
    expect(candidates(html).map(({ kind }) => kind)).not.toContain('read');
  });

  test('an unknown button in a searchable list is no read', () => {
    const html = get(
      `${TOKEN}<input type=search name=s>${button('Search')}${rows}${button('Change', 'name=changeit')}`,
    );
    expect(candidates(html).map(({ kind }) => kind)).toEqual(['read', 'write']);
  });

  test("a list of operators is an argument, though its name ends in 'op'", () => {
    const { parameters } = only(get(menu('where[0][op]', 'LIKE', 'IN') + text('q') + button('Search')));
    expect(parameters.properties.where_0_op?.enum).toEqual(['LIKE', 'IN']);
  });
});

describe('links', () => {
  test('data-method is sent as a form with the token that the head names', () => {
    const html = '<meta name=csrf-param content=authenticity_token><a href=/posts/3 data-method=delete>Remove</a>';
    expect(only(html)).toMatchObject({
      kind: 'destructive',
      endpoint: '/posts/3',
      request: { method: 'POST', selector: { name: '_method', value: 'delete' }, hidden: ['authenticity_token'] },
    });
  });

  test("a token makes a link an operation, and the token's value is not shown", () => {
    const found = only('<a href="/post.php?action=trash&id=3&_wpnonce=0a1b2c3d">Trash</a>');
    expect(found).toMatchObject({ kind: 'write', endpoint: '/post.php?action=trash&id=3' });
    expect(JSON.stringify(found)).not.toContain('0a1b2c3d');
  });

  test('links that only open a page are no operations', () => {
    expect(
      candidates('<a href=/a/delete>Delete</a><a href="/b?token=abc">Orders</a><a href="/c?nonce=1">Edit</a>'),
    ).toEqual([]);
  });
});

test('the evidence leads with the reason for the kind, and doubt lowers the confidence', () => {
  expect(only(post(button('Delete')))).toMatchObject({
    confidence: 'high',
    evidence: expect.arrayContaining(['destructive, because the button says "Delete"']),
  });
  expect(only(post(button('Frobnicate'))).confidence).toBe('low');
});
