import { appendFileSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { messageOf } from '../../../platform/error.js';
import { packagePath } from '../../../platform/package.js';
import { inline } from '../../../platform/terminal.js';
import { VARIABLE } from '../../bindings/sign-in.js';
import { HardwireError } from '../../format/error.js';
import type { Trace } from '../../format/trace.js';
import { assertPublicOrigin } from '../../network/guard.js';
import { approvalCommand } from '../../serve/approval.js';
import { openTools, type ServeOptions, servePanel } from '../../serve/index.js';
import type { CommandDefinition, Context } from '../io/command.js';
import { cookiesFlag, timeoutFlag } from '../io/flags.js';
import { UsageError } from '../io/usage-error.js';

interface ServeFlags {
  bindings: string;
  origin?: string;
  cookies?: string;
  signIn?: string;
  approve?: string;
  userIsOwner?: boolean;
  trace?: string;
  timeout?: number;
  printConfig?: boolean;
}

/** Fails at once if the file cannot be written. A trace that cannot be added later goes to standard error. */
function traceWriter(path: string): (trace: Trace) => void {
  const append = (text: string): void => appendFileSync(path, text, { mode: 0o600 });
  try {
    append('');
  } catch (error) {
    throw new UsageError(`cannot write traces to ${path} (${messageOf(error)}); name another file with --trace`);
  }
  return (trace) => {
    try {
      append(`${JSON.stringify(trace)}\n`);
    } catch (error) {
      process.stderr.write(`${inline(`cannot write to ${path} (${messageOf(error)}): ${JSON.stringify(trace)}`)}\n`);
    }
  };
}

/** The paths are absolute, since clients start servers from any folder, with a bare PATH. */
function clientConfig(panel: string, origin: string, flags: ServeFlags): unknown {
  const { bindings, cookies, trace, signIn, approve, timeout, userIsOwner } = flags;
  const paths = Object.entries({ bindings, cookies, trace }).map(([flag, path]) => [flag, path && resolve(path)]);
  const given = [...paths, ...Object.entries({ origin: flags.origin, 'sign-in': signIn, approve, timeout })];
  const args = given.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)]));
  const variables = [...(signIn?.matchAll(VARIABLE) ?? [])].map(([, braced, name = braced]) => [
    name,
    `<your ${name}>`,
  ]);
  const server = {
    command: process.execPath,
    args: [
      packagePath('dist', 'hardwire', 'bin', 'hardwire.js'),
      'serve',
      resolve(panel),
      ...args,
      ...(userIsOwner ? ['--user-is-owner'] : []),
    ],
    ...(variables.length > 0 && { env: Object.fromEntries(variables) }),
  };
  return { mcpServers: { [new URL(origin).host.replace(/\W+/g, '-')]: server } };
}

async function readOptions(
  { inputs, network }: Context,
  path: string,
  flags: ServeFlags,
): Promise<ServeOptions & { panel: { origin: string } }> {
  if ([path, flags.bindings, flags.cookies].includes('-'))
    throw new UsageError('standard input carries the protocol, so no file can be -');
  if (flags.approve?.trim() === '') throw new UsageError('--approve needs a command');
  const panel = await inputs.panel(path);
  try {
    if (flags.origin === undefined) assertPublicOrigin(panel.origin);
  } catch {
    throw new HardwireError(
      'hardwire_origin_private',
      'origin',
      `${panel.origin} is not public; say where the app runs with --origin`,
    );
  }
  return {
    panel,
    bindings: await inputs.json(flags.bindings),
    origin: flags.origin,
    cookies: flags.cookies === undefined ? undefined : await inputs.text(flags.cookies),
    signIn: flags.signIn,
    approve: flags.approve === undefined ? undefined : approvalCommand(flags.approve),
    userIsOwner: flags.userIsOwner,
    timeoutMs: flags.timeout,
    network,
  };
}

export const serve: CommandDefinition = {
  usage: 'serve <panel>',
  description: "serve a panel's ports as MCP tools on stdio, which call the live app",
  flags: (command) =>
    command
      .requiredOption('--bindings <file>', 'how to call each port, from portproof observe or hardwire infer')
      .option('--origin <url>', "where the app runs, in place of the panel's origin; it may be private")
      .addOption(cookiesFlag())
      .option('--sign-in <path>', "sign in by this page's form, as in '/login?user=ada&password=$PASSWORD'")
      .option('--approve <command>', 'a shell command that gets each call to approve as JSON on stdin; exit 0 approves')
      .option('--user-is-owner', "ask the client's user for the owner's approval too")
      .option(
        '--trace <file>',
        'where to append a trace of each call (default: <panel>.traces.jsonl, beside the panel)',
      )
      .addOption(timeoutFlag('time allowed for each request (default: 30000)'))
      .option('--print-config', 'check the files, and print the entry for an MCP client instead of serving'),
  async run(context, path: string, flags: ServeFlags) {
    const options = await readOptions(context, path, flags);
    if (flags.printConfig) {
      (await openTools({ ...options, signIn: undefined })).close();
      return { json: clientConfig(path, flags.origin ?? options.panel.origin, flags) };
    }
    const { dir, name } = parse(path);
    await servePanel({ ...options, onTrace: traceWriter(flags.trace ?? join(dir, `${name}.traces.jsonl`)) });
    return { json: null, lines: [] };
  },
};
