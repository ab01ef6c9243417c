// Stands in for `osascript -l JavaScript -e SCRIPT QUESTION`. The first argument is the simulator's control URL.
import { request } from 'node:http';

const [controlUrl, ...args] = process.argv.slice(2);
const question = args[args.indexOf('-e') + 2] ?? '';

request(`${controlUrl}/ask`, { method: 'POST' }, (response) => {
  const answered = response.statusCode === 200;
  process.exitCode = answered ? 0 : 1;
  response.pipe(answered ? process.stdout : process.stderr);
})
  .on('error', (error) => {
    process.stderr.write(`The simulator at ${controlUrl} does not answer: ${error.message}\n`);
    process.exitCode = 1;
  })
  .end(JSON.stringify(question));
