import { expect, test } from 'vitest';
import { button, candidates, get, only, post } from './pages.js';

const email = '<label>Email <input type=email name=email></label>';
const password = (name = 'password') => `<input type=password name=${name}>`;

test.each([
  ['search', 'search', get(`<input name=q>${button('Go')}`, '/search')],
  ['login', 'sign-in', post(email + password() + button('Anmelden'))],
  ['register', 'register', post(email + password() + password('again') + button('Create account'))],
  ['recover', 'recover-account', post(email + button('Reset password'))],
  ['contact', 'send-message', post(`<input name=name>${email}<textarea name=message></textarea>${button('Send')}`)],
  ['subscribe', 'subscribe', post(email + button('Subscribe'), '/newsletter')],
  ['order', 'add-to-cart', post(`<input name=qty>${button('カートに入れる')}`)],
  ['order', 'place-order', post(button('Place order'))],
  ['other', 'sign-out', post(button('Log out'))],
  ['other', 'delete-posts', post(button('Удалить'), '/posts/3')],
  [
    'other',
    'save-profile',
    post(`<input name=name>${email}<textarea name=bio></textarea>${button('Save')}`, '/profile'),
  ],
  ['other', 'change-password', post(password('old') + password('new') + password('again') + button('Change password'))],
])('%s: %s', (purpose, id, html) => {
  expect(only(html)).toMatchObject({ purpose, id });
});

test('operations of one name are told apart by their subject or row', () => {
  const html =
    get('<input name=q>', '/search') +
    get('<input name=q>', '/forum/search') +
    [7, 8].map((row) => post(button('Delete'), `/posts/${row}`)).join('');
  expect(candidates(html).map(({ id }) => id)).toEqual(['search', 'search-forum', 'delete-posts', 'delete-posts-8']);
});

test("WebMCP's attributes name and describe a port, but do not decide its kind", () => {
  const html = `<form method=post toolname=lookUp_record tooldescription="Only looks.">
    <input name=id toolparamdescription="The record's number"><button>Delete</button></form>`;
  expect(only(html)).toMatchObject({
    id: 'look-up-record',
    summary: 'Only looks.',
    kind: 'destructive',
    parameters: { properties: { id: { description: "The record's number" } } },
  });
});
