import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { runCorpus } from '../../../../dist/harness/corpus/index.js';
import { inferFromHtml } from '../../../../examples/webmcp-polyfill/adapter.mjs';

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
    expect((await inferFromHtml(page, { url: origin })).tools).toHaveLength(1);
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
