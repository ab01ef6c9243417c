import { readFileSync } from 'node:fs';
import { JSDOM, VirtualConsole } from 'jsdom';

const POLYFILL = readFileSync(new URL('index.iife.js', import.meta.resolve('@mcp-b/webmcp-polyfill')), 'utf8');

/** Where and how a form submits. The polyfill does not say, but ports are paired by it. */
function targetOf(form) {
  const method = form.method === 'post' ? 'POST' : 'GET';
  const url = URL.parse(form.action) ?? new URL(form.ownerDocument.URL);
  url.hash = '';
  if (method === 'GET') url.search = '';
  return { method, url: url.href, encoding: form.enctype };
}

/**
 * The tool that the polyfill compiles from each form of a page, in page order.
 * jsdom loads no resources and, with `outside-only`, runs none of the page's scripts.
 */
export async function compileForms(html, url) {
  const { window } = new JSDOM(html, { url, runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  try {
    // The polyfill ignores a form that lacks either attribute, or that repeats another's name.
    const forms = [...window.document.forms];
    for (const [index, form] of forms.entries()) {
      form.setAttribute('toolname', `form-${index + 1}`);
      if (!form.getAttribute('tooldescription')) form.setAttribute('tooldescription', `Submit form ${index + 1}.`);
    }
    window.isSecureContext = true;
    window.eval(POLYFILL);
    const tools = new Map((await window.document.modelContext.getTools()).map((tool) => [tool.name, tool]));
    return forms.map((form, index) => {
      const tool = tools.get(`form-${index + 1}`);
      if (!tool) throw new Error(`the polyfill registered no tool for form ${index + 1}`);
      return { name: tool.name, description: tool.description, inputSchema: tool.inputSchema, target: targetOf(form) };
    });
  } finally {
    window.close();
  }
}
