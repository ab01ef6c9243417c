import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { runCorpus } from '../../../../dist/harness/corpus/index.js';
import { inferFromHtml, toPanelDraft } from '../../../../examples/webmcp-polyfill/adapter.mjs';
import { normalizePanel } from '../../../../src/hardwire/format/index.js';

const portsOf = async (html, origin = 'https://shop.example') =>
  normalizePanel(toPanelDraft(await inferFromHtml(html, { origin }))).ports;

test("the polyfill's schemas become a valid panel, whatever the controls are called", async () => {
  const years = Array.from({ length: 65 }, (_, index) => `<option>${1950 + index}`).join('');
  const [port] = await portsOf(`<form action="/save?x=1" method=post>
    <input name="user[age]" type=number required><input name="user_age_" type=number step=0.5>
    <input name=prototype type=checkbox><select name=1st>${years}</select>
    <select name=tags multiple><option>a<option>a<option>b</select></form>`);
  expect(port).toMatchObject({ kind: 'write', endpoint: '/save?x=1' });
  expect(port.parameters.required).toEqual(['user_age_']);
  expect(port.parameters.properties).toEqual({
    user_age_: { type: 'integer' },
    user_age__: { type: 'number' },
    prototype_: { type: 'boolean' },
    _1st: { type: 'string' },
    tags: { type: 'array', items: { type: 'string', enum: ['a', 'b'] } },
  });
});

test('a page without a form is a coded error', async () => {
  await expect(portsOf('<p>Closed')).rejects.toMatchObject({ code: 'hardwire_infer_failed' });
});

test('nothing in a page runs or loads', async () => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  try {
    const page = `<link rel=stylesheet href=/a.css><script src=/a.js></script><iframe src=/frame></iframe>
      <form><input name=kept></form><script>document.forms[0].remove()</script>`;
    expect(await portsOf(page, origin)).toHaveLength(1);
    await fetch(`${origin}/last`);
    expect(asked).toEqual(['/last']);
  } finally {
    server.close().closeAllConnections();
  }
});

test('the harness gives it full marks for plain controls, and notices the Rails checkbox that it drops', async () => {
  const { cases } = await runCorpus({
    paths: ['corpus/fixtures/rails-sign-in', 'corpus/fixtures/webmcp-restaurant'],
    module: 'examples/webmcp-polyfill/adapter.mjs',
    jobs: 1,
  });
  const { 'rails-sign-in': rails, 'webmcp-restaurant': restaurant } = Object.fromEntries(cases.map((c) => [c.id, c]));
  expect(restaurant.argumentScore).toBe(100);
  expect(rails.findings).toContainEqual(
    expect.objectContaining({ code: 'argument-missing', argument: 'user_remember_me' }),
  );
});
