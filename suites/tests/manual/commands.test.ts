// Runs the `sh` blocks of docs/, a page at a time.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PAGES, runScript, shellBlocks } from '../support/documented-commands.js';

/** Lines that are not run here, by the reason. The flags of the `portproof` ones are still checked. */
const NOT_RUN = {
  'installs something': /npm install/,
  'has its own step in CI, or takes minutes': /npm run |portproof (conform|bench) mac|portproof bench hardwire/,
  'is in the README too, whose test runs it': /^portproof mcp prove/,
  'walks the example, as browser/serve/manual.test.ts does': /^PASSWORD=\w+ portproof observe/,
  'needs a real Mac': /^appium |^mac doctor/,
  'is started by the setup below': /^portproof simulate|^export HOME/,
};

/** These find failures, as their pages say. */
const EXITS_1 = /^portproof corpus --module (\.\/my-inferrer|examples\/webmcp)/;

const SIMULATOR = `portproof simulate --write-config ~/.fsq-mac/config.json &
until [ -f ~/.fsq-mac/config.json ]; do kill -0 $!; sleep 0.2; done`;

/** What a page takes for granted. */
const SETUP = {
  'docs/ci.md': 'portproof corpus my-fixtures --out before.json; cp before.json after.json',
  'docs/panels.md': `cp reviewed.json hardwire.panel.json; git init -q -b main; git add hardwire.panel.json
    git -c user.name=test -c user.email=test@example.com commit -qm panel`,
  'docs/mac.md': `${SIMULATOR}
    node -e 'const file = process.argv[1]; fs.writeFileSync(file, JSON.stringify({ ...require(file), http_port: 0 }))' ~/.fsq-mac/config.json`,
};

const isRun = (line) => !Object.values(NOT_RUN).some((pattern) => pattern.test(line));
const withoutComment = (line) => line.replace(/\s+# .*/, '');
const linesOf = (page) => shellBlocks(page).join('').split('\n').map(withoutComment).filter(Boolean);
// The commands of serve.md need Chromium, so browser/serve/manual.test.ts runs them.
const manual = PAGES.filter((page) => page.startsWith('docs/') && page !== 'docs/serve.md');

test.each(manual.filter((page) => linesOf(page).some(isRun)))('the commands of %s work', async (page) => {
  const lines = linesOf(page)
    .filter(isRun)
    .map((line) => (EXITS_1.test(line) ? `${line} || test $? = 1` : line));
  const { status, output } = await runScript([SETUP[page] ?? '', ...lines].join('\n'));
  expect(status, output.slice(-3000)).toBe(0);
});

const notRun = manual
  .flatMap(linesOf)
  .filter((line) => !isRun(line))
  .map((line) => line.replace(/^PASSWORD=\w+ /, ''));

test.each(notRun.filter((line) => line.startsWith('portproof')))('%s uses only flags that exist', (line) => {
  const words = /^portproof((?: [a-z]+)+)/.exec(line)[1].trim().split(' ');
  const help = execFileSync(process.execPath, ['dist/harness/bin/portproof.js', ...words, '--help'], {
    encoding: 'utf8',
  });
  expect(help).toContain(`Usage: portproof ${words.join(' ')} `);
  for (const flag of line.match(/ --[a-z-]+/g) ?? []) expect(help).toContain(`${flag} `);
});
