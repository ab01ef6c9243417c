// Stands in for a program of the simulated Mac: host.js CONTROL_URL PROGRAM [ARGUMENT...]
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';

const [controlUrl, program = '', ...args] = process.argv.slice(2);
/** Other callers may leave their own input open. */
const READS_INPUT = program === 'pbcopy' || ['set-clipboard', 'whole-text'].includes(args.at(-1) ?? '');

try {
  const call = { program, args, stdin: READS_INPUT ? await text(process.stdin) : '', ageMs: performance.now() };
  const sent = request(`${controlUrl}/host`, { method: 'POST' }).end(JSON.stringify(call));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const { error, stdout = '', file } = JSON.parse(await text(response));
  if (error) throw new Error(error);
  if (file) writeFileSync(args.at(-1) ?? '', file, 'base64');
  process.stdout.write(stdout);
} catch (error) {
  process.stderr.write(`${program}, simulated at ${controlUrl}: ${error}\n`);
  process.exitCode = 1;
}
