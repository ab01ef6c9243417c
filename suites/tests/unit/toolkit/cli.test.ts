import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { hardwire } from './run-cli.js';

const PANEL = 'examples/shop/hardwire.panel.json';
const PAGE = 'examples/shop/page.html';
const ORIGIN = 'https://seeds.example';
const panel = () => JSON.parse(readFileSync(PANEL, 'utf8'));
const scratch = mkdtempSync(join(tmpdir(), 'hardwire-cli-'));
afterAll(() => rmSync(scratch, { recursive: true }));

describe('usage', () => {
  it.each([
    [''],
    ['frobnicate'],
    ['validate'],
    [`validate ${PANEL} ${PANEL}`],
    [`validate ${PANEL} --draft`],
    [`validate ${PANEL} --json --json`],
    ['validate no-such-file.json'],
    ['validate examples'],
    [`validate ${PAGE}`],
    [`trace ${PANEL} no-such-port`],
    [`trace ${PANEL} search --params {`],
    [`trace ${PANEL} search --params {} --params-file ${PANEL}`],
    [`trace ${PANEL} search --status done`],
    [`infer ${ORIGIN} --html ${PAGE} --allow-private`],
    [`infer ${ORIGIN} --html ${PAGE} --timeout 5`],
    [`infer ${ORIGIN} --html ${PAGE} --render`],
    [`probe ${ORIGIN} --timeout 0`],
    [`probe ${ORIGIN} --timeout 120001`],
    [`probe ${ORIGIN} --fail-under 101`],
    [`score --expected ${PANEL}`],
    [`score --expected ${PANEL} --actual ${PANEL} --infer ${PAGE}`],
    [`score --expected ${PANEL} --actual ${PANEL} --fail-under 90 --fail-under 0`],
    ['corpus no-such-folder'],
    [`diff ${PANEL}`],
    [`diff ${PANEL} ${PANEL} --html ${PAGE}`],
    [`diff ${PANEL} --html ${PAGE} --ports nope`],
    ['diff - -'],
  ])('exits 2 on: hardwire %s', async (line) => {
    const run = await hardwire(line.split(' ').filter(Boolean), { stdin: panel() });
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/\S/) });
  });

  it('prints help and the version', async () => {
    expect(await hardwire(['-h'])).toMatchObject({ status: 0, stdout: expect.stringContaining('validate <panel>') });
    expect((await hardwire(['-v'])).stdout.trim()).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
  });
});

describe('validate', () => {
  it('prints the normalized panel, also from stdin with a byte order mark and CRLF', async () => {
    const run = await hardwire(['validate', '-', '--json'], {
      stdin: `\ufeff${readFileSync(PANEL, 'utf8').replaceAll('\n', '\r\n')}`,
    });
    expect(run.status).toBe(0);
    expect(run.json().ports.map((port) => port.confirmation)).toEqual(['owner', 'none', 'user']);
  });

  it('gives the line and column of a syntax error', async () => {
    const run = await hardwire(['validate', '-'], { stdin: '{\n  "a": 1\n  "b": 2\n}' });
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('line 3, column 3') });
  });

  it('lists every problem, and suggests what was meant', async () => {
    const broken = { ...panel(), titel: 'x', zebra: 1 };
    Object.assign(broken.ports[0], { kind: 'Raed', params: {} });
    broken.ports[1].parameters.properties.password.writeonly = true;
    broken.ports[2].confirmation = 'user';
    const run = await hardwire(['validate', '-', '--json'], { stdin: broken });
    expect(run.status).toBe(1);
    expect(run.json().problems.map(({ path, suggestion }) => [path, suggestion])).toEqual([
      ['panel.titel', 'title'],
      ['panel.zebra', undefined],
      ['ports[0].params', 'parameters'],
      ['ports[0].kind', 'read'],
      ['ports[1].parameters.properties.password.writeonly', 'writeOnly'],
      ['ports[2].confirmation', undefined],
    ]);
    expect(run.stderr.trimEnd().split('\n')).toHaveLength(6);
    expect(run.stderr).toMatch(/^hardwire_panel_invalid: panel\.titel: .*did you mean "title"\?/);
    for (const line of run.stderr.trimEnd().split('\n')) expect(line.match(/hardwire_\w+/g)).toHaveLength(1);
  });
});

describe('audit and compile', () => {
  it('counts ports', async () => {
    expect((await hardwire(['--json', 'audit', PANEL])).json()).toEqual({
      origin: ORIGIN,
      ports: 3,
      readable: 1,
      mutating: 2,
      needsUser: 1,
      needsOwner: 1,
      unconfirmed: [],
    });
  });

  it('lists tools, and lets no summary steer the terminal or forge a line', async () => {
    const stdin = panel();
    stdin.ports[0].summary = 'a\u001b[2J\nPASS';
    expect((await hardwire(['compile', '-'], { stdin })).stdout).toContain('a\\x1b[2J\\x0aPASS');
    const { tools } = (await hardwire(['compile', PANEL, '--json'])).json();
    expect(tools.map(({ name }) => name)).toEqual(['delete_account', 'search', 'sign_in']);
  });
});

it.each([[[]], [['--json']], [['--draft']]])(
  'no text of a page steers a terminal or a CI runner with %j',
  async (flags) => {
    const stdin =
      '<form method=post><input type=file name="##[error]\u2028\u009b2J"><button>Delete ##[error]\u202e\u009b';
    const { stdout, stderr } = await hardwire(['infer', ORIGIN, '--html', '-', ...flags], { stdin });
    expect(stdout + stderr).toContain('[error]');
    expect(stdout + stderr).not.toMatch(/##\[|[\u009b\u2028\u202e]/);
    if (flags.length > 0) expect(JSON.stringify(JSON.parse(stdout))).toContain('Delete ##[error]\u202e\u009b');
  },
);

describe('trace and verify', () => {
  it('redacts, verifies, and notices an edit or another panel', async () => {
    const stdin = { email: 'a', password: 'tulip' };
    const trace = (
      await hardwire(['trace', PANEL, 'sign-in', '--params-file', '-', '--status', 'failed'], { stdin })
    ).json();
    expect(trace).toMatchObject({ params: { email: 'a', password: '[redacted]' }, outcome: { status: 'failed' } });
    const other = join(scratch, 'other.json');
    writeFileSync(other, JSON.stringify({ ...panel(), title: 'Other' }));
    const verify = async (document, ...flags) => {
      const run = await hardwire(['verify', '-', '--json', ...flags], { stdin: document });
      return [run.status, run.json()];
    };
    expect(await verify(trace)).toEqual([0, { valid: true, panelChecked: false }]);
    expect(await verify(trace, '--panel', PANEL)).toEqual([0, { valid: true, panelChecked: true }]);
    expect(await verify(trace, '--panel', other)).toEqual([1, { valid: false, panelChecked: true }]);
    expect(await verify({ ...trace, actor: 'x' })).toEqual([1, { valid: false, panelChecked: false }]);

    const why = async () => (await hardwire(['verify', '-', '--panel', other], { stdin: trace })).stdout;
    expect(await why()).toBe('invalid: the trace was not made from this panel\n');
    writeFileSync(other, JSON.stringify({ ...panel(), title: '' }));
    expect(await why()).toContain('the panel is refused: hardwire_schema_invalid at title');
  });

  it('exits 1 on bad arguments, and never prints them', async () => {
    const invalid = await hardwire(['trace', PANEL, 'sign-in', '--params', '{"password":"tulip"}']);
    expect(invalid).toMatchObject({ status: 1, stderr: expect.stringMatching(/^hardwire_params_invalid: /) });
    const garbled = await hardwire(['trace', PANEL, 'sign-in', '--params', '{"password":tulip}']);
    expect(invalid.stderr + garbled.stderr).not.toContain('tulip');
  });
});

describe('infer', () => {
  const infer = (stdin, ...args) => hardwire(['infer', ...args, '--html', '-'], { stdin });

  it.each([[[`${ORIGIN}/a/b`]], [[ORIGIN, '--url', '/a/b']], [[ORIGIN, '--url', `${ORIGIN}/a/b`]]])(
    'resolves actions against the page at %j',
    async (args) => {
      const run = await infer('<form action="find"><input name=q></form>', ...args, '--draft');
      expect(run.json().ports[0].endpoint).toBe('/a/find');
    },
  );

  it.each([
    [[ORIGIN, '--url', 'https://other.example/']],
    [['http://seeds.example']],
    [['https://a:b@seeds.example/x']],
    [['seeds.example']],
  ])('refuses the address %j', async (args) => {
    expect(await infer('', ...args)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^hardwire_origin_invalid/),
    });
  });

  const form = '<form><select name=c><option>café<option>thé</select><button>Go</button></form>';
  it.each([
    ['undeclared UTF-8', Buffer.from(form)],
    ['declared Latin-1', Buffer.from(`<meta charset=iso-8859-1>${form}`, 'latin1')],
    ['Latin-1 declared late', Buffer.from(`<!--${' '.repeat(2000)}--><meta charset=iso-8859-1>${form}`, 'latin1')],
    ['UTF-16 with a byte order mark', Buffer.from(`\ufeff${form}`, 'utf16le')],
  ])('reads %s', async (_name, bytes) => {
    expect((await infer(bytes, ORIGIN, '--json')).json().candidates[0].parameters.properties.c.enum).toEqual([
      'café',
      'thé',
    ]);
  });

  it('fails without candidates, except with --json alone', async () => {
    const statuses = [[], ['--json'], ['--draft'], ['--draft', '--json']].map(
      async (flags) => (await infer('<p>', ORIGIN, ...flags)).status,
    );
    expect(await Promise.all(statuses)).toEqual([1, 0, 1, 1]);
  });
});

describe('score and corpus', () => {
  it('passes at the threshold and fails under it', async () => {
    const stdin = panel();
    stdin.ports[0].endpoint = '/elsewhere';
    const score = (limit) =>
      hardwire(['score', '--expected', PANEL, '--actual', '-', '--fail-under', limit, '--json'], { stdin });
    expect((await score('93')).json()).toMatchObject({ score: 93, threshold: 93, pass: true });
    expect((await score('93.5')).status).toBe(1);
  });

  it('scores what a page infers to', async () => {
    const run = await hardwire(['score', '--expected', PANEL, '--infer', PAGE, '--json']);
    expect(run.json()).toMatchObject({ actual: 3, originMatch: true });
  });

  it('scores each folder in name order, and counts a page without forms as 0', async () => {
    const dir = join(scratch, 'corpus');
    mkdirSync(dir);
    expect(await hardwire(['corpus', dir])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^hardwire_corpus_invalid/),
    });
    const search = { ...panel(), auth: undefined, ports: [panel().ports[0]] };
    const pages = { b: '<form id=search action=/search><input name=q required></form>', a: '<p>' };
    for (const [name, html] of Object.entries(pages)) {
      mkdirSync(join(dir, name));
      writeFileSync(join(dir, name, 'expected.json'), JSON.stringify(search));
      writeFileSync(join(dir, name, 'page.html'), html);
    }
    cpSync(PAGE, join(dir, 'not-a-case.html'));
    const run = await hardwire(['corpus', dir, '--json']);
    expect(run.status).toBe(1);
    expect(run.json()).toMatchObject({
      corpus: 'hardwire.corpus/1',
      cases: 2,
      passed: 1,
      mean: 50,
      min: 0,
      max: 100,
      readPorts: 2,
      readError: 50,
      missing: 1,
      results: [
        { name: 'a', score: 0, error: 'hardwire_infer_failed', originMatch: null, ports: [], missing: ['search'] },
        { name: 'b', score: 100 },
      ],
    });
    rmSync(join(dir, 'a', 'page.html'));
    expect((await hardwire(['corpus', dir])).status).toBe(2);
  });
});

describe('diff', () => {
  it('exits 0 on safe changes, and 1 on the others and on an invalid panel', async () => {
    const diff = (edit) => hardwire(['diff', PANEL, '-'], { stdin: { ...panel(), ...edit } });
    expect(await diff({})).toMatchObject({ status: 0, stdout: 'PASS: no changes\n' });
    expect((await diff({ title: 'New' })).status).toBe(0);
    expect(await diff({ ports: panel().ports.slice(1) })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/breaking +search +is gone/),
    });
    expect(await diff({ ports: [] })).toMatchObject({ status: 1, stderr: expect.stringContaining('(in stdin)') });
  });

  const drift = async (from: string | RegExp, to: string, ...flags: string[]) => {
    const stdin = readFileSync(PAGE, 'utf8').replace(from, to);
    const run = await hardwire(['diff', PANEL, '--html', '-', '--json', ...flags], { stdin });
    expect(run.status).toBe(run.json().pass ? 0 : 1);
    expect(schemaViolation('panel-diff', run.json())).toBeUndefined();
    return run.json().changes.map(({ severity, code, port }) => `${severity} ${code} ${port}`);
  };

  it('sees no drift in the reviewed page, whatever its forms are called', async () => {
    expect(await drift(/ id="/g, ' id="x-')).toEqual([]);
  });

  it.each([
    [/Password <input type="password" name="password"/, 'Code <input name="code"', 'weakening secret-exposed sign-in'],
    ['type="password"', 'type="text"', 'weakening secret-unmasked sign-in'],
    ['type="email"', 'type="password"', 'weakening secret-unmarked sign-in'],
    ['"/session"', '"https://other.example/session"', 'weakening endpoint-host-changed sign-in'],
    ['"/session"', '"http://other.example/session"', 'weakening endpoint-host-changed sign-in'],
    ['"/session"', '"/login"', 'breaking endpoint-changed sign-in'],
    ['name="q"', 'name="query"', 'breaking property-removed search'],
    ['<button>Search', '<input name="zip" required><button>Search', 'breaking required-added search'],
    [
      '<option value="other">Other</option>',
      '<option value="cost">Cost</option>',
      'breaking enum-narrowed delete-account',
    ],
    [
      /<form id="search".*?<\/form>/s,
      '<form method=post action=/search><input name=q required><button>Delete</button></form>',
      'weakening kind-understated search',
    ],
    [/<form id="search".*?<\/form>/s, '', 'breaking port-removed search'],
    [/<form.*<\/form>/s, '', 'breaking port-removed sign-in'],
  ])('sees %s become %s', async (from, to, expected) => {
    expect(await drift(from, to)).toContain(expected);
  });

  it('looks only for the ports that are named', async () => {
    expect(await drift(/<form id="search".*?<\/form>/s, '', '--ports', 'sign-in')).toEqual([
      'safe port-added delete-account',
    ]);
  });
});
