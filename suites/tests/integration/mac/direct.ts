import { createRequire } from 'node:module';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { packagePath } from '../../../../src/platform/package.js';

const wire = createRequire(import.meta.url)(packagePath('dist/mac/state/wire.cjs'));

/**
 * What the `mac` program would print, straight from its daemon: starting a process is most of a command's cost.
 * It gives nothing where the program itself has work to do, such as starting the daemon.
 */
export async function askDaemon(argv: string[], env: NodeJS.ProcessEnv, cwd = process.cwd()) {
  const socket = connect(`${env.HOME}/.fsq-mac/${wire.SOCKET}`);
  if (!(await new Promise((resolve) => socket.on('error', () => resolve(false)).on('connect', () => resolve(true)))))
    return;
  const secrets = Object.fromEntries(Object.entries(env).filter(([name]) => name.startsWith(wire.SECRET_PREFIX)));
  socket.write(`${JSON.stringify({ argv, build: wire.BUILD, cwd, secrets })}\n`);
  const reply = await text(socket);
  const end = reply.indexOf('\n');
  const exit = ['ok', 'failed'].indexOf(JSON.parse(reply.slice(0, end)).outcome);
  return exit < 0 ? undefined : { exit, stdout: reply.slice(end + 1), stderr: '' };
}
