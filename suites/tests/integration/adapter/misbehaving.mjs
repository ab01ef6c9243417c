// An adapter whose every operation is one way to go wrong. `echo` is the exception.
import { spawn } from 'node:child_process';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

const send = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const flood = (text) => process.stdout.write(text, () => flood(text));

const OPERATIONS = {
  echo: (id, input, line) => send({ id, result: { input, line, pid: process.pid } }),
  print: (id, { text }) => process.stdout.write(text.replaceAll('ID', id)),
  trickle: async (id) => {
    for (const byte of Buffer.from(`{"id":${id},"result":{"text":"é🚢"}}\n`)) {
      await new Promise((resolve) => process.stdout.write(Buffer.of(byte), () => setTimeout(resolve, 1)));
    }
  },
  chatter: (id) => process.stderr.write('x'.repeat(5_000_000), () => send({ id, result: {} })),
  hang: () => {},
  exit: () => process.stderr.write('last words', () => process.exit(3)),
  signal: () => process.kill(process.pid, 'SIGKILL'),
  floodOneLine: () => flood('x'.repeat(1 << 20)),
  floodLines: () => flood('noise\n'.repeat(1000)),
  floodBlankLines: () => flood('\n'.repeat(1000)),
  // The adapter and a child that shares its pipes each hold a connection for as long as they live.
  startChild: (id, { port }) => {
    connect(port, '127.0.0.1');
    spawn(process.execPath, ['-e', `net.connect(${port}, '127.0.0.1')`], { stdio: 'inherit' });
    send({ id, result: {} });
  },
};

process.on('SIGTERM', () => {});
for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, input } = JSON.parse(line);
  OPERATIONS[op](id, input, line);
}
