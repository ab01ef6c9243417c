import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startWorker } from '../../../../src/effects/index.js';

/** A shell command that serves `handler`, the text of a function from a path to a reply. */
export const serving = (handler = '() => ""', before = '') =>
  `node -e '${before}; http.createServer((q, s) => s.end(String((${handler})(q.url)))).listen(process.env.PORT)'`;

export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'portproof-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export async function startSubject(options, control = undefined) {
  const worker = await startWorker(new URL('./job.mjs', import.meta.url), { start: serving(), ...options });
  onTestFinished(() => worker.close());
  await worker.call('start', control);
  return worker;
}
