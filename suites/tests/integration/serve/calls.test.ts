import { afterAll, afterEach, beforeEach, describe, expect, it } from 'vitest';
import { openTools, verifyTrace } from '../../../../src/hardwire/index.js';
import { COOKIES, SESSION, startGarden } from '../../support/garden.js';

const [app, elsewhere] = [await startGarden(), await startGarden()];
const { panel, bindings, names } = app.reviewedDraft();
let opened = [];
let traces = [];

async function call(name, args, options = {}) {
  const onTrace = (trace) => traces.push(trace);
  const tools = await openTools({
    panel,
    bindings,
    origin: app.origin,
    cookies: COOKIES,
    approve: () => true,
    onTrace,
    ...options,
  });
  opened.push(tools);
  const before = traces.length;
  const result = await tools.call(name, args);
  expect(traces.slice(before)).toEqual([result.trace]);
  expect(verifyTrace(result.trace, { panel: options.panel ?? panel })).toBe(true);
  return { ...result, ...result.trace.outcome, tools };
}
const onPost = (reply) => {
  app.intercept = (request, answer) => (request.method === 'POST' ? reply(answer) : answer());
};
const rewrite = (from, to) => {
  app.intercept = (_, answer) => {
    const reply = answer();
    return { ...reply, html: reply.html?.replaceAll(from, to) };
  };
};

beforeEach(() => app.reset());
afterEach(() => {
  for (const tools of opened) tools.close();
  [opened, traces] = [[], []];
});
afterAll(() => [app, elsewhere].forEach((one) => void one.close()));

describe('a call', () => {
  it("lists records as Markdown, with the ids that other tools take, as the site's words", async () => {
    const { text, isError } = await call(names.list);
    expect(isError).toBe(false);
    expect(text).toMatch(/site's own words.*\n<(site-\w+)>\n.*# Plots.*\n<\/\1>$/s);
    expect(text).toContain(`[Plot 2](/plots/2) | \`${names.remove} {"id":"2"}\``);
    expect(text).not.toMatch(/Menu|[\da-f]{24}/);
  });

  it("sends that very record's token, for a record that the draft never saw", async () => {
    app.plots.set('41', { name: 'Late' });
    expect((await call(names.remove, { id: '41' })).status).toBe('succeeded');
    expect([...app.plots.keys()]).toEqual(['1', '2', '3']);
    expect(app.posts()[0].headers).toMatchObject({ origin: app.origin, referer: `${app.origin}/plots` });
  });

  it("keeps the record's own value in a field that is left out", async () => {
    await call(names.save, { id: '2', name: 'a&b=c é' });
    expect(app.plots.get('2')).toEqual({ name: 'a&b=c é', crop: 'crop 2' });
  });

  it('ticks rows and chooses from the menu', async () => {
    await call(names.bulk, { ids: ['3', '1'] });
    expect([...app.posts()[0].body].filter(([name]) => name !== 'csrf')).toEqual([
      ['ids[]', '1'],
      ['ids[]', '3'],
      ['action', 'delete'],
    ]);
  });

  it('takes the sign-in page after signing out for success', async () => {
    expect((await call(names.signOut)).isError).toBe(false);
  });

  it('says when a reply was cut', async () => {
    rewrite('<h1>', `<p>${'word '.repeat(100_000)}</p><h1>`);
    const { text } = await call(names.list);
    expect(text.length).toBeLessThan(25_000);
    expect(text).toMatch(/<\/site-\w+>\nThe reply was cut/);
  });

  it('keeps secrets out of the reply, the trace and the question', async () => {
    const asked = [];
    const result = await call(
      names.password,
      { password: 'p*ss <w>_rd' },
      { approve: (request) => asked.push(request) > 0 },
    );
    expect(app.posts()[0].body.get('password')).toBe('p*ss <w>_rd');
    expect(asked).toMatchObject([{ arguments: { password: '[redacted]' }, confirmation: 'user' }]);
    expect(result.text).toMatch(/password is now \W*redacted/);
    expect(JSON.stringify([result.text, result.trace])).not.toMatch(new RegExp(`_rd|${SESSION}`));
  });
});

describe('nothing is sent', () => {
  it.each([
    ['for a row that is not there', 'remove', { id: '9' }, 'hardwire_record_missing'],
    ['for a page that is not there', 'save', { id: '9' }, 'hardwire_record_missing'],
    ['if one ticked row is not there', 'bulk', { ids: ['1', '9'] }, 'hardwire_record_missing'],
    ['for an id that spells a route', 'remove', { id: '../plots/2' }, 'hardwire_record_missing'],
    ['for arguments that do not fit', 'remove', { id: 2, more: true }, 'hardwire_params_invalid'],
  ])('%s', async (_, tool, args, code) => {
    expect(await call(names[tool], args)).toMatchObject({ isError: true, status: 'refused', code });
    expect(app.posts()).toEqual([]);
  });

  it.each([
    ['address', 'action="/plots"', 'action="/plots/purge"'],
    ['query', 'action="/plots"', 'action="/plots?and=publish"'],
    ['button', 'Add plot', 'Buy plot'],
    ['field', 'name=crop', 'name=crops'],
    ['required fields', '<button>Add', '<input name=size required><button>Add'],
    ['method override', '<button>Add', '<input type=hidden name=_method value=delete><button>Add'],
  ])("if the form's %s drifted", async (_, from, to) => {
    rewrite(from, to);
    expect(await call(names.add, { name: 'New', crop: 'kale' })).toMatchObject({
      status: 'refused',
      code: 'hardwire_page_drifted',
    });
    expect(app.posts()).toEqual([]);
  });

  it.each(['..', '../account', '1/delete', '..%2Faccount', '..\\account', ''])(
    'for the path argument %j',
    async (id) => {
      const open = structuredClone(bindings);
      for (const binding of Object.values(open.ports)) delete binding.numeric;
      expect((await call(names.view, { id }, { bindings: open })).code).toBe('hardwire_params_invalid');
      await call(names.view, { id: '1?x=#y' }, { bindings: open });
      expect(app.log.map(({ url }) => url)).toEqual(['/plots/1%3Fx%3D%23y']);
    },
  );

  it('for an id that names a link which changes something', async () => {
    const link = {
      kind: 'destructive',
      basis: 'observed',
      page: '/plots',
      steps: [{ type: 'link', label: 'Purge', method: 'GET', url: '/plots/purge' }],
    };
    const open = structuredClone({ ...bindings, ports: { ...bindings.ports, purge: link } });
    for (const binding of Object.values(open.ports)) delete binding.numeric;
    expect((await call(names.view, { id: 'purge' }, { bindings: open })).code).toBe('hardwire_params_invalid');
    expect(app.log).toEqual([]);
  });

  it.each([
    ['a write', 'add', () => {}],
    ['a guessed read', 'list', (binding) => Object.assign(binding, { basis: 'guessed' })],
    ['a read that was seen to write', 'list', (binding) => Object.assign(binding, { kind: 'write' })],
  ])('for %s without approval', async (_, tool, edit) => {
    const edited = structuredClone(bindings);
    edit(edited.ports[names[tool].replaceAll('_', '-')]);
    expect((await call(names[tool], {}, { bindings: edited, approve: undefined })).code).toBe(
      'hardwire_approval_unavailable',
    );
    expect((await call(names[tool], {}, { bindings: edited, approve: () => false })).code).toBe(
      'hardwire_approval_denied',
    );
    expect(app.log).toEqual([]);
  });

  it('to a private address that only the panel names', async () => {
    const network = { resolve: async () => ['10.0.0.7'], connect: () => expect.unreachable() };
    const result = await call(
      names.list,
      {},
      { panel: { ...panel, origin: 'https://garden.example' }, origin: undefined, network },
    );
    expect(result.text).toContain('not a public address');
  });
});

describe('a reply is an error', () => {
  it.each([
    ['the sign-in page', { to: '/login' }, 'failed', 'Sign in'],
    ['an HTTP error', { status: 409, html: '<p>Somebody else is editing.</p>' }, 'failed', 'Somebody else is editing.'],
    ['a server error', { status: 502, html: '<p>Bad gateway</p>' }, 'unknown', 'outcome is unknown'],
    ['a lost connection', { drop: true }, 'unknown', 'outcome is unknown'],
    ['a redirect that would send it again', { status: 307, to: '/plots' }, 'unknown', 'not followed'],
    ['a redirect elsewhere', { to: `${elsewhere.origin}/plots` }, 'unknown', 'not followed'],
  ])('on %s, and the request is not repeated', async (_, reply, status, words) => {
    onPost(() => reply);
    const result = await call(names.add, { name: 'New' });
    expect(result).toMatchObject({ isError: true, status, text: expect.stringContaining(words) });
    expect([app.posts().length, elsewhere.log.length]).toEqual([1, 0]);
  });

  it.each([
    ['class=error', 'A plot needs a name.'],
    ['role=alert', 'A plot needs a name.'],
    ['', 'The name is required.'],
  ])('on a form that comes back with <p %s>', async (marks, message) => {
    rewrite('<p class=error>A plot needs a name.', `<p ${marks}>${message}`);
    expect(await call(names.add, {})).toMatchObject({
      code: 'hardwire_form_rejected',
      text: expect.stringContaining(`Message: ${message}`),
    });
  });

  it('but not for an error that was there before, an alert of success, or a word that was typed', async () => {
    rewrite('<h1>', '<p class=error>Your licence ends soon.</p><h1>');
    expect((await call(names.add, { name: 'New' })).isError).toBe(false);
    onPost(async (answer) => {
      answer();
      const html = await (await fetch(`${app.origin}/plots`, { headers: { cookie: `sid=${SESSION}` } })).text();
      return { html: html.replace('<h1>', '<p role=alert>Added "Invalid error".</p><h1>') };
    });
    expect((await call(names.add, { name: 'Invalid error' })).isError).toBe(false);
  });

  it('nor for success in a box that serves for errors too', async () => {
    onPost(() => ({ html: '<div class="notice notice-success settings-error">Settings saved.</div>' }));
    expect((await call(names.add, { name: 'New' })).isError).toBe(false);
  });
});

describe('the session', () => {
  it('is an error once it has ended', async () => {
    app.signedIn = false;
    expect((await call(names.list)).code).toBe('hardwire_signed_out');
    expect(await call(names.remove, { id: '1' })).toMatchObject({ status: 'refused', code: 'hardwire_signed_out' });
  });

  it('is begun, and begun again, by a sign-in', async () => {
    const { tools } = await call(names.list, {}, { cookies: '', signIn: '/login?user=ada&password=open sesame' });
    app.signedIn = false;
    expect((await tools.call(names.remove, { id: '1' })).isError).toBe(false);
    expect(app.posts().map(({ url }) => url)).toEqual(['/login', '/login', '/plots/1/delete']);
    expect((await call(names.list, {}, { signIn: '/login?user=ada&password=wrong' })).text).toContain(
      'did not accept the sign-in',
    );
  });

  it('sends only the cookies whose rules allow it, and those that the site sets', async () => {
    const lines = [
      'other.example\tTRUE\t/\tFALSE\t0\tforeign\t1',
      '127.0.0.1\tFALSE\t/account\tFALSE\t0\taside\t1',
      '127.0.0.1\tFALSE\t/\tFALSE\t1000\texpired\t1',
      '127.0.0.1 false / false 4102444800 spaced 1',
    ];
    app.intercept = (_, answer) => ({ ...answer(), headers: { 'set-cookie': 'fresh=1; Path=/' } });
    await call(names.add, { name: 'New' }, { cookies: `\uFEFF${COOKIES}\n${lines.join('\r\n')}` });
    expect(app.log.slice(0, 2).map(({ headers }) => headers.cookie.split('; ').sort())).toEqual([
      [`sid=${SESSION}`, 'spaced=1'],
      ['fresh=1', `sid=${SESSION}`, 'spaced=1'],
    ]);
  });

  it('names the line of a cookie file that it cannot read, and not what it holds', async () => {
    const error = await openTools({ panel, bindings, cookies: `${COOKIES}sid=hunter2` }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'hardwire_cookies_invalid', path: 'line 3' });
    expect(error.message).not.toContain('hunter2');
  });
});

it('refuses bindings that do not fit the panel', async () => {
  const id = names.remove.replaceAll('_', '-');
  const loose = { ...panel, ports: panel.ports.map((port) => (port.id === id ? { ...port, parameters: {} } : port)) };
  await expect(openTools({ panel: loose, bindings })).rejects.toThrow('which the port does not require');
  await expect(openTools({ panel, bindings: { ...bindings, ports: {} } })).rejects.toThrow('has no binding');
});
