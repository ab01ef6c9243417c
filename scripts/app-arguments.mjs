// Writes an app's arguments.json from what Chromium's own DOM says about its captured pages.
// Usage, after a build: node scripts/app-arguments.mjs corpus/apps/APP .cache/apps/pages/APP
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { launchChromium } from '../dist/platform/chromium.js';
import { writeTextFile } from '../dist/platform/files.js';

/** Runs in Chromium. Nothing in a page that DOMParser reads is loaded or run. */
function readArguments(html, selectors) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const typeOf = ([control, ...twins]) => {
    const many = twins.length > 0 || control.name.endsWith('[]');
    if (control.type === 'checkbox') return many ? 'choices' : 'boolean';
    if (control.type === 'radio') return 'choice';
    if (control.localName === 'select') return many || control.multiple ? 'choices' : 'choice';
    if (many) return 'strings';
    if (control.type === 'password') return 'secret';
    if (!['number', 'range'].includes(control.type)) return 'string';
    return Number.isInteger(Number(control.step)) ? 'integer' : 'number';
  };
  const found = selectors.flatMap((selector) => {
    const form = page.querySelector(selector);
    const controls = [...page.querySelectorAll('input, select, textarea')].filter(
      (control) =>
        form &&
        control.form === form &&
        control.name &&
        !control.matches(':disabled, [readonly]') &&
        !['hidden', 'file', 'submit', 'image', 'reset', 'button'].includes(control.type),
    );
    const types = [...Map.groupBy(controls, ({ name }) => name)].map(([name, group]) => [
      name,
      typeOf(group) + (group.some(({ required }) => required) ? '!' : ''),
    ]);
    return types.length > 0 ? [[selector, Object.fromEntries(types)]] : [];
  });
  // As text, since the driver would sort the keys.
  return JSON.stringify(Object.fromEntries(found));
}

const [folder, captures] = process.argv.slice(2);
const { pages, everywhere } = JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8'));
const { browser, close } = await launchChromium();
try {
  const lines = [];
  for (const [name, { forms }] of Object.entries(pages)) {
    const html = readFileSync(join(captures, `${basename(folder)}-${name}`, 'page.html'), 'utf8');
    const selectors = Object.entries({ ...everywhere, ...forms }).flatMap(([where, form]) => (form.none ? [] : where));
    lines.push(`    "${name}": ${await browser.execute(readArguments, html, selectors)}`);
  }
  const text = `{\n  "arguments": "portproof.app-arguments/1",\n  "pages": {\n${lines.join(',\n')}\n  }\n}\n`;
  await writeTextFile(join(folder, 'arguments.json'), text);
} finally {
  close();
}
