// Stands in for a program of the simulated Mac: host.js CONTROL_URL PROGRAM [ARGUMENT...]
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';

const [controlUrl, program = '', ...args] = process.argv.slice(2);

async function control(method: string, argument?: unknown): Promise<string> {
  const sent = request(`${controlUrl}/${method}`, { method: 'POST' }).end(JSON.stringify(argument));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const body = await text(response);
  if (response.statusCode !== 200) throw new Error(JSON.parse(body).error);
  return body;
}

const PROGRAMS: Record<string, () => Promise<string>> = {
  // Called as `osascript -l JavaScript -e SCRIPT QUESTION`. The script is never read.
  osascript: () => control('ask', args[args.indexOf('-e') + 2] ?? ''),
  pbcopy: async () => control('act', { action: 'copy', text: await text(process.stdin) }).then(() => ''),
  pbpaste: async () => JSON.parse(await control('state')).clipboard,
};

try {
  process.stdout.write((await PROGRAMS[program]?.()) ?? '');
} catch (error) {
  process.stderr.write(`${program}, simulated at ${controlUrl}: ${error}\n`);
  process.exitCode = 1;
}
