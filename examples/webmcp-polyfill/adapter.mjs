// Scores the form compiler of @mcp-b/webmcp-polyfill, which needs jsdom@26 beside it:
//
//   portproof corpus --module examples/webmcp-polyfill/adapter.mjs
import { readFileSync } from 'node:fs';
import { JSDOM, VirtualConsole } from 'jsdom';

const POLYFILL = readFileSync(new URL('index.iife.js', import.meta.resolve('@mcp-b/webmcp-polyfill')), 'utf8');

export async function inferFromHtml(html, { url }) {
  // jsdom loads no resources and, with `outside-only`, runs none of the page's scripts.
  const { window } = new JSDOM(html, { url, runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  try {
    // WebMCP compiles only the forms that have a name of their own and a description.
    for (const [index, form] of [...window.document.forms].entries()) {
      form.setAttribute('toolname', `form-${index + 1}`);
      const button = form.querySelector('button, [type=submit]');
      const words = form.getAttribute('tooldescription') || button?.textContent.trim() || button?.value;
      form.setAttribute('tooldescription', words || 'Submit');
    }
    window.isSecureContext = true;
    window.eval(POLYFILL);
    const tools = await window.document.modelContext.getTools();
    return { tools: tools.map(({ window: _window, ...tool }) => tool) };
  } finally {
    window.close();
  }
}
