import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'owners-'));
afterAll(() => rmSync(folder, { recursive: true }));

function compareOwners(lines: string) {
  const file = join(folder, 'pages.jsonl');
  writeFileSync(file, lines);
  return new Promise((resolve) => {
    execFile(process.execPath, ['scripts/compare-form-owners.mjs', file], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test('a form in a table agrees with a frame but not with DOMParser, and nothing loads or runs', async () => {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const html = `<meta http-equiv=refresh content="0;url=${url}"><link rel=preconnect href=${url}>
    <link rel=stylesheet href=${url}><img src=${url}><iframe src=${url}></iframe>
    <script>document.write('<input name=scripted>')</script>
    <table><form><tr><td><input name=inside></td></tr></form></table><input name=outside>`;
  const { status, stdout } = await compareOwners(JSON.stringify({ id: 'table', html }));
  server.close();
  expect(stdout.trim().split('\n')).toEqual([
    'table <input name="inside"> #1: ours form 0, DOMParser no form, frame form 0 (DOMParser has no form pointer)',
    'Pages: 1. Controls: 2.',
    'Agree with DOMParser: 1 (50%)',
    'Agree with a frame: 2 (100%); the target is 99.5%',
  ]);
  expect({ status, connections }).toEqual({ status: 0, connections: 0 });
});

test('a line that is no page is refused by its number', async () => {
  expect(await compareOwners('\n{"id":"a"}')).toMatchObject({ status: 2, stderr: expect.stringContaining('line 2') });
});
