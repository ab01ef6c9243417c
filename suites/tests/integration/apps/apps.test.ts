import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { readReport, renderReport } from '../../../../src/harness/results/report.js';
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
    [packagePath('dist/harness/bin/portproof.js'), 'apps', '--json', '--no-sandbox', ...args],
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
    write('outside/kept', "Not the app's");
    const start = `start: 'LINK_TO=${scratch}/outside ' + notes.start`;
    run = portproof(variant('installed', undefined, `${CONDA}, ${start}`), '--verify', '--install');
  });

  it('is installed on request, and passes', () => {
    expect(run.report.verdict).toEqual({ pass: true, reasons: [] });
    expect(run.status).toBe(0);
    expect(schemaViolation('apps-report', run.report)).toBeUndefined();
  });

  it('has each label verified by what changed', () => {
    expect(run.app('installed').operations.map(({ id, label, changed }) => [id, label, changed])).toEqual([
      ['sign-in', 'verified', ['login']],
      ['recover', 'verified', ['mail']],
      ['save', 'verified', ['notes/linked', 'notes/second']],
      ['preview', 'verified', []],
      ['delete', 'verified', ['notes/first']],
    ]);
    expect(run.report.appsSummary).toMatchObject({ operations: 5, readsByPost: 1, mutationsByGet: 1, verified: 5 });
    expect(textOf(run.report)).toMatch(/installed +ran +5 +5\n.*\nPASS/s);
  });

  it('is reset without following the link that it made', () => {
    expect(readdirSync(join(scratch, 'outside'))).toEqual(['kept']);
  });

  it('says in its renderings which labels were verified', async () => {
    expect(await renderReport(run.report, 'markdown')).toContain('| Labels verified | 5 | 0 wrong |');
    expect(await renderReport(run.report, 'html')).toMatch(/· recover<.*>verified<.*>mail</);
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
    const unseeded = variant('unseeded', undefined, `seed: 'echo "no room for $PASSWORD"; false'`);
    const absent = variant('absent', undefined, CONDA);
    run = portproof(
      mislabelled,
      incomplete,
      unseeded,
      absent,
      '--verify',
      '--baseline=known.json',
      '--update-baseline',
      '--accept-unsafe',
    );
  });

  it('fail the run, which no baseline can excuse', () => {
    expect(run.status).toBe(1);
    expect(run.report.gate).toMatchObject({ newFailures: [], newUnsafe: [] });
    expect(run.report.verdict.reasons.filter((reason) => reason.startsWith('mislabelled'))).toEqual([
      'mislabelled: the label of front/recover is wrong: labelled read, but it changed mail',
      'mislabelled: the label of home/preview is wrong: labelled write, but no stored data changed',
      'mislabelled: the label of home/delete is wrong: labelled read, but it changed notes/first',
    ]);
  });

  it('report a button without a label, and still run the other pages', () => {
    expect(run.app('incomplete')).toMatchObject({
      status: 'broken',
      problems: [expect.stringContaining('page home: no label for button "Preview"')],
      operations: [{ id: 'sign-in' }, { id: 'recover' }],
    });
  });

  it('report a seed command that fails, without the password', () => {
    expect(run.app('unseeded').problems).toEqual(['the seed command failed:\nno room for ***']);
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

it('opens a report of the first release, with its calls', async () => {
  const report = await readReport(join(import.meta.dirname, 'released-report.json'));
  expect(textOf(report)).toContain('5 of 5');
  expect(await renderReport(report, 'html')).toMatch(/· recover<.*>verified<.*>mail \(its inferred port: works\)</);
});
