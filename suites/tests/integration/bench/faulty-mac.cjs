// The reference `mac`, with a fault in each of several commands.
const { spawnSync } = require('node:child_process');
const { join } = require('node:path');

const MAC = join(__dirname, '../../../../dist/mac/bin/mac.cjs');
const args = process.argv.slice(2);
const real = (words = args) => spawnSync(process.execPath, [MAC, ...words], { encoding: 'utf8' });
const answerOk = (command, data) => {
  const envelope = JSON.parse(real(['window', 'list']).stdout);
  return { status: 0, stdout: `${JSON.stringify({ ...envelope, command, data })}\n` };
};

const FAULTS = {
  // It does ask the backend something, so only the app can tell that no key arrived.
  'input key': () => answerOk('input.key', null),
  'assert visible': () => answerOk('assert.visible', {}),
  'window list': () => real() && Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20) && real(),
};

const { status, stdout } = (FAULTS[args.slice(0, 2).join(' ')] ?? real)();
process.stdout.write(stdout);
process.exitCode = status;
