import { Readable } from 'node:stream';
import { runHardwire } from '../../../../src/hardwire/cli/program.js';
import type { Network } from '../../../../src/hardwire/network/guard.js';

const offline = () => Promise.reject(new Error('this test has no network'));

/** Runs `hardwire` in this process. It has no network but the one that it is given. */
export async function hardwire(args: string[], given: { stdin?: unknown; network?: Network } = {}) {
  const { stdin = '', network = { resolve: offline, connect: offline } } = given;
  const bytes = Buffer.isBuffer(stdin) ? stdin : Buffer.from(typeof stdin === 'string' ? stdin : JSON.stringify(stdin));
  const output = { stdout: '', stderr: '' };
  const status = await runHardwire(args, {
    stdin: () => Readable.from([bytes]),
    stdout: (text) => {
      output.stdout += text;
    },
    stderr: (text) => {
      output.stderr += text;
    },
    network,
  });
  return { status, ...output, json: () => JSON.parse(output.stdout) };
}
