// Each test drafts one page, in the style of some family of apps, and checks what a call puts on the wire.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { draftFromPages, openTools } from '../../../../src/hardwire/index.js';

let [site, log, tools] = [undefined, [], undefined];
const server = createServer(async (request, response) => {
  const { method, url, headers } = request;
  const asked = { method, url, headers, body: await buffer(request) };
  log.push(asked);
  const answer = site(new URL(url, origin), asked);
  if (answer.to) response.writeHead(302, { location: answer.to }).end();
  else response.setHeader('content-type', 'text/html; charset=utf-8').end(answer);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;
afterEach(() => tools?.close());
afterAll(() => server.close().closeAllConnections());

/** Drafts the front page, and gives a function that calls its one mutation. */
async function serve(pages, options = {}) {
  [site, log] = [pages, []];
  const draft = draftFromPages([{ url: `${origin}/`, html: pages(new URL(origin), {}) }], { origin });
  const mutations = draft.panel.ports.filter(({ kind }) => kind !== 'read');
  expect(mutations).toHaveLength(1);
  tools = await openTools({ ...draft, origin, approve: () => true, ...options });
  return (args) => tools.call(mutations[0].id.replaceAll('-', '_'), args);
}
const posts = () => log.filter(({ method }) => method === 'POST').map(({ url, body }) => `${url} ${body}`);
const post = (action, inner) => `<form method=post action="${action}">${inner}</form>`;
const hidden = (name, value) => `<input type=hidden name=${name} value=${value}>`;
const list = (names, control) => `<ul>${names.map((name) => `<li>The ${name} ${control(name)}`).join('')}</ul>`;
const byField = (name) => post('/drop', `${hidden('item', name)}<button>Delete</button>`);

describe("a row's id", () => {
  it.each([
    [
      'the path',
      (id) => post(`/tools/${id}`, `${hidden('_method', 'delete')}<button>Delete</button>`),
      'id',
      '/tools/saw _method=delete',
    ],
    ['the query', (id) => post(`/?do=drop&item=${id}`, '<button>Delete</button>'), 'item', '/?do=drop&item=saw '],
    ['a hidden field', byField, 'item', '/drop item=saw'],
    [
      "a button's value",
      (id) => post('/drop', `<button name=item value=${id}>Delete</button>`),
      'item',
      '/drop item=saw',
    ],
  ])('may be in %s', async (_, control, key, wire) => {
    const call = await serve(() => list(['awl', 'saw', 'sawhorse'], control));
    expect([(await call({ [key]: 'saw' })).isError, (await call({ [key]: 'sa' })).isError]).toEqual([false, true]);
    expect(posts()).toEqual([wire]);
  });

  it('is an argument even if it is a word, in a list of one', async () => {
    const call = await serve(() => list(['awl'], byField));
    site = () => list(['saw'], byField);
    expect((await call({ item: 'awl' })).trace.outcome.code).toBe('hardwire_record_missing');
    expect(posts()).toEqual([]);
  });
});

describe('a paged list', () => {
  const PARTS = [
    ['awl', 'adze'],
    ['file', 'froe'],
    ['saw', 'sledge'],
  ];
  const paged = (link) => (url) => {
    const part = Number(/\d+/.exec(url.pathname + url.search)?.[0] ?? 1);
    return `${list(PARTS[part - 1], byField)}${part < 3 ? `<a href="${link}${part + 1}">Next</a>` : ''}
      <a href="/?rate=5">5</a> <a href="/?page=2&refresh=all">2</a>`;
  };

  it.each(['/?page=', '/?start=', '/page/'])('is searched for the record, by no link but %s', async (link) => {
    const call = await serve(paged(link));
    expect((await call({ item: 'saw' })).isError).toBe(false);
    expect(log.map(({ url }) => url)).toEqual(['/', `${link}2`, `${link}3`, '/drop']);
    expect((await call({ item: 'vice' })).trace.outcome.code).toBe('hardwire_record_missing');
    expect(posts()).toEqual(['/drop item=saw']);
  });

  it('is read a part at a time', async () => {
    await serve(paged('/?page='));
    expect((await tools.call('view_home', { page: '3' })).text).toContain('sledge');
    expect((await tools.call('view_home')).text).toContain('adze');
  });

  it('is given up if it has no end', async () => {
    const endless = (url) =>
      `${list(PARTS[0], byField)}<a href="?page=${Number(url.searchParams.get('page')) + 1}">More</a>`;
    expect((await (await serve(endless))({ item: 'saw' })).text).toContain('first 50 pages');
    expect(log).toHaveLength(50);
  });
});

it('takes a record that a menu gained later, and none that it lacks', async () => {
  const menu = (more) =>
    post('/', `<select name=shed><option value=1>North<option value=2>South${more}</select><button>Move</button>`);
  const call = await serve(() => menu(''));
  site = () => menu('<option value=3>East');
  expect([(await call({ shed: '3' })).isError, (await call({ shed: '4' })).isError]).toEqual([false, true]);
  expect(posts()).toEqual(['/ shed=3']);
});

it('uploads the bytes that come with the call', async () => {
  const call = await serve(
    () =>
      '<form method=post enctype=multipart/form-data><input name=title><input type=file name=scan><button>Upload</button></form>',
  );
  expect((await call({ scan: { name: '/etc/hostname' } })).trace.outcome.code).toBe('hardwire_params_invalid');
  await call({ title: 'Plan é', scan: { name: 'plan.png', type: 'image/png', base64: '/wAKDQ==' } });
  const [{ body, headers }] = log.filter(({ method }) => method === 'POST');
  const form = await new Response(body, { headers: { 'content-type': headers['content-type'] } }).formData();
  expect([form.get('title'), form.get('scan').name, form.get('scan').type]).toEqual([
    'Plan é',
    'plan.png',
    'image/png',
  ]);
  expect([...new Uint8Array(await form.get('scan').arrayBuffer())]).toEqual([255, 0, 10, 13]);
});

it('binds what htmx sends to its script, by the row and the request', () => {
  const html = `${list(['7', '8'], (id) => `<button hx-delete="/tools/${id}">Delete</button>`)}
    <form hx-post=/tools><input name=title><button>Add</button></form>`;
  const { ports } = draftFromPages([{ url: `${origin}/`, html }], { origin }).bindings;
  expect(Object.values(ports).filter(({ kind }) => kind !== 'read')).toMatchObject([
    {
      script: true,
      sends: { method: 'DELETE', url: '/tools/{id}' },
      steps: [{ attributes: { 'hx-delete': '/tools/{id}' } }],
    },
    { script: true, sends: { method: 'POST', url: '/tools' } },
  ]);
});

describe('a refusal with status 200', () => {
  const form = (marks = '') => post('/', `<input name=title ${marks}><button>Save</button>`);

  it.each([
    ['The title may not be blank.', true],
    ['Your changes are in.', false],
  ])('is told by its words after a redirect back: %s', async (words, isError) => {
    const call = await serve((_, { method }) =>
      method === 'POST' ? { to: '/' } : (posts().length > 0 ? `<p>${words}</p>` : '') + form(),
    );
    expect(await call({ title: '' })).toMatchObject({ isError, text: expect.stringContaining(words) });
  });

  it('is not read into the page that a link leads to', async () => {
    const link = '<a href="/cache/delete?csrf=a1">Delete cache</a>';
    const call = await serve(({ pathname }) =>
      pathname === '/' ? link : `${link}<p>The index cannot be cleared here.</p>`,
    );
    expect((await call({})).isError).toBe(false);
  });

  it('is told by a field that is marked, in any language', async () => {
    const call = await serve((_, { method }) =>
      method === 'POST' ? `<p>Otsikko puuttuu.</p>${form('aria-invalid=true')}` : form(),
    );
    expect(await call({ title: '' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('Message: Otsikko puuttuu.'),
    });
  });
});

it.each(['/admin/auth/user/3', '/login-history', '/logins/3'])('does not take %s for the sign-in page', async (to) => {
  const pages = (url, { method }) =>
    method === 'POST' ? { to } : url.pathname === '/' ? list(['awl', 'saw'], byField) : '<a href=/u/a_b>Done</a>';
  expect(await (await serve(pages))({ item: 'saw' })).toMatchObject({
    isError: false,
    text: expect.stringContaining('(/u/a_b)'),
  });
});

it.each(['/_login', '/users/sign_in', '/wp-login.php', '/?do=login'])('takes %s for the sign-in page', async (to) => {
  const pages = (url, { method }) =>
    method === 'POST' ? { to } : url.href === `${origin}/` ? list(['awl', 'saw'], byField) : '<p>Who are you?</p>';
  expect((await (await serve(pages))({ item: 'saw' })).trace.outcome.code).toBe('hardwire_signed_out');
});

it('signs in again where an app would go on with a guest', async () => {
  let user = false;
  const call = await serve(
    (url, { method }) => {
      user ||= method === 'POST' && url.pathname === '/login';
      if (!user && url.pathname === '/login')
        return post('/login', '<input type=password name=pass><button>Go</button>');
      return `${user ? '' : '<a href=/login>Entrar</a>'}${list(['awl', 'saw'], byField)}`;
    },
    { signIn: '/login?pass=word' },
  );
  await call({ item: 'saw' });
  user = false;
  await call({ item: 'awl' });
  expect(posts()).toEqual(['/login pass=word', '/drop item=saw', '/login pass=word', '/drop item=awl']);
});

it('signs in over two pages, on a page that a parameter selects, with a + in the password', async () => {
  const call = await serve(
    (url, { body }) => {
      if (url.search === '?do=login') return post('/name', '<input name=user><button>Next</button>');
      if (String(body) === 'user=ada') return post('/word', '<input type=password name=pass><button>Go</button>');
      return list(['awl', 'saw'], byField);
    },
    { signIn: '/?do=login&user=ada&pass=a+b' },
  );
  await call({ item: 'saw' });
  expect(posts()).toEqual(['/name user=ada', '/word pass=a%2Bb', '/drop item=saw']);
});
