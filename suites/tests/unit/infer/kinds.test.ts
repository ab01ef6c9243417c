import { describe, expect, test } from 'vitest';
import { ONLY } from './kind-cases.mjs';
import { button, candidates, get, hidden, menu, only, post, rows, TOKEN, text } from './pages.js';

describe.each(Object.entries(ONLY))('%s', (kind, pages) => {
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
