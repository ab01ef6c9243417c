// Scores Chromium's own WebMCP form compiler. It needs Chromium with WebMCP, and ChromeDriver:
//
//   portproof corpus --module examples/webmcp-chromium/adapter.mjs
import { once } from 'node:events';
import { createServer } from 'node:http';
import { launchChromium } from '../../dist/platform/chromium.js';

// Under this policy a page loads nothing and runs no script. A sandbox would keep its forms from becoming tools.
const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'",
};

let page = '';
const server = createServer((_request, response) => response.writeHead(200, HEADERS).end(page));
await once(server.listen(0, '127.0.0.1'), 'listening');
const { browser } = await launchChromium({ args: ['--enable-features=WebMCP'] });

/** Runs in the page. WebMCP compiles only the forms that have a name of their own and a description. */
async function compileForms() {
  if (!document.modelContext) throw new Error('this Chromium has no WebMCP');
  const forms = [...document.forms];
  for (const [index, form] of forms.entries()) {
    form.setAttribute('toolname', `form-${index + 1}`);
    const button = form.querySelector('button, [type=submit]');
    const words = form.getAttribute('tooldescription') || button?.textContent.trim() || button?.value;
    form.setAttribute('tooldescription', words || 'Submit');
  }
  // Registration is asynchronous, and a form that never registers runs into the driver's timeout.
  for (;;) {
    const tools = await document.modelContext.getTools();
    if (tools.filter(({ name }) => /^form-\d+$/.test(name)).length === forms.length) {
      return JSON.stringify(tools.map(({ window: _window, ...tool }) => tool));
    }
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export async function inferFromHtml(html) {
  // A page that refreshes would be gone before it is read.
  page = html.replace(/http-equiv/gi, 'data-equiv');
  await browser.url(`http://127.0.0.1:${server.address().port}/`);
  return { tools: JSON.parse(await browser.execute(compileForms)) };
}
