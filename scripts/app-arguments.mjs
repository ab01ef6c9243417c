// Writes an app's arguments.json from what Chromium's own DOM says about its captured pages.
// Usage: node scripts/app-arguments.mjs corpus/apps/APP .cache/apps/pages/APP
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';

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
  return Object.fromEntries(found);
}

const [folder, captures] = process.argv.slice(2);
const { pages, everywhere } = JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8'));
const inputs = Object.entries(pages).map(([name, { forms }]) => [
  readFileSync(join(captures, `${basename(folder)}-${name}`, 'page.html'), 'utf8'),
  Object.entries({ ...everywhere, ...forms }).flatMap(([selector, { operations }]) => (operations ? selector : [])),
]);

const scratch = mkdtempSync(join(tmpdir(), 'portproof-oracle-'));
try {
  const results = `${JSON.stringify(inputs).replaceAll('<', '\\u003c')}.map((input) => (${readArguments})(...input))`;
  const script = `document.body.textContent = encodeURIComponent(JSON.stringify(${results}))`;
  writeFileSync(join(scratch, 'oracle.html'), `<meta charset="utf-8"><body><script>${script}</script>`);
  const flags = [
    ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking'],
    ...['--disable-component-update', '--disable-sync', '--host-resolver-rules=MAP * ~NOTFOUND'],
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--user-data-dir=${join(scratch, 'profile')}`,
    '--dump-dom',
  ];
  const dom = execFileSync('chromium', [...flags, pathToFileURL(join(scratch, 'oracle.html')).href], { stdio: 'pipe' });
  const found = JSON.parse(decodeURIComponent(/<body>([^<]*)/.exec(dom)[1]));
  const lines = Object.keys(pages).map((name, index) => `    "${name}": ${JSON.stringify(found[index])}`);
  const text = `{\n  "arguments": "portproof.app-arguments/1",\n  "pages": {\n${lines.join(',\n')}\n  }\n}\n`;
  writeFileSync(join(folder, 'arguments.json'), text);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
