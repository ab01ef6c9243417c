import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { buildTrace, panelDigest } from '../../../../src/hardwire/format/index.js';

const panel_json = readFileSync('examples/shop/hardwire.panel.json', 'utf8');
const panel = JSON.parse(panel_json);
const { origin } = panel;
const client = new Client({ name: 'test', version: '1' });

beforeAll(async () => {
  const { mcpServers } = JSON.parse(execFileSync(process.execPath, ['examples/mcp-config.mjs'], { encoding: 'utf8' }));
  await client.connect(new StdioClientTransport({ ...mcpServers.hardwire, cwd: tmpdir() }));
});
afterAll(() => client.close());

async function call(name: string, given: Record<string, unknown>) {
  const { content, structuredContent } = await client.callTool({ name: `hardwire_${name}`, arguments: given });
  expect(content).toEqual([{ type: 'text', text: JSON.stringify(structuredContent) }]);
  return structuredContent;
}

it('starts from the printed client entry, and lists five read-only tools', async () => {
  expect(client.getServerVersion().name).toBe('hardwire');
  const { tools } = await client.listTools();
  expect(Object.fromEntries(tools.map(({ name, inputSchema }) => [name, inputSchema.required.join(' ')]))).toEqual({
    hardwire_inspect_panel: 'panel_json',
    hardwire_compile_panel: 'panel_json',
    hardwire_infer_html: 'origin html',
    hardwire_validate_params: 'panel_json port_id params_json',
    hardwire_verify_trace: 'panel_json trace_json',
  });
  for (const { annotations } of tools) {
    expect(annotations).toEqual({
      readOnlyHint: true,
      idempotentHint: true,
      destructiveHint: false,
      openWorldHint: false,
    });
  }
});

it('inspects and compiles a panel', async () => {
  expect(await call('inspect_panel', { panel_json })).toMatchObject({
    valid: true,
    panelDigest: panelDigest(panel),
    audit: { ports: 3 },
  });
  expect(await call('compile_panel', { panel_json })).toMatchObject({ executable: false, tools: { length: 3 } });
});

it('drafts a panel, from a large page too, and none from an empty page', async () => {
  const html = `${' '.repeat(600_000)}<form action=/find><input name=q></form>`;
  expect(await call('infer_html', { origin, html })).toMatchObject({
    reviewRequired: true,
    draft: { ports: [{ endpoint: '/find' }] },
  });
  expect(await call('infer_html', { origin, html: '' })).toMatchObject({ draft: null, inference: { candidates: [] } });
});

it('validates arguments without echoing them', async () => {
  expect(
    await call('validate_params', { panel_json, port_id: 'sign-in', params_json: '{"email":"a","password":"b"}' }),
  ).toEqual({
    valid: true,
    panelDigest: panelDigest(panel),
    port: 'sign-in',
    executed: false,
  });
});

it('tells a true trace from an edited one', async () => {
  const trace = buildTrace({ panel, port: 'delete-account' });
  const verify = (document) => call('verify_trace', { panel_json, trace_json: JSON.stringify(document) });
  expect(await verify(trace)).toEqual({ valid: true, panelDigest: panelDigest(panel), provesExecution: false });
  expect(await verify({ ...trace, actor: 'x' })).toMatchObject({ valid: false });
});

const wide = Array.from(
  { length: 200 },
  (_, form) =>
    `<form action=/f${form}>${Array.from({ length: 40 }, (_, field) => `<input name=${'f'.repeat(55)}${field}>`).join('')}</form>`,
);

it.each([
  ['no_such', {}, 'tool_unknown'],
  ['inspect_panel', undefined, 'input_invalid'],
  ['inspect_panel', { panel_json: '' }, 'input_invalid'],
  ['inspect_panel', { panel_json: panel }, 'input_invalid'],
  ['inspect_panel', { panel_json, more: '1' }, 'input_invalid'],
  ['inspect_panel', { panel_json: '{' }, 'input_invalid'],
  ['inspect_panel', { panel_json: JSON.stringify('é'.repeat(140_000)) }, 'input_invalid'],
  ['inspect_panel', { panel_json: '['.repeat(99) + ']'.repeat(99) }, 'input_invalid'],
  ['verify_trace', { panel_json: '{}', trace_json: '{}' }, 'version_unsupported'],
  ['validate_params', { panel_json, port_id: 'nope', params_json: '{}' }, 'port_unknown'],
  ['validate_params', { panel_json, port_id: 'search', params_json: '{}' }, 'params_invalid'],
  ['infer_html', { origin: 'ftp://a.example', html: '' }, 'origin_invalid'],
  ['infer_html', { origin, html: wide.join('') }, 'output_too_large'],
])('answers bad call %# to %s with a code alone', async (name, given, code) => {
  expect(await client.callTool({ name: `hardwire_${name}`, arguments: given })).toEqual({
    isError: true,
    content: [{ type: 'text', text: `hardwire_${code}` }],
  });
});
