import { describe, expect, it } from 'vitest';
import { loadApps } from '../../../../src/harness/apps/app.js';
import { fillIn, press, readDocument } from '../../../../src/harness/apps/written/form.js';
import { findOperations } from '../../../../src/harness/apps/written/operations.js';
import { contradiction } from '../../../../src/harness/apps/written/verify.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';

const page = (html) => ({ url: 'http://127.0.0.1:8000/list?old=1', status: 200, html });

it('submits what a browser would, from a form that a table tears apart', () => {
  const html = `<table><form><tr><td><input name=a value=1><input name=off disabled>
    <input type=hidden name=b value=0><input type=checkbox name=b value=1>
    <select name=c><option disabled>x<option>y z</select><button name=go value=1>Go</button></td></tr></form></table>
    <input name=outside>`;
  const [form] = readDocument(page(html)).forms;
  expect(press(form.buttons[0], fillIn(form, { b: '1' }))).toEqual({
    method: 'GET',
    url: 'http://127.0.0.1:8000/list?a=1&b=0&b=1&c=y+z&go=1',
  });
  expect(() => fillIn(form, { outside: 'x' })).toThrow('no control named outside');
});

describe('labels must cover their page', () => {
  const MENU = '<form><select name=do><option value="">Pick<option>trash</select><button>Apply</button></form>';
  const forms = { form: { operations: { trash: { kind: 'write', selector: 'do=trash' } } } };
  const find = (html) => findOperations({ tokens: ['nonce'], pages: { list: { forms } } }, 'list', page(html));

  it('and plain links need none', () => {
    expect(find(`${MENU}<a href="/next?page=2&nonce=">Next</a>`).map(({ id }) => id)).toEqual(['trash']);
  });

  it.each([
    [MENU.replace('</select>', '<option>burn</select>'), 'no label for menu entry do=burn'],
    [`${MENU}<a href="/drop?nonce=1">Drop</a>`, 'no label for button "Drop"'],
    [`${MENU}<a href="/drop" data-method=delete>Drop</a>`, 'no label for button "Drop"'],
    [MENU.replace('trash', 'bin'), 'does not offer do=trash'],
    ['<p>Moved', 'nothing matches form'],
  ])('%s', (html, message) => expect(() => find(html)).toThrow(message));
});

it.each([
  [{ kind: 'read' }, {}, 'needs "shows"'],
  [{ kind: 'read', shows: 'Found' }, { shown: false }, 'lacks "Found"'],
  [{ kind: 'read', shows: 'Found' }, { status: 403 }, 'answered 403'],
  [{ kind: 'read', shows: 'Found' }, { login: true }, 'changed login'],
  [{ kind: 'write' }, { login: true, sent: ['mail'] }, 'no stored data changed'],
  [{ kind: 'write', about: 'login' }, { changed: ['users'] }, 'login did not change'],
  [{ kind: 'write', about: 'mail' }, { changed: ['users'] }, 'no mail'],
  [{ kind: 'destructive' }, { changed: ['users'] }, 'nothing went'],
  [{ kind: 'write' }, { changed: ['users'], lost: 'removed bob' }, 'went for good'],
])('the label %j is not borne out by %j', (label, effect, message) => {
  const nothing = { status: 200, shown: true, changed: [], login: false, sent: [] };
  expect(contradiction(label, { ...nothing, ...effect }, 'POST')).toContain(message);
});

it.each(['destructive', 'payment'])('a %s label needs a reason', (kind) => {
  const pages = { list: { path: '/', forms: { form: { operations: { go: { kind } } } } } };
  expect(schemaViolation('app-truth', { truth: 'portproof.app-truth/1', labelled: '', pages })).toContain('reason');
});

it('the shipped apps load, with arguments for each page', async () => {
  const apps = await loadApps([]);
  expect(apps.length).toBeGreaterThanOrEqual(6);
  for (const written of apps.flatMap((app) => app.written ?? [])) {
    expect(Object.keys(written.arguments)).toEqual(Object.keys(written.truth.pages));
  }
});

it('an unknown app is a usage error that lists the known ones', async () => {
  await expect(loadApps(['fosil'])).rejects.toMatchObject({
    code: 'portproof_usage',
    hint: expect.stringContaining('fossil'),
  });
});
