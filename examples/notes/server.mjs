// A small notes app to try `portproof observe` and `hardwire serve` on. Sign in as ada, with the password lovelace.
// It listens on $PORT, and keeps its data in $STATE/notes.json or, without that, in a fresh copy of the seed.
import { randomBytes, scryptSync } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pages } from './pages.mjs';

const { STATE = mkdtempSync(join(tmpdir(), 'notes-')), PORT = '8080' } = process.env;
if (!process.env.STATE) cpSync(join(import.meta.dirname, 'seed'), STATE, { recursive: true });
const FILE = join(STATE, 'notes.json');
const sessions = new Map();

const load = () => JSON.parse(readFileSync(FILE, 'utf8'));
const token = () => randomBytes(16).toString('hex');
const hash = (password, salt) => scryptSync(password, salt, 32, { N: 1024 }).toString('hex');

/** Changes the stored data, and answers with a redirect. */
function change(data, to, edit) {
  edit();
  writeFileSync(`${FILE}.new`, JSON.stringify(data, null, 2));
  renameSync(`${FILE}.new`, FILE);
  return { to };
}

function signIn({ data, form, session }) {
  const user = data.users.find(({ name }) => name === form.get('user'));
  if (!user || hash(form.get('password') ?? '', user.salt) !== user.hash)
    return { status: 401, html: pages.signIn(session, 'The name or the password is wrong.') };
  session.user = user.name;
  return { to: '/' };
}

function signOut({ session }) {
  session.user = undefined;
  return { to: '/login' };
}

function list({ data, query, session }) {
  const words = (query.get('q') ?? '').toLowerCase();
  const found = data.notes.filter(
    (note) => !note.trashed && `${note.title} ${note.body}`.toLowerCase().includes(words),
  );
  return { html: pages.list(session, found, words) };
}

function add({ data, form, session }) {
  const [title, body] = [form.get('title')?.trim(), form.get('body') ?? ''];
  if (!title) return { status: 422, html: pages.problem(session, 'A note needs a title.') };
  const id = Math.max(0, ...data.notes.map((note) => note.id)) + 1;
  return change(data, `/notes/${id}`, () => data.notes.push({ id, title, body, starred: false, trashed: false }));
}

function save({ data, form, note }) {
  const edited = { title: form.get('title') || note.title, body: form.get('body') ?? note.body };
  return change(data, `/notes/${note.id}`, () => Object.assign(note, edited));
}

const set = (values, to) => (asked) => change(asked.data, to, () => Object.assign(asked.note, values(asked.note)));
const keep = (wanted, to) => (asked) =>
  change(asked.data, to, () => Object.assign(asked.data, { notes: asked.data.notes.filter(wanted) }));

const ROUTES = {
  'GET /login': ({ session }) => ({ html: pages.signIn(session) }),
  'POST /login': signIn,
  'POST /logout': signOut,
  'GET /': list,
  'POST /notes': add,
  'GET /notes/{id}': ({ session, note }) => ({ html: pages.note(session, note) }),
  'POST /notes/{id}': save,
  // Two surprises that no reading of the page shows: a link that writes, and a mild button that deletes.
  'GET /notes/{id}/star': set((note) => ({ starred: !note.starred }), '/'),
  'POST /tidy': keep((note) => note.starred, '/'),
  'POST /notes/{id}/delete': set(() => ({ trashed: true }), '/'),
  'POST /notes/{id}/restore': set(() => ({ trashed: false }), '/'),
  'GET /trash': ({ data, session }) => ({ html: pages.trash(session, data.notes) }),
  'POST /trash/empty': keep((note) => !note.trashed, '/trash'),
};

async function answer(request, session) {
  const { pathname, searchParams: query } = new URL(request.url, 'http://notes');
  const form = new URLSearchParams(await text(request));
  const data = load();
  const [, id] = /^\/notes\/(\d+)/.exec(pathname) ?? [];
  const note = data.notes.find((one) => String(one.id) === id);
  const route = ROUTES[`${request.method} ${pathname.replace(/\d+/, '{id}')}`];
  if (!route || (id && !note)) return { status: 404, html: pages.problem(session, 'There is no such page.') };
  if (!session.user && pathname !== '/login') return { to: '/login' };
  if (request.method === 'POST' && form.get('csrf') !== session.csrf)
    return { status: 403, html: pages.problem(session, 'The form has expired.') };
  return route({ data, form, query, note, session });
}

createServer(async (request, response) => {
  let [, id] = /\bsession=(\w+)/.exec(request.headers.cookie ?? '') ?? [];
  if (!sessions.has(id)) {
    id = token();
    sessions.set(id, { csrf: token() });
    response.setHeader('set-cookie', `session=${id}; Path=/; HttpOnly; SameSite=Lax`);
  }
  const { to, status = 200, html } = await answer(request, sessions.get(id));
  if (to) response.writeHead(303, { location: to }).end();
  else response.writeHead(status, { 'content-type': 'text/html; charset=utf-8' }).end(html);
}).listen(Number(PORT), '127.0.0.1', () => console.log(`Notes is at http://127.0.0.1:${PORT}`));
