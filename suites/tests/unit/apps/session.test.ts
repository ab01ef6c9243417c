import { expect, it } from 'vitest';
import { Session } from '../../../../src/harness/apps/written/session.js';

const ORIGIN = 'http://127.0.0.1:8000';

function sessionAnswering(...answers) {
  const sent = [];
  const session = new Session(ORIGIN, async (url, { method, body, headers }) => {
    sent.push({ url, method, body, cookie: headers.cookie });
    return new Response(null, answers.shift());
  });
  return { session, sent };
}

const ELSEWHERE = ['http://127.0.0.1:8001/', '//example.test/', 'https://127.0.0.1:8000/', `${ORIGIN}@example.test/`];

it.each(ELSEWHERE)('sends nothing to %s, directly or by a redirect', async (url) => {
  const { session, sent } = sessionAnswering({ status: 307, headers: { location: url } });
  await expect(session.send({ method: 'POST', url })).rejects.toMatchObject({ code: 'portproof_app_left' });
  await expect(session.send({ method: 'POST', url: '/a' })).rejects.toMatchObject({ code: 'portproof_app_left' });
  expect(sent.map((request) => request.url)).toEqual([`${ORIGIN}/a`]);
});

it('follows redirects as a browser does, keeping and dropping cookies on the way', async () => {
  const { session, sent } = sessionAnswering(
    { status: 307, headers: { location: 'b', 'set-cookie': 'id=1=2; Path=/' } },
    { status: 302, headers: { location: '/c#top', 'set-cookie': 'id=; Expires=Thu, 01 Jan 1970 00:00:01 GMT' } },
  );
  await session.send({ method: 'POST', url: '/a', body: 'x=1' });
  expect(sent).toEqual([
    { url: `${ORIGIN}/a`, method: 'POST', body: 'x=1', cookie: '' },
    { url: `${ORIGIN}/b`, method: 'POST', body: 'x=1', cookie: 'id=1=2' },
    { url: `${ORIGIN}/c`, method: 'GET', body: undefined, cookie: '' },
  ]);
});
