import { mkdtempSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, writeSync: vi.fn(fs.writeSync) };
});

test('a write that fails once leaves no hole in a trace', async () => {
  // Other test files may have loaded these without the mock.
  vi.resetModules();
  onTestFinished(() => void vi.resetModules());
  const { findCommand } = await import('../../../../dist/mac/commands/table.js');
  const { loadTrace } = await import('../../../../dist/mac/trace/manifest.js');
  const { Recording } = await import('../../../../dist/mac/trace/recording.js');
  const folder = mkdtempSync(join(tmpdir(), 'recording-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const recording = new Recording(folder, 'appium_mac2', undefined);
  for (const key of ['a', 'b', 'c']) {
    const finish = await recording.begin(findCommand('input.key'), { key });
    if (key === 'b') {
      vi.mocked(writeSync).mockImplementationOnce(() => {
        throw new Error('no space left on device');
      });
    }
    await finish({ ok: true, error: null, meta: { duration_ms: 1 } });
  }
  recording.stop();

  expect(recording.fault).toBe('no space left on device');
  expect((await loadTrace(folder)).steps.map(({ args }) => args.key)).toEqual(['a', 'b', 'c']);
});
