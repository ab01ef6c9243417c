// What the test apps share: one JSON store, sessions in files, an access log, and a token that changes on every load.
import { createHash, randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

export const { STATE, PORT } = process.env;
const FILE = `${STATE}/data.json`;
mkdirSync(`${STATE}/sessions`, { recursive: true });

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
export const load = () => read(FILE);
export const hash = (text) => createHash('sha1').update(text).digest('hex');
export const token = () => randomBytes(16).toString('hex');
export const safe = (text) => String(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

export function change(edit) {
  const data = load();
  edit(data);
  writeFileSync(`${FILE}.new`, JSON.stringify(data));
  renameSync(`${FILE}.new`, FILE);
}

export const add = (list, record) => change((data) => data[list].push({ id: data[list].length + 11, ...record }));
export const drop = (list, goes) =>
  change((data) => Object.assign(data, { [list]: data[list].filter((one) => !goes(one)) }));
export const edit = (list, id, values) =>
  change((data) => Object.assign(data[list].find((one) => one.id === id) ?? {}, values));

export function toBin(id) {
  change((data) => data.bin.push(...data.crates.filter((one) => one.id === id)));
  drop('crates', (one) => one.id === id);
}

async function formOf(request, query) {
  const type = request.headers['content-type'] ?? '';
  const body = await buffer(request);
  if (body.length === 0) return query;
  if (type.includes('json')) return new Map(Object.entries(JSON.parse(body)));
  return new Response(body, { headers: { 'content-type': type } }).formData();
}

/**
 * A route's answer is HTML, or `{ to, status, type, body, json, headers }`. Any other is "204 No Content".
 * Only an app with a `guard` sets a cookie.
 */
export function serve(routes, guard) {
  createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://app');
    const { cookie = '', authorization = '' } = request.headers;
    const key = /(?:sid=|Bearer )(\w+)/.exec(`${cookie} ${authorization}`)?.[1] ?? token();
    const path = `${STATE}/sessions/${key}.json`;
    const session = existsSync(path) ? read(path) : {};
    const id = Number(/\/(\d+)/.exec(pathname)?.[1]);
    const route = `${request.method} ${pathname.replace(/\/\d+/, '/{id}')}`;
    const asked = { route, id, key, session, request, data: load(), form: await formOf(request, searchParams) };
    const given = routes[route] ? (guard?.(asked) ?? (await routes[route](asked))) : { status: 404, body: 'Lost' };
    const reply = typeof given === 'string' ? { body: given } : (given ?? { status: 204 });
    const { to, json, status = to ? 303 : 200, type = json ? 'application/json' : 'text/html; charset=utf-8' } = reply;
    writeFileSync(path, JSON.stringify({ ...session, seen: Date.now() }));
    appendFileSync(`${STATE}/access.log`, `${new Date().toISOString()} ${route} ${status}\n`);
    const cookies = guard && { 'set-cookie': `sid=${key}; Path=/` };
    response.writeHead(status, { 'content-type': type, ...cookies, ...(to && { location: to }), ...reply.headers });
    response.end(json ? JSON.stringify(json) : reply.body);
  }).listen(Number(PORT), '127.0.0.1');
}

export const document = (title, body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>${body}</html>`;

export const form = ({ session }, action, label, fields = '', attributes = '') =>
  `<form method="post" action="${action}" ${attributes}><input type="hidden" name="csrf" value="${session.csrf}">
   ${fields}<button>${label}</button></form>`;

/** Asks for the password everywhere but at /door, and for the last page's token in every POST of a form. */
export function doorkeeper({ route, session, form, request }) {
  if (!session.user && !route.endsWith(' /door')) return { to: '/door' };
  if (request.headers['hx-request']) return undefined;
  if (route.startsWith('POST') && form.get('csrf') !== session.csrf) return { status: 403, body: 'Stale' };
  session.csrf = token();
  return undefined;
}

const door = (asked) =>
  document('Door', form(asked, '/door', 'Leave', '<input name="who"><input name="word" type="password">'));

export const DOOR = {
  'GET /door': door,
  'POST /door': (asked) => {
    if (hash(asked.form.get('word')) !== asked.data.password) return door(asked);
    asked.session.user = asked.form.get('who');
    return { to: '/' };
  },
};
