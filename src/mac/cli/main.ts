import { call, unanswered } from '../client/client.js';
import type { Envelope } from '../contract/envelope.js';
import type { GlobalArgs } from '../contract/params.js';
import { describeContract } from '../describe/contract.js';
import { describeHttpRoute } from '../describe/openapi.js';
import { describePanel } from '../describe/panel.js';
import wire from '../state/wire.cjs';
import { parseCommandLine } from '../syntax/argv.js';
import { helpFor, usageOf } from '../syntax/help.js';
import { render } from '../syntax/render.js';
import type { Tool } from '../syntax/tools.js';
import { runBatch } from './batch.js';
import { control, start } from './daemon-control.js';

const EXIT = { ok: 0, failed: 1, usage: 2 };

/** Prints an envelope, and says whether it is `ok`. */
type Emit = (envelope: Envelope) => boolean;

function print(text: string): true {
  process.stdout.write(text);
  return true;
}

const printJson = (document: unknown): true => print(`${JSON.stringify(document, null, 2)}\n`);

const RUNNERS: Record<Tool, (flags: GlobalArgs, emit: Emit) => boolean | Promise<boolean>> = {
  'daemon.start': async ({ timeout }, emit) => emit(await start(timeout)),
  'daemon.status': async ({ timeout }, emit) => emit(await control('status', timeout)),
  'daemon.stop': async ({ timeout }, emit) => emit(await control('stop', timeout)),
  batch: runBatch,
  mcp: async (flags) => {
    (await import('./mcp.js')).serveTools(flags);
    return true;
  },
  contract: () => printJson(describeContract()),
  openapi: () => printJson(describeHttpRoute()),
  panel: () => printJson(describePanel()),
};

/** Everything but a warm daemon's reply. `earlier` is what came of offering it the command line. Gives the exit code. */
export async function main(argv: string[], earlier: wire.Reply['outcome']): Promise<number> {
  const line = parseCommandLine(argv);
  if (line.kind === 'usage') {
    const help = ['mac', ...line.topic.split('.').filter(Boolean), '--help'].join(' ');
    process.stderr.write(`mac: ${line.problem}.\n${usageOf(line.topic)}\nSee ${help}.\n`);
    return EXIT.usage;
  }
  if (line.kind === 'help' || line.kind === 'version') {
    print(line.kind === 'help' ? helpFor(line.topic) : `mac ${wire.VERSION}\n`);
    return EXIT.ok;
  }
  const emit: Emit = (envelope) => print(render(envelope, line)) && envelope.ok;
  if (line.kind === 'tool') return (await RUNNERS[line.tool](line.args, emit)) ? EXIT.ok : EXIT.failed;

  const { name } = line.command;
  const wasSent = earlier === 'lost' || earlier === 'silent';
  return emit(wasSent ? unanswered(name, earlier) : await call(name, line.args)) ? EXIT.ok : EXIT.failed;
}
