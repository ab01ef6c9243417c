import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { CONFIG_KEYS, DEFAULTS } from '../../../../dist/mac/backend/config.js';
import { COMMANDS } from '../../../../dist/mac/commands/table.js';
import { failure, success } from '../../../../dist/mac/contract/envelope.js';
import { ERROR_CODES, invalid } from '../../../../dist/mac/contract/error.js';
import { describeHttpRoute } from '../../../../dist/mac/describe/openapi.js';
import { describeContract, describePanel } from '../../../../dist/mac/index.js';
import { STATE_FILES } from '../../../../dist/mac/state/state-files.js';
import { GLOBAL_FLAGS, synopsisOf, syntaxOf } from '../../../../dist/mac/syntax/help.js';
import { TOOLS } from '../../../../dist/mac/syntax/tools.js';
import { panelProblems } from '../../../../src/hardwire/format/index.js';
import { packagePath } from '../../../../src/platform/package.js';

/** Padded, as the formatter wants it. */
function table(rows: string[][]) {
  const [head, ...body] = rows.map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|')));
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

const paramTable = (params: object) =>
  table([
    ['Argument', 'Key', 'Meaning'],
    ...Object.entries(params).map(([key, param]) => [`\`${syntaxOf(key, param)}\``, `\`${key}\``, param.description]),
  ]);

function reference() {
  const commands = COMMANDS.flatMap((command) => [
    `### \`${synopsisOf(command)}\``,
    `${command.safety}. ${command.summary} Data: ${command.returns}.`,
    ...(Object.keys(command.params).length > 0 ? [paramTable(command.params)] : []),
  ]);
  const tools = Object.entries(TOOLS).map(([name, summary]) => [`\`${name.replace('.', ' ')}\``, summary]);
  return `${[
    '# `mac` commands',
    'Generated from the command table by `npx vitest run suites/tests/unit/mac --update`. ' +
      '[mac-data.schema.json](../../schemas/mac-data.schema.json) defines the shapes in capitals. A key is the name of an argument in batches, traces, ' +
      'HTTP bodies and MCP tools; `pretty`, `debug`, `help` and `version` exist only on the command line.',
    '## Global flags',
    paramTable(GLOBAL_FLAGS),
    '## Commands',
    ...commands,
    '## Commands of the client',
    table([['Command', 'Does'], ...tools]),
  ].join('\n\n')}\n`;
}

it('the reference is in step with the command table', async () => {
  await expect(reference()).toMatchFileSnapshot(packagePath('docs', 'reference', 'mac-commands.md'));
});

it('the playbook is in step with the table of errors', async () => {
  const rows = Object.entries(ERROR_CODES).map(([code, { retryable, meaning, remedy }]) => [
    `\`${code}\``,
    retryable ? 'yes' : 'no',
    meaning,
    remedy,
  ]);
  const page = [
    '# `mac` errors',
    'Generated from the table of errors by `npx vitest run suites/tests/unit/mac --update`.',
    'When an action fails, read `error.details.delivery` before `retryable`.',
    table([
      ['Delivery', 'Do'],
      ['`not_sent`', 'Nothing happened. Fix the cause and repeat it.'],
      ['`sent`', 'Some of it happened. Inspect.'],
      ['`unknown`', 'It may have landed. Inspect, and repeat it only if its effect is missing.'],
    ]),
    table([['Code', 'Retryable', 'Means', 'Do'], ...rows]),
  ];
  expect(describeContract().error_codes).toHaveLength(21);
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot(packagePath('docs', 'reference', 'mac-errors.md'));
});

it('the page on the config is in step with its table of keys', async () => {
  const keys = Object.entries(CONFIG_KEYS).map(([key, { rule, meaning }]) => [
    `\`${key}\``,
    rule[0],
    key in DEFAULTS ? `\`${JSON.stringify(DEFAULTS[key])}\`` : '',
    meaning,
  ]);
  const page = [
    '# `mac` config',
    'Generated from the table of keys by `npx vitest run suites/tests/unit/mac --update`.',
    '`~/.fsq-mac/config.json` is written on first use, and read again whenever it changes. Keys stand at the top level ' +
      'or under `mac`. Any other key counts as one of `capabilities`.',
    table([['Key', 'Takes', 'Default', 'Meaning'], ...keys]),
    '## Files in `~/.fsq-mac`',
    table([['Name', 'Holds'], ...Object.values(STATE_FILES).map(({ name, holds }) => [`\`${name}\``, holds])]),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot(packagePath('docs', 'reference', 'mac-config.md'));
});

it('the panel is valid, and its kinds follow the safety classes', () => {
  const panel = describePanel();
  expect(panelProblems(panel)).toEqual([]);
  const kinds = Object.fromEntries(panel.ports.map(({ id, kind }) => [id, kind]));
  expect(Object.keys(kinds)).toHaveLength(COMMANDS.length);
  expect(kinds).toMatchObject({
    'element-inspect': 'read',
    'element-right-click': 'write',
    'app-terminate': 'destructive',
  });
  const changeState = ['session-start', 'session-end', 'trace-start', 'trace-stop', 'trace-viewer'];
  expect(changeState.map((id) => kinds[id])).toEqual(changeState.map(() => 'write'));
});

it("the OpenAPI description's schemas accept what the route does", () => {
  const ajv = new Ajv2020({ strict: false }).addSchema(describeHttpRoute(), 'api');
  const accepts = (pointer: string, value: unknown) => ajv.validate(`api#${pointer}`, value);
  const body = '/paths/~1api~1input~1click-at/post/requestBody/content/application~1json/schema';
  expect([{ x: 1, y: 2 }, { x: 1 }, { x: 1, y: 2, z: 3 }].map((args) => accepts(body, args))).toEqual([
    true,
    false,
    false,
  ]);
  const replies = [success('app.list', {}), failure('app.list', invalid('no')), { ok: true }];
  expect(replies.map((reply) => accepts('/components/schemas/Envelope', reply))).toEqual([true, true, false]);
});
