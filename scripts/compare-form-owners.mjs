// Compares which form owns each control with Chromium's answer, on a .jsonl or .jsonl.gz file of {id, html} pages.
// Nothing in the pages loads or runs. suites/tests/browser/oracle/README.md says why each is parsed twice.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { listControlOwners } from '../dist/hardwire/infer/page/form-owner.js';
import { launchChromium } from '../dist/platform/chromium.js';

const TARGET_PERCENT = 99.5;

const OFFLINE = ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server'];
/** Frames inherit its policy. */
const HOST_PAGE = `data:text/html,<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`;

/** Runs in Chromium, whose parser keeps a form pointer only for a document that has a frame. */
function listInBrowser(html) {
  const list = (page) => {
    const all = (selector) =>
      [...Document.prototype.querySelectorAll.call(page, selector)].filter(
        ({ namespaceURI }) => namespaceURI === document.body.namespaceURI,
      );
    const forms = all('form');
    return all('input, button, select, textarea').map((control) => ({
      tag: control.localName,
      name: control.name,
      form: control.form && forms.indexOf(control.form),
    }));
  };
  const frame = document.createElement('iframe');
  frame.sandbox = 'allow-same-origin';
  frame.hidden = true;
  const framed = document.body.appendChild(frame).contentDocument;
  framed.write(html);
  Document.prototype.close.call(framed);
  const lists = [list(new DOMParser().parseFromString(html, 'text/html')), list(framed)];
  frame.remove();
  return lists;
}

/** Owners by tag, name and repeat, so that a control that only one side has does not shift the rest. */
function byControl(controls) {
  const repeats = new Map();
  return new Map(
    controls.map(({ tag, name, form }) => {
      const control = `<${tag} name=${JSON.stringify(name)}>`;
      repeats.set(control, (repeats.get(control) ?? 0) + 1);
      return [`${control} #${repeats.get(control)}`, form === null ? 'no form' : `form ${form}`];
    }),
  );
}

function readPages(path) {
  const bytes = readFileSync(path);
  const lines = new TextDecoder().decode(/\.gz$/i.test(path) ? gunzipSync(bytes) : bytes).split('\n');
  return lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      const { id = `line ${index + 1}`, html } = JSON.parse(line);
      if (typeof html !== 'string') throw new Error('"html" must be a string');
      return [{ id, html }];
    } catch (error) {
      throw new Error(`${path}, line ${index + 1}: ${error.message}`);
    }
  });
}

/** One row for each control that any of the three readings has. */
async function readOwners(pages) {
  const { browser, close } = await launchChromium({ args: OFFLINE });
  try {
    await browser.navigateTo(HOST_PAGE);
    const rows = [];
    for (const { id, html } of pages) {
      const readings = [listControlOwners(html), ...(await browser.execute(listInBrowser, html))].map(byControl);
      for (const control of new Set(readings.flatMap((owners) => [...owners.keys()]))) {
        const [ours, parsed, framed] = readings.map((owners) => owners.get(control) ?? 'no such control');
        rows.push({ id, control, ours, parsed, framed });
      }
    }
    return rows;
  } finally {
    close();
  }
}

async function compare(pages) {
  const rows = await readOwners(pages);
  if (rows.length === 0) throw new Error('the pages have no controls');
  for (const { id, control, ours, parsed, framed } of rows) {
    if (ours === parsed && ours === framed) continue;
    const cause = ours === framed ? 'DOMParser has no form pointer' : 'UNEXPLAINED';
    console.log(`${id} ${control}: ours ${ours}, DOMParser ${parsed}, frame ${framed} (${cause})`);
  }
  const agreeing = (reading) => rows.filter((row) => row.ours === row[reading]).length;
  const share = (count) => `${count} (${Math.floor((10_000 * count) / rows.length) / 100}%)`;
  console.log(`Pages: ${pages.length}. Controls: ${rows.length}.`);
  console.log(`Agree with DOMParser: ${share(agreeing('parsed'))}`);
  console.log(`Agree with a frame: ${share(agreeing('framed'))}; the target is ${TARGET_PERCENT}%`);
  return 100 * agreeing('framed') >= TARGET_PERCENT * rows.length;
}

try {
  if (process.argv.length !== 3) throw new Error('usage: npm run oracle:owners -- PAGES.jsonl[.gz]');
  process.exitCode = (await compare(readPages(process.argv[2]))) ? 0 : 1;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
