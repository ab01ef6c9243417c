import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readConfig } from '../../../../dist/mac/backend/config.js';
import { findCommand } from '../../../../dist/mac/commands/table.js';
import { generateScript } from '../../../../dist/mac/trace/codegen.js';
import { loadTrace } from '../../../../dist/mac/trace/manifest.js';

const folder = mkdtempSync(join(tmpdir(), 'mac-files-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(content: string | object) {
  const path = join(folder, 'file.json');
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

describe('the config', () => {
  it('reads flat or nested, with a byte order mark, and passes unknown keys on as capabilities', () => {
    const keys = { command_timeout: 2, showServerLogs: true, capabilities: { 'appium:systemPort': 1 } };
    const flat = readConfig(file(`\uFEFF${JSON.stringify(keys)}\r\n`));
    expect(flat.command_timeout).toBe(2);
    expect(flat.capabilities).toEqual({ showServerLogs: true, 'appium:systemPort': 1 });
    expect(readConfig(file({ mac: keys, windows: {} }))).toEqual(flat);
  });

  it.each([
    ['{"server_url": "localhost:4723"}', /file\.json: "server_url" must be an http/],
    ['{"mac": {"host_command": "osascript"}}', /"host_command" must be an array/],
    ['{"http_port": 70000}', /"http_port"/],
    ['{\n"backend": "x",\n}', /file\.json is not valid JSON.*line 3/],
    ['[]', /must hold a JSON object/],
  ])('refuses %s', (content, message) => {
    expect(() => readConfig(file(content))).toThrow(message);
  });
});

describe('a manifest', () => {
  const step = (command: string, args: object, more = {}) => ({ command, args, ...more });

  it.each([0, 1])(
    'cut at any byte gives its whole steps, then a lost one if more may have followed (indent %i)',
    async (indent) => {
      const steps = ['a } "]', 'b'].map((key) => step('input.key', { key }, { ok: true, duration_ms: 1.5 }));
      const text = JSON.stringify({ trace_id: 't', status: 'stopped', steps }, null, indent);
      const ends = [...text.matchAll(/1\.5\s*\}/g)].map((match) => match.index + match[0].length);
      for (let length = text.indexOf('[') + 1; length < text.length; length++) {
        const trace = await loadTrace(file(text.slice(0, length)));
        const whole = ends.filter((end) => end <= length).map(() => true);
        expect([trace.steps.map(({ replayable }) => replayable), trace.unfinished], text.slice(0, length)).toEqual([
          length > text.lastIndexOf(']') ? whole : [...whole, false],
          true,
        ]);
      }
    },
  );

  it.each([
    ['{"steps": [{"command": "app.list"} {"command": "app.list"}]}', /not valid JSON/],
    ['{"steps": [{"command": "app.list"},]}', /not valid JSON/],
    ['{"steps": [{"command": "app.list"}, {"command": "app.list"]}', /not valid JSON/],
    ['{"steps": [{"command": "app.list"},\n{"command": "app.list}\n]\n', /not valid JSON/],
    ['['.repeat(100_000), /must hold a JSON object/],
    ['{"steps": [7]}', /step 1/],
    ['{"version": 2, "steps": []}', /Upgrade/],
    ['{"steps": [{"command": "input.text", "secret": {"key": "text", "env": "HOME"}}]}', /step 1/],
  ])('is refused when it is damaged in another way (%#)', async (content, message) => {
    await expect(loadTrace(file(content))).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringMatching(message),
    });
  });

  it('gives a script that does what the run did, and nothing that the manifest smuggles in', async () => {
    const failed = (delivery: string) => ({ ok: false, error: { code: 'X\nrm a', details: { delivery } } });
    const steps = [
      step('input.text', { text: 'one\nrm b' }, { ...failed('not_sent'), app: 'second' }),
      step('input.text', { text: "it's" }, { ...failed('sent'), app: 'second' }),
      step('element.click', { name: '-x', strategy: 'xpath' }, { app: 'first' }),
      step('element.click', { ref: 'e3' }),
    ];
    const script = generateScript(
      await loadTrace(file({ trace_id: 't\nrm c', frontmost_app: 'first', steps })),
      findCommand,
    );
    expect(script.split('\n').filter((line) => line && !line.startsWith('#'))).toEqual([
      'set -euo pipefail',
      expect.stringContaining('$(mac session start)'),
      'echo "$started"',
      expect.stringMatching(/^session=/),
      `trap 'mac session end --session "$session"' EXIT`,
      'mac app launch first --session "$session"',
      'mac app activate --session "$session" -- second',
      String.raw`(mac input text 'it'\''s' --session "$session" || true) | grep -E '"ok":true|"delivery":"sent"' # failed when recorded (X rm a)`,
      'mac app activate --session "$session" -- first',
      'mac element click --name=-x --strategy xpath --session "$session"',
      expect.stringMatching(/^echo 'SKIPPED step 4 .*' >&2; exit 1$/),
    ]);
  });
});
