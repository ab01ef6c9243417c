// A signed-in app with a token that changes on every load, a log of what reaches it, and faults to order.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { draftFromPages } from '../../../src/hardwire/index.js';

export const SESSION = 'f3a9c1d27be04c55';
export const COOKIES = `# Netscape HTTP Cookie File\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\t${SESSION}\n`;

const safe = (value) => String(value).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const seed = (count) =>
  new Map(
    Array.from({ length: count }, (_, at) => [String(at + 1), { name: `Plot ${at + 1}`, crop: `crop ${at + 1}` }]),
  );

export async function startGarden(count = 3) {
  const tokens = new Map();
  const token = (action) => {
    const value = randomBytes(12).toString('hex');
    tokens.set(value, action);
    return value;
  };
  const form = (action, inner) =>
    `<form method=post action="${action}"><input type=hidden name=csrf value="${token(action)}">${inner}</form>`;
  const page = (main) =>
    `<!doctype html><title>Garden</title><nav>Menu ${form('/logout', '<button>Sign out</button>')}</nav><main>${main}</main>`;
  const fields = ({ name = '', crop = '' }) =>
    `<label>Name <input name=name value="${safe(name)}"></label><label>Crop <input name=crop value="${safe(crop)}"></label>`;
  const row = ([
    id,
    { name },
  ]) => `<tr><td><input type=checkbox form=bulk name="ids[]" value=${id}><td><a href="/plots/${id}">${safe(name)}</a>
    <td>${form(`/plots/${id}/delete`, '<button>Delete</button>')}`;
  const list = (notice = '') =>
    page(`${notice}<h1>Plots</h1><table><tr><th><th>Name<th>${[...app.plots].map(row).join('')}</table>
    ${form('/bulk', '<select name=action><option value="">Choose<option value=delete>Delete<option value=archive>Archive</select><button>Apply</button>').replace('<form', '<form id=bulk')}
    ${form('/plots', `${fields({})}<select name=shed><option value=1>North<option value=2>South</select><input type=file name=plan><button>Add plot</button>`)}`);

  function route(method, path, body) {
    const [, id, verb] = /^\/plots\/(\d+)(?:\/(\w+))?$/.exec(path) ?? [];
    const plot = app.plots.get(id);
    if (id && !plot) return { status: 404, html: page('<p>No such plot.</p>') };
    if (method === 'GET') {
      if (plot)
        return { html: page(`<h1>${safe(plot.name)}</h1>${form(path, `${fields(plot)}<button>Save</button>`)}`) };
      if (path === '/account')
        return {
          html: page(
            form(
              path,
              '<label>New password <input type=password name=password></label><button>Change password</button>',
            ),
          ),
        };
      return path === '/plots' ? { html: list() } : { status: 404, html: page('<p>No such page.</p>') };
    }
    if (tokens.get(body.get('csrf')) !== path) return { status: 403, html: page('<p>The form has expired.</p>') };
    tokens.delete(body.get('csrf'));
    if (path === '/logout') return { to: '/login' };
    if (path === '/account')
      return { html: page(`<p>Your password is now ${safe(body.get('password'))}, in session ${SESSION}.</p>`) };
    if (path === '/bulk') for (const ticked of body.getAll('ids[]')) app.plots.delete(ticked);
    else if (verb) app.plots.delete(id);
    else if (!body.get('name')) return { html: list('<p class=error>A plot needs a name.</p>') };
    else app.plots.set(id ?? String(++count), { name: body.get('name'), crop: body.get('crop') });
    return { to: '/plots' };
  }

  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = new URLSearchParams(await text(request));
    const entry = { method, url, body, headers };
    app.log.push(entry);
    const signedIn = app.signedIn && headers.cookie?.includes(`sid=${SESSION}`);
    const answer = () => {
      if (url !== '/login') return signedIn ? route(method, url, body) : { to: '/login' };
      if (body.get('password') !== 'open sesame')
        return {
          html: '<form method=post><input name=user><input type=password name=password><button>Sign in</button></form>',
        };
      app.signedIn = true;
      response.setHeader('set-cookie', `sid=${SESSION}; HttpOnly`);
      return { to: '/plots' };
    };
    const { to, status = to ? 303 : 200, html = '', drop, headers: extra } = await app.intercept(entry, answer);
    if (drop) request.socket.destroy();
    else response.writeHead(status, { 'content-type': 'text/html', ...(to && { location: to }), ...extra }).end(html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const size = count;
  const app = {
    origin,
    posts: () => app.log.filter(({ method }) => method === 'POST'),
    reset() {
      count = size;
      Object.assign(app, { plots: seed(size), log: [], signedIn: true, intercept: (_, answer) => answer() });
    },
    /** A draft of its pages, with every kind taken as checked. */
    reviewedDraft() {
      const pages = ['/plots', '/plots/1', '/account'].map((path) => ({
        url: origin + path,
        html: route('GET', path).html,
      }));
      const draft = draftFromPages(pages, { origin });
      for (const binding of Object.values(draft.bindings.ports)) binding.basis = 'reviewed';
      const toolFor = (endpoint, kind) =>
        draft.panel.ports.find((port) => port.endpoint === endpoint && port.kind === kind).id.replaceAll('-', '_');
      const names = {
        list: toolFor('/plots', 'read'),
        view: toolFor('/plots/{id}', 'read'),
        add: toolFor('/plots', 'write'),
        save: toolFor('/plots/{id}', 'write'),
        remove: toolFor('/plots/{id}/delete', 'destructive'),
        bulk: toolFor('/bulk', 'destructive'),
        password: toolFor('/account', 'write'),
        signOut: toolFor('/logout', 'write'),
      };
      return { ...draft, names };
    },
    close: () => server.close().closeAllConnections(),
  };
  app.reset();
  return app;
}
