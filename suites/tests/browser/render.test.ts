import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { renderPage } from '../../../src/hardwire/render/render-page.js';
import { loopbackSite, PUBLIC, type Reply, redirectTo } from '../integration/toolkit/loopback.js';
import { hardwire } from '../unit/toolkit/run-cli.js';

const html = (body: string): Reply => ['text/html', `<!doctype html><body>${body}`];

async function render(routes: Record<string, Reply>, ...flags: string[]) {
  const { origin, network } = await loopbackSite(routes);
  return hardwire(['infer', origin, '--render', '--allow-private', '--json', ...flags], { network });
}

const argumentsByEndpoint = ({ candidates }) =>
  Object.fromEntries(
    candidates.map(({ endpoint, parameters }) => [endpoint, Object.keys(parameters.properties).sort().join(' ')]),
  );

describe('infer --render', () => {
  it('waits for a form that a slow request brings, after a redirect and an alert', async () => {
    const run = await render({
      '/': redirectTo('/app/'),
      '/app/': html(`<noscript><form action=/plain><input name=q></form></noscript><script>
        alert('hello');
        fetch('/form').then((reply) => reply.text()).then((text) => document.body.insertAdjacentHTML('beforeend', text));
      </script>`),
      '/form': (_request, response) => setTimeout(() => response.end('<form action=find><input name=q></form>'), 2000),
    });
    expect(argumentsByEndpoint(run.json())).toEqual({ '/app/find': 'q' });
  });

  it('opens shadow roots, and keeps each control with the form that the browser gives it', async () => {
    const run = await render({
      '/': html(`
        <form id=f method=post action=/outer>
          <input name=id><input name=childNodes><input name=getAttribute><input name=matches>
          <x-card><input name=slotted><span slot=label>Delete forever</span><input name=unslotted slot=none></x-card>
          <x-field name=custom></x-field><button>Save</button>
        </form>
        <table><form action=/table><tr><td><input name=cell></td></tr></form></table>
        <script>
          const shadow = (host, innerHTML) => {
            host.attachShadow({ mode: 'open' }).append(Object.assign(document.createElement('div'), { innerHTML }));
            return host.shadowRoot;
          };
          const root = shadow(document.querySelector('x-card'), '<input name=stray><input name=remote form=f><p></p>' +
            '<form id=f method=post action=/inner><slot></slot><input name=own><button><slot name=label></slot></button></form>');
          shadow(root.querySelector('p'), '<form action=/deep><input name=q></form>');
          customElements.define('x-field', class extends HTMLElement { static formAssociated = true; });
        </script>`),
    });
    expect(argumentsByEndpoint(run.json())).toEqual({
      '/outer': 'childNodes custom getAttribute id matches slotted unslotted',
      '/inner': 'own remote',
      '/deep': 'q',
      '/table': 'cell',
    });
    expect(run.json().candidates.find(({ endpoint }) => endpoint === '/inner').request.submitter.label).toBe(
      'Delete forever',
    );
  });

  it.each([
    ['an iframe', '<body><form method=post action=/outer><input name=a><iframe src=/admin/list></iframe></form>'],
    ['a frameset', '<frameset><frame src=/admin/list><frame src=/side></frameset>'],
  ])("reads its own origin's frames in %s, each at its own address", async (_name, page) => {
    const late = '<form method=post><input name=b></form><form method=post action=delete><input name=c></form>';
    const run = await render({
      '/': ['text/html', `<!doctype html>${page}`],
      '/side': html('<form method=post action=/outer><input name=a></form>'),
      '/admin/list': (_request, response) =>
        setTimeout(
          () =>
            response
              .writeHead(200, { 'content-type': 'text/html' })
              .end(`${late}<iframe sandbox srcdoc="<form action=/no><input name=d>"></iframe>`),
          1500,
        ),
    });
    expect(argumentsByEndpoint(run.json())).toEqual({ '/outer': 'a', '/admin/list': 'b', '/admin/delete': 'c' });
    expect(run.json().notes.join()).toContain('Frames of another origin are not read');
  });

  it('takes a page that never rests, and says so', async () => {
    const page = html(
      '<form action=/a><input name=q></form><p id=t></p><script>setInterval(() => t.textContent = Date.now(), 20)</script>',
    );
    const report = (await render({ '/': page }, '--timeout', '8000')).json();
    expect(argumentsByEndpoint(report)).toEqual({ '/a': 'q' });
    expect(report.notes.join()).toContain('still changing');
  });

  it.each<[string, Reply, string, ...string[]]>([
    ['a script that never ends', html('<script>for (;;);</script>'), 'in time', '--timeout', '1000'],
    [
      'an error page',
      (_request, response) => response.writeHead(500, { 'content-type': 'text/html' }).end('<form></form>'),
      'status 500',
    ],
    ['a dropped connection', (request) => request.socket.destroy(), 'could not be'],
  ])('fails on %s', async (_name, page, why, ...flags) => {
    expect(await render({ '/': page }, ...flags)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`^hardwire_infer_failed: .*${why}`),
    });
  });

  it('does not pass off the forms of another origin as its own', async () => {
    const routes: Record<string, Reply> = { '/there': html('<form><input name=q></form>') };
    const { origin, port, network } = await loopbackSite(routes, { 'site.test': () => [PUBLIC] });
    routes['/'] = redirectTo(`http://site.test:${port}/there`);
    const run = await hardwire(['infer', origin, '--render', '--allow-private'], { network });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('redirects to http://site.test') });
  });
});

describe('the guard, for every request of a page', () => {
  const CHANNELS = [
    'beacon',
    'events',
    'fetch',
    'frame',
    'named',
    'redirect',
    'script',
    'shared-worker',
    'socket',
    'style',
    'worker',
    'xhr',
  ];

  /** A public page tries every way to a private server. Both are this test's one server, so a leak shows in its log. */
  async function tryChannels(allowPrivate: boolean) {
    const udp = createSocket('udp4').bind(0, '127.0.0.1');
    await once(udp, 'listening');
    onTestFinished(() => void udp.close());
    let datagrams = 0;
    udp.on('message', () => datagrams++);

    const routes: Record<string, Reply> = {};
    const site = await loopbackSite(routes, { 'site.test': () => [PUBLIC], 'inside.test': () => ['127.0.0.1'] });
    const inside = `${site.origin}/private`;
    let turnAttempts = 0;
    site.server.on('clientError', (error, socket) => {
      // The magic cookie of a STUN or TURN message.
      if (error.rawPacket?.includes(Buffer.from('2112a442', 'hex'))) turnAttempts++;
      socket.destroy();
    });
    routes['/hop'] = redirectTo(`${inside}/redirect`);
    for (const name of ['worker', 'shared-worker'])
      routes[`/${name}.js`] = ['text/javascript', `fetch('${inside}/${name}')`];
    routes['/wait'] = (_request, response) => setTimeout(() => response.end(), 3000);
    routes['/'] =
      html(`<link rel=stylesheet href=${inside}/style><script src=${inside}/script></script><iframe src=${inside}/frame></iframe>
      <script>
        fetch('/wait').then((reply) => reply.text()); fetch('/hop'); fetch('${inside}/fetch'); fetch('http://inside.test:${site.port}/private/named');
        const xhr = new XMLHttpRequest(); xhr.open('GET', '${inside}/xhr'); xhr.send();
        navigator.sendBeacon('${inside}/beacon'); new EventSource('${inside}/events');
        new WebSocket('${inside.replace('http', 'ws')}/socket'); new Worker('/worker.js'); new SharedWorker('/shared-worker.js');
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' },
          { urls: 'turn:127.0.0.1:${site.port}?transport=tcp', username: 'a', credential: 'b' }] });
        peer.createDataChannel('x'); peer.setLocalDescription();
      </script>`);
    const page = await renderPage(`http://site.test:${site.port}/`, { network: site.network, allowPrivate });
    const reached = [...new Set(site.requests.flatMap((path) => path.split('/private/').slice(1)))].sort();
    return { ...site, page, reached, datagrams, turnAttempts };
  }

  it('lets none through', async () => {
    const { page, reached, dialled, datagrams, turnAttempts } = await tryChannels(false);
    expect({ reached, datagrams, turnAttempts }).toEqual({ reached: [], datagrams: 0, turnAttempts: 0 });
    expect(new Set(dialled)).toEqual(new Set([PUBLIC]));
    expect(page.refusedHosts).toEqual(['127.0.0.1', 'inside.test']);
  });

  it('is all that stops them: with allowPrivate each arrives, but for UDP', async () => {
    const { reached, datagrams, turnAttempts } = await tryChannels(true);
    expect({ reached, datagrams }).toEqual({ reached: CHANNELS, datagrams: 0 });
    expect(turnAttempts).toBeGreaterThan(0);
  });

  it('refuses a page that redirects inward', async () => {
    const routes: Record<string, Reply> = { '/private': html('') };
    const { origin, port, network, requests } = await loopbackSite(routes, { 'site.test': () => [PUBLIC] });
    routes['/'] = redirectTo(`${origin}/private`);
    await expect(renderPage(`http://site.test:${port}/`, { network })).rejects.toMatchObject({
      code: 'hardwire_origin_private',
    });
    expect(requests).not.toContain('/private');
  });
});
