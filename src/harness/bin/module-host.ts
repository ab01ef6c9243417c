// Runs an ES module behind the adapter protocol, so that its crash or hang costs one case.
import { pathToFileURL } from 'node:url';
import { lineOf, linesOf } from '../../platform/lines.js';
import { answer, type Library } from '../adapter/operations.js';

const send = process.stdout.write.bind(process.stdout);
// What the module prints must not garble the protocol.
process.stdout.write = process.stderr.write.bind(process.stderr);

const library: Library = await import(pathToFileURL(process.argv[2] ?? '').href);
for await (const line of linesOf(process.stdin, Number.POSITIVE_INFINITY)) {
  const { id, op, input } = JSON.parse(String(line));
  send(lineOf(JSON.stringify({ id, ...(await answer(library, op, input)) })));
}
