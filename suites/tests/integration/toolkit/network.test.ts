import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { fetchPage, inferFromUrl, probeOrigin } from '../../../../src/hardwire/index.js';
import { guardedFetch } from '../../../../src/hardwire/network/guarded-fetch.js';
import { hardwire } from '../../unit/toolkit/run-cli.js';
import { loopbackSite, PUBLIC, type Reply, redirectTo } from './loopback.js';

const JSON_TYPE = 'application/json';
const PRIVATE = { code: 'hardwire_origin_private' };
const panelAt = (origin) =>
  JSON.stringify({ panel: 'hardwire.panel/1', origin, ports: [{ id: 'a', kind: 'read', summary: 'A.' }] });

async function probe(routes: Record<string, Reply>, timeoutMs = 30_000) {
  const site = await loopbackSite(routes);
  const report = await probeOrigin(site.origin, { allowPrivate: true, network: site.network, timeoutMs });
  return { ...site, report, entry: (id) => report.probes.find((entry) => entry.id === id) };
}

describe('probe', () => {
  const everything: Record<string, Reply> = {
    '/.well-known/hardwire.json': (request, response) =>
      response.writeHead(200, { 'content-type': JSON_TYPE }).end(`\ufeff${panelAt(`http://${request.headers.host}`)}`),
    '/.well-known/mcp.json': ['Application/JSON; charset=utf-8', '{}'],
    '/openapi.json': ['application/vnd.oai.openapi+json', '{}'],
    '/.well-known/agent-card.json': [JSON_TYPE, '{}'],
    '/.well-known/x402': [JSON_TYPE, '{}'],
    '/llms.txt': ['text/plain', '# Site'],
    '/': ['text/html', '<LINK href="/mcp" rel="alternate">'],
  };

  it('gives 100 for every signal, in eight requests', async () => {
    const { report, requests, entry } = await probe(everything);
    expect(report).toMatchObject({
      score: 100,
      missing: [],
      blockedByRobots: false,
      page: { declaresMcpLink: true, declaresWebMcpMeta: false },
    });
    expect(report.probes.map(({ id }) => id).join(' ')).toBe(
      'root webmcp agent-card hardwire mcp x402 llms openapi robots',
    );
    expect(entry('hardwire').panel).toEqual({ valid: true, ports: 1, origin: report.origin });
    expect(requests).toHaveLength(8);
  });

  it.each([
    ['User-agent: *\nDisallow: /', 25],
    ['\ufeffuser-agent: a\r\nUSER-AGENT: *\r\ndisallow: /* # all', 25],
    ['User-agent: *\nDisallow: /\nAllow: /', 100],
    ['User-agent: *\nDisallow: /\nAllow: /.well-known/', 100],
    ['User-agent: *\nDisallow: /\nAllow: /*.json$', 100],
    ['User-agent: a\nAllow: /x\n\nUser-agent: *\nDisallow: /\nAllow: /robots.txt', 25],
    ['User-agent: *\nDisallow: /$', 100],
    ['User-agent: a\nDisallow: /\n\nUser-agent: *\nDisallow: /admin', 100],
  ])('with robots.txt %j scores %i', async (rules, score) => {
    expect((await probe({ ...everything, '/robots.txt': ['text/plain', rules] })).report.score).toBe(score);
  });

  const CLOSED = 'User-agent: *\nDisallow: /\n';
  const answering =
    (status: number, body = ''): Reply =>
    (_request, response) =>
      response.writeHead(status).end(body);

  it.each([
    ['is redirected', redirectTo('/moved.txt'), 25],
    ['is redirected for ever', redirectTo('/robots.txt'), 100],
    ['has no type', answering(200, CLOSED), 25],
    ['is large', answering(200, CLOSED + '# filler\n'.repeat(100_000)), 25],
    ['fails', answering(503), 25],
    ['is cut off', (request) => request.socket.destroy(), 25],
    ['is forbidden', answering(403, CLOSED), 100],
  ])('follows RFC 9309 when robots.txt %s', async (_, reply, score) => {
    const { report } = await probe({ ...everything, '/robots.txt': reply, '/moved.txt': ['text/plain', CLOSED] });
    expect(report.score).toBe(score);
  });

  it('follows robots.txt to no private address', async () => {
    const names = { 'site.example': () => [PUBLIC], 'inner.example': () => ['10.0.0.7'] };
    const { network, dialled } = await loopbackSite({ '/robots.txt': redirectTo('http://inner.example/r') }, names);
    const fetchImpl = (url, init) => guardedFetch({ network })(url.replace('https:', 'http:'), init);
    expect(await probeOrigin('https://site.example', { fetchImpl })).toMatchObject({ blockedByRobots: true });
    expect(new Set(dialled)).toEqual(new Set([PUBLIC]));
  });

  it('gives nothing for look-alikes, and follows no redirect', async () => {
    const { report, entry, requests } = await probe({
      '/.well-known/hardwire.json': [JSON_TYPE, panelAt('https://other.example')],
      '/.well-known/mcp.json': ['text/html', '{}'],
      '/openapi.json': [JSON_TYPE, '[]'],
      '/.well-known/agent-card.json': redirectTo('/moved'),
      '/.well-known/x402': [JSON_TYPE, '{'],
      '/llms.txt': ['text/plain', ' \n'],
      '/': ['text/html', '<link '.repeat(80_000)],
    });
    expect(report).toMatchObject({ score: 0, signals: [] });
    expect(entry('hardwire').panel).toMatchObject({ valid: false, code: 'hardwire_origin_mismatch' });
    expect(entry('agent-card')).toMatchObject({ status: 302, redirect: '/moved' });
    expect(requests).not.toContain('/moved');
  });

  it('bounds bodies at 512 KiB, counted after decompression', async () => {
    const { entry } = await probe({
      '/llms.txt': ['text/plain', 'a'.repeat(512 * 1024)],
      '/': ['text/html', 'a'.repeat(512 * 1024 + 1)],
      '/openapi.json': (_request, response) =>
        response
          .writeHead(200, { 'content-type': JSON_TYPE, 'content-encoding': 'gzip' })
          .end(gzipSync(`{}${' '.repeat(8e6)}`)),
      '/robots.txt': (request) => request.socket.destroy(),
    });
    expect(entry('llms').ok).toBe(true);
    for (const id of ['root', 'openapi']) expect(entry(id)).toMatchObject({ status: 0, error: 'body_too_large' });
    expect(entry('robots')).toMatchObject({ status: 0, error: 'network' });
  });

  it('gives up on a silent server and on a dripping body', async () => {
    const drip: Reply = (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/plain' });
      const timer = setInterval(() => response.write('a'), 10);
      response.on('close', () => clearInterval(timer));
    };
    const { entry } = await probe({ '/': () => {}, '/llms.txt': drip }, 300);
    for (const id of ['root', 'llms']) expect(entry(id)).toMatchObject({ status: 0, error: 'timeout' });
  });

  it('uses a given fetchImpl, and does not wait for one that ignores its signal', async () => {
    const { origin, network } = await loopbackSite({});
    const fetchImpl = async (url) =>
      url.endsWith('/llms.txt') ? new Response('hello') : new Promise<Response>(() => {});
    const options = { fetchImpl, network, allowPrivate: true };
    expect(await probeOrigin(origin, { ...options, timeoutMs: 300 })).toMatchObject({ score: 5, signals: ['llms'] });
    await expect(probeOrigin(origin, { ...options, timeoutMs: 1.5 })).rejects.toMatchObject({
      code: 'hardwire_probe_invalid',
      path: 'timeoutMs',
    });
  });

  it('exits 1 under the threshold', async () => {
    const { origin, network } = await loopbackSite({ '/llms.txt': ['text/plain', 'a'] });
    const run = (...flags) => hardwire(['probe', origin, '--allow-private', ...flags], { network });
    expect(await run()).toMatchObject({ status: 1, stdout: expect.stringContaining('score 5 (threshold 40)') });
    const passing = await run('--fail-under', '5', '--json');
    expect([passing.status, passing.json().threshold]).toEqual([0, 5]);
  });
});

describe('inference from a URL', () => {
  it('fetches the page, and prefers the HTTP charset', async () => {
    const html = '<meta charset=utf-8><form action=find><select name=c><option>café<option>thé</select></form>';
    const { origin } = await loopbackSite({
      '/a/b?c': ['text/html; charset="ISO-8859-1"', Buffer.from(html, 'latin1')],
    });
    const { candidates } = await inferFromUrl(`${origin}/a/b?c`, { allowPrivate: true });
    expect(candidates[0]).toMatchObject({
      endpoint: '/a/find',
      request: { charset: 'windows-1252' },
      parameters: { properties: { c: { enum: ['café', 'thé'] } } },
    });
  });

  it.each<[Reply, string]>([
    [undefined, 'status 404'],
    [[JSON_TYPE, '{}'], 'not HTML'],
    [redirectTo('/en'), '/en; give that address'],
    [['text/html', ' '.repeat(8 * 1024 * 1024 + 1)], 'larger than 8 MiB'],
  ])('says why a page is of no use %#', async (reply, why) => {
    const { origin, network } = await loopbackSite({ '/': reply });
    await expect(inferFromUrl(origin, { allowPrivate: true, network })).rejects.toMatchObject({
      code: 'hardwire_infer_failed',
      path: 'origin',
      detail: expect.stringContaining(why),
    });
  });
});

describe('the guard', () => {
  it.each([[['127.0.0.1']], [['::ffff:127.0.0.1']], [[PUBLIC, '::1']], [['not an address']]])(
    'refuses a name that resolves to %j',
    async (addresses) => {
      const { network, dialled } = await loopbackSite({}, { 'a.test': () => addresses });
      await expect(inferFromUrl('https://a.test', { network })).rejects.toMatchObject(PRIVATE);
      await expect(probeOrigin('https://a.test', { network })).rejects.toMatchObject(PRIVATE);
      expect(dialled).toEqual([]);
    },
  );

  it('connects to the address that it checked, and checks every connection', async () => {
    const answers = [[PUBLIC], ['127.0.0.1']];
    const { network, dialled, lookups } = await loopbackSite(
      { '/': ['text/plain', 'hi'] },
      { 'a.test': () => answers.shift() },
    );
    const get = () => fetchPage('http://a.test/', { network, allowPrivate: false });
    expect(await get()).toEqual({ status: 200, contentType: 'text/plain', body: 'hi' });
    expect(lookups).toEqual(['a.test']);
    await expect(get()).rejects.toMatchObject(PRIVATE);
    expect(dialled).toEqual([PUBLIC]);
  });

  it('starts TLS for the name, on the checked connection', async () => {
    const { network, server, dialled } = await loopbackSite({}, { 'a.test': () => [PUBLIC] });
    let hello = '';
    server.on('clientError', (error, socket) => {
      hello = error.rawPacket.toString('latin1');
      socket.destroy();
    });
    expect(await fetchPage('https://a.test/', { network, allowPrivate: false })).toMatchObject({ error: 'network' });
    expect([hello[0], hello.includes('a.test'), dialled]).toEqual(['\x16', true, [PUBLIC]]);
  });

  it('counts the lookup against the timeout', async () => {
    const { network } = await loopbackSite({}, { 'a.test': () => new Promise(() => {}) as never });
    expect(await fetchPage('http://a.test/', { network, timeoutMs: 50 })).toMatchObject({ error: 'timeout' });
  });

  it.each(['probe', 'infer'])('stops hardwire %s at a loopback origin', async (command) => {
    const { origin, network, requests } = await loopbackSite({});
    expect(await hardwire([command, origin], { network })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^hardwire_origin_private: /),
    });
    expect(requests).toEqual([]);
  });
});
