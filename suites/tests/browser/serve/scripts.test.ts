import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { openTools } from '../../../../src/hardwire/index.js';

// The list is drawn by a script. "Delete" has its id in the row, and "Water" only in a closure.
const PAGE = `<!doctype html><main><input placeholder=Name><button id=add>Add</button><ul></ul></main><script>
  const send = (method, url, body) => fetch(url, { method, body, headers: { 'x-token': document.cookie } }).catch(() => ({}));
  const act = async (...request) => { if (!(await send(...request)).ok) await send(...request); draw(); };
  const button = (label, onclick) => Object.assign(document.createElement('button'), { textContent: label, onclick });
  async function draw() {
    const plots = await (await fetch('/api/plots')).json();
    document.querySelector('ul').replaceChildren(...plots.map(({ id, name }) => {
      const row = Object.assign(document.createElement('li'), { textContent: name, id: 'plot-' + id });
      row.append(button('Delete', () => confirm('Sure?') && act('DELETE', '/api/plots/' + (name === 'Mixed up' ? 1 : id))));
      row.append(button('Water', () => act('POST', '/api/water', JSON.stringify({ id }))));
      return row;
    }));
  }
  add.onclick = () => act('POST', '/api/plots', JSON.stringify({ name: document.querySelector('input').value }));
  draw();
</script>`;

// Only the script adds the second field.
const FORM = `<form method=post action=/note><input name=title><button>Save</button></form>
  <script>document.forms[0].insertAdjacentHTML('afterbegin', '<input name=tag>')</script>`;

let [plots, changes, fault] = [[], [], undefined];
const server = createServer(async (request, response) => {
  const { method, url, headers } = request;
  const body = await text(request);
  if (headers.cookie !== 'sid=0123456789abcdef; xsrf=t0') return response.writeHead(401).end();
  if (url === '/') return response.setHeader('content-type', 'text/html').end(PAGE);
  if (url === '/form') return response.setHeader('content-type', 'text/html').end(FORM);
  if (method === 'GET') return response.setHeader('content-type', 'application/json').end(JSON.stringify(plots));
  changes.push(`${method} ${url} ${body} ${headers['x-token']}`);
  if (fault) return fault(request, response);
  plots =
    url === '/api/plots'
      ? [...plots, { id: 9, ...JSON.parse(body) }]
      : plots.filter(({ id }) => url !== `/api/plots/${id}`);
  return response.end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;

const bound = (step, sends) => ({
  kind: 'write',
  basis: 'observed',
  page: '/',
  script: true,
  steps: [{ type: 'script', ...step }],
  sends,
});
const ports = {
  note: {
    kind: 'write',
    basis: 'observed',
    page: '/form',
    steps: [
      { type: 'form', label: 'Save', method: 'POST', url: '/note', fields: { tag: { name: 'tag', type: 'text' } } },
    ],
  },
  add: bound({ label: 'Add', fields: { name: { name: 'Name', type: 'text' } } }, { method: 'POST', url: '/api/plots' }),
  remove: bound({ label: 'Delete', attributes: { id: 'plot-{id}' } }, { method: 'DELETE', url: '/api/plots/{id}' }),
  water: bound({ label: 'Water' }, { method: 'POST', url: '/api/water', values: [{ name: 'id', value: '{id}' }] }),
};
const portOf = (id, key) => ({
  id,
  kind: 'write',
  summary: id,
  parameters: { properties: { [key]: { type: 'string' } }, required: [key] },
});
const tools = await openTools({
  panel: {
    panel: 'hardwire.panel/1',
    origin,
    ports: [portOf('note', 'tag'), portOf('add', 'name'), portOf('remove', 'id'), portOf('water', 'id')],
  },
  bindings: { bindings: 'hardwire.bindings/1', origin, ports },
  origin,
  cookies: '#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\t0123456789abcdef\n127.0.0.1\tFALSE\t/\tFALSE\t0\txsrf\tt0',
  approve: () => true,
});

beforeEach(() => {
  [plots, changes, fault] = [['Pond', 'Orchard', 'Mixed up'].map((name, at) => ({ id: at + 1, name })), [], undefined];
});
afterAll(() => {
  tools.close();
  server.close().closeAllConnections();
});

it('fills in a scripted page, and replies with what it then shows', async () => {
  const { text } = await tools.call('add', { name: 'Bog' });
  expect(changes, text).toEqual(['POST /api/plots {"name":"Bog"} xsrf=t0']);
  expect(text).toContain('Bog `remove {"id":"9"}`');
});

it("turns to Chromium for a field that the page's script adds", async () => {
  await tools.call('note', { tag: 'soil' });
  expect(changes).toEqual(['POST /note tag=soil&title= undefined']);
});

it.each([
  ['its row', 'remove', 'DELETE /api/plots/2  xsrf=t0'],
  ['its request alone', 'water', 'POST /api/water {"id":2} xsrf=t0'],
])('acts on the record that %s names', async (_, tool, request) => {
  expect((await tools.call(tool, { id: '2' })).isError).toBe(false);
  expect(changes).toEqual([request]);
});

it("holds back a script's request for another record", async () => {
  expect((await tools.call('remove', { id: '3' })).trace.outcome).toEqual({
    status: 'refused',
    code: 'hardwire_record_missing',
  });
  expect(changes).toEqual([]);
});

it.each([
  ['is lost', (request) => request.socket.destroy(), 'outcome is unknown'],
  ['is an error', (_, response) => response.writeHead(409).end('It is in use.'), 'It is in use.'],
])('lets neither Chromium nor the script try again when the reply %s', async (_, reply, words) => {
  fault = reply;
  expect(await tools.call('remove', { id: '2' })).toMatchObject({
    isError: true,
    text: expect.stringContaining(words),
  });
  expect(changes).toHaveLength(1);
});
