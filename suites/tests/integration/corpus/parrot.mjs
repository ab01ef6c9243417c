// An adapter that replies with what the page's comment says: a reply, or "exit" or "hang" until a file `mended` exists.
import { appendFileSync, existsSync } from 'node:fs';
import { createInterface } from 'node:readline';

for await (const line of createInterface({ input: process.stdin })) {
  const { id, input } = JSON.parse(line);
  const { trouble, ...reply } = JSON.parse(/<!--(.*)-->/.exec(input.html)[1]);
  const log = process.env.PARROT_LOG;
  if (log) appendFileSync(log, '.');
  const broken = trouble && !existsSync('mended');
  if (broken && trouble === 'exit') process.exit(3);
  if (!broken) console.log(JSON.stringify({ id, ...reply }));
}
