import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { generate } from 'selfsigned';
import { afterAll, beforeAll } from 'vitest';
import { launchChromium } from '../../../../src/platform/chromium.js';

/** Only catches a press that sends nothing. */
const PATIENCE_MS = 15_000;

/** A request in a form that can be compared: one character a byte, and a fixed multipart boundary. */
export function onTheWire(method: string, url: string, contentType = '', body: string | Uint8Array = '') {
  const [encoding, boundary] = contentType.split('; boundary=');
  const bytes = Buffer.from(body).toString('latin1');
  return { method, url, encoding, body: boundary ? bytes.replaceAll(boundary, 'BOUNDARY') : bytes };
}

async function listen(server: http.Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

/**
 * Chromium with scripts off, for which every host is our loopback server. A page is thus opened at its own address,
 * and Chromium itself resolves its actions, while nothing that it names can be contacted.
 */
async function startRecorder() {
  const navigations = new EventEmitter();
  let nextPage: Buffer | undefined;

  const handle = async (request: http.IncomingMessage, response: http.ServerResponse) => {
    const { method, url, headers, socket } = request;
    const body = await buffer(request);
    if (!headers.accept?.startsWith('text/html')) return response.writeHead(404).end();
    if (nextPage) {
      // No charset here: the page's own declaration decides.
      response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end(nextPage);
      nextPage = undefined;
      return;
    }
    // 204 leaves the page in place for the next press.
    response.writeHead(204, { 'cache-control': 'no-store' }).end();
    const address = `${'encrypted' in socket ? 'https' : 'http'}://${headers.host}${url}`;
    navigations.emit('request', onTheWire(method, address, headers['content-type'], body));
  };
  const { private: key, cert } = await generate(undefined, { keyType: 'ec', algorithm: 'sha256' });
  const servers = [https.createServer({ key, cert }, handle), http.createServer(handle)];
  const [secure, plain] = await Promise.all(servers.map(listen));

  const { browser, close } = await launchChromium({
    args: [
      `--host-resolver-rules=MAP *:443 ${secure}, MAP * ${plain}`,
      '--no-proxy-server',
      '--ignore-certificate-errors',
      '--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
    ],
    prefs: { 'profile.default_content_setting_values.javascript': 2, 'profile.mixed_forms_warnings': false },
  });

  return {
    browser,
    async open(url: string, page: Buffer) {
      nextPage = page;
      await browser.navigateTo(url);
    },
    /** The request that reaches the server when `script` runs in the page. */
    async record(script, ...args) {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const [[request]] = await Promise.all([
        once(navigations, 'request', { signal }),
        browser.execute(script, ...args),
      ]);
      return request;
    },
    close() {
      close();
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}

export type Recorder = Awaited<ReturnType<typeof startRecorder>>;

/** One recorder for all the tests of a file. */
export function useRecorder(): Recorder {
  const recorder = {} as Recorder;
  beforeAll(async () => {
    Object.assign(recorder, await startRecorder());
  });
  afterAll(() => recorder.close?.());
  return recorder;
}
