import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadApps } from '../../../../src/harness/apps/app.js';
import { LiveApp } from '../../../../src/harness/apps/live-app.js';
import { Site } from '../../../../src/harness/apps/site.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { renderReport } from '../../../../src/harness/report/renderers.js';
import { freePort } from '../../../../src/platform/free-port.js';
import { packagePath } from '../../../../src/platform/package.js';
import { textOf } from '../../support/report-text.js';

const NOTES = join(import.meta.dirname, 'notes');
const scratch = mkdtempSync(join(tmpdir(), 'apps-test-'));
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function write(path, text) {
  mkdirSync(join(scratch, path, '..'), { recursive: true });
  writeFileSync(join(scratch, path), text, { mode: 0o755 });
  return join(scratch, path);
}

/** The notes app with its labels edited and parts of its recipe replaced. */
function variant(name, edit = () => {}, recipe = '') {
  const truth = readJson(NOTES, 'truth.json');
  edit(truth.pages);
  write(`${name}/truth.json`, JSON.stringify(truth));
  write(`${name}/arguments.json`, readFileSync(join(NOTES, 'arguments.json')));
  const base = pathToFileURL(join(NOTES, 'recipe.mjs'));
  write(`${name}/recipe.mjs`, `import notes from '${base}'; export default { ...notes, ${recipe} };`);
  return name;
}

function portproof(...args) {
  mkdirSync(join(scratch, 'tmp'), { recursive: true });
  const { status, stdout } = spawnSync(
    process.execPath,
    [packagePath('dist/harness/bin/portproof.js'), 'apps', '--json', ...args],
    { cwd: scratch, encoding: 'utf8', env: { PATH: `${scratch}/bin:${process.env.PATH}`, TMPDIR: `${scratch}/tmp` } },
  );
  const report = JSON.parse(stdout);
  return { status, report, app: (name) => report.apps.find((app) => app.name === name) };
}

const CONDA = "packages: { condaForge: ['notes=1'] }, needs: ['notesd']";
beforeAll(() => write('bin/micromamba', '#!/bin/sh\nmkdir -p "$4/bin" && touch "$4/bin/notesd"\n'));

describe('an app with true labels', () => {
  let run: ReturnType<typeof portproof>;
  beforeAll(() => {
    run = portproof(variant('installed', undefined, CONDA), '--verify', '--install');
  });

  it('is installed on request, and passes', () => {
    expect(run.report.verdict).toEqual({ pass: true, reasons: [] });
    expect(run.status).toBe(0);
    expect(schemaViolation('apps-report', run.report)).toBeUndefined();
  });

  it('has each label verified by what changed, and each inferred port called', () => {
    expect(run.app('installed').operations.map(({ id, label, changed, call }) => [id, label, changed, call])).toEqual([
      ['sign-in', 'verified', ['login'], { status: 'works' }],
      ['recover', 'verified', ['mail'], { status: 'works' }],
      ['save', 'verified', ['notes'], { status: 'works' }],
      ['preview', 'verified', [], { status: 'works' }],
      ['delete', 'verified', ['notes'], { status: 'works' }],
    ]);
    expect(run.report.appsSummary).toMatchObject({ operations: 5, readsByPost: 1, mutationsByGet: 1, worked: 5 });
    expect(textOf(run.report)).toMatch(/5 of 5.*installed +ran +5 +5\n.*\nPASS/s);
  });

  it('says in its renderings which labels were verified', async () => {
    expect(await renderReport(run.report, 'markdown')).toContain('| Labels verified | 5 | 0 wrong |');
    expect(await renderReport(run.report, 'html')).toMatch(/· recover<.*>verified<.*>mail<.*>works</);
  });

  it('leaves fixtures in the cache, with no token in an endpoint, and nothing else behind', () => {
    const [save, , remove] = readJson(scratch, '.cache/apps/pages/installed/installed-home/expected.json').ports;
    expect(save.parameters).toEqual({
      type: 'object',
      properties: { title: { type: 'string' }, colour: { type: 'string', enum: ['red', 'green'] } },
      required: ['title'],
    });
    expect(remove.endpoint).toBe('/delete?note=first');
    expect(readdirSync(join(scratch, 'tmp'))).toEqual([]);
  });
});

describe('faulty apps and labels', () => {
  let run: ReturnType<typeof portproof>;
  beforeAll(() => {
    const mislabelled = variant('mislabelled', ({ front, home }) => {
      front.forms['#recover'].operations.recover = { kind: 'read', shows: 'Sign in', values: { email: 'a@b.test' } };
      home.forms['#note'].operations.preview.kind = 'write';
      home.forms.a.operations.delete.kind = 'read';
    });
    const incomplete = variant('incomplete', ({ home }) => delete home.forms['#note'].operations.preview);
    const unreset = variant(
      'unreset',
      undefined,
      "stores: (site) => [{ ...site.folder('notes'), save: async () => async () => {} }, site.folder('mail')]",
    );
    const reference = pathToFileURL(packagePath('dist/hardwire/index.js'));
    const forgetful = write(
      'forgetful.mjs',
      `import { inferFromHtml as infer } from '${reference}';
      export { toPanelDraft } from '${reference}';
      export function inferFromHtml(html, options) {
        const report = infer(html, options);
        for (const { request } of report.candidates) Object.assign(request, { hidden: [], parts: undefined });
        return report;
      }`,
    );
    const absent = variant('absent', undefined, CONDA);
    run = portproof(
      mislabelled,
      incomplete,
      unreset,
      absent,
      '--verify',
      '--module',
      forgetful,
      '--baseline=known.json',
      '--update-baseline',
    );
  });

  it('fail the run, which no baseline can excuse', () => {
    expect(run.status).toBe(1);
    expect(run.report.gate).toMatchObject({ newFailures: [], newUnsafe: [] });
    expect(run.report.verdict.reasons.filter((reason) => reason.startsWith('mislabelled'))).toEqual([
      'mislabelled: the label of front/recover is wrong: labelled read, but it changed mail',
      'mislabelled: the label of home/preview is wrong: labelled write, but no stored data changed',
      'mislabelled: the label of home/delete is wrong: labelled read, but it changed notes',
    ]);
  });

  it('report a port that loses its token as failing, though the app answers 200', () => {
    expect(run.app('mislabelled').operations.find(({ id }) => id === 'save').call).toEqual({
      status: 'fails',
      detail: 'it changed nothing, and the form changes notes',
    });
  });

  it('report a button without a label, and still run the other pages', () => {
    expect(run.app('incomplete')).toMatchObject({
      status: 'broken',
      problems: [expect.stringContaining('page home: no label for button "Preview"')],
      operations: [{ id: 'sign-in' }, { id: 'recover' }],
    });
  });

  it('report a reset that does not work', () => {
    expect(run.app('unreset').problems).toEqual([expect.stringContaining('the reset left a difference: notes')]);
  });

  it('report a missing app with its command, and install nothing', () => {
    expect(run.app('absent')).toMatchObject({
      status: 'not-run',
      install: expect.stringMatching(/^micromamba create -y -p .*absent'? -c conda-forge notes=1$/),
    });
    expect(run.report.verdict.reasons).toContainEqual(expect.stringContaining('absent was not run'));
    expect(existsSync(join(scratch, '.cache/apps/programs/absent'))).toBe(false);
  });
});

it('submits nothing to another program that took the port', async () => {
  const methods = [];
  const squatter = createServer((request, response) => {
    methods.push(request.method);
    response.end('<form id="sign-in" method="post"><input name="password"></form>');
  });
  const site = new Site(await freePort(), scratch);
  await new Promise((resolve) => squatter.listen(site.port, '127.0.0.1', resolve));
  try {
    const [notes] = await loadApps([NOTES]);
    await expect(new LiveApp(notes, site).start()).rejects.toThrow('is not the app that was started');
    expect(methods).toEqual(['GET']);
  } finally {
    site.stop();
    squatter.close();
  }
});
