// Runs in a worker, beside the app: calls each port through `hardwire serve`, with the official MCP client.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Subject, tellParent } from '../../../effects/index.js';
import { messageOf } from '../../../platform/error.js';
import { packagePath, VERSION } from '../../../platform/package.js';
import { idsOn } from './arguments.js';
import { difference, footprint } from './footprint.js';

export interface Call {
  id: string;
  /** The template of the page that it opens. */
  page: string;
  args: Record<string, unknown>;
}

export interface PlannedCall extends Call {
  guest: boolean;
  /** The calls that had to come first. */
  after: Call[];
  input: Record<string, string | string[]>;
  /** The footprint of the walk's trial. */
  observed: string[];
  /** It signs in or out, so the server is of no use to the next call. */
  spendsSession: boolean;
}

export interface Served {
  /** Holds `panel.json` and `bindings.json`. */
  home: string;
  signIn?: string;
  password: string;
  /** A page's port, whose call makes the server sign in. */
  arrival?: Call;
}

const PATIENCE_MS = 180_000;

/** A record that an earlier call made may have another random id than in the walk. `address` is where that call led. */
function aimedAt(address: string, call: Call): Call {
  const ids = Object.entries(idsOn(call.page, address)).filter(
    ([key, id]) => !/^\d+$/.test(String(id)) && String(call.args[key]).length === id.length,
  );
  return { ...call, args: { ...call.args, ...Object.fromEntries(ids) } };
}

async function connect(origin: string, { home, signIn, password }: Served, guest: boolean): Promise<Client> {
  const files = [
    join(home, 'panel.json'),
    '--bindings',
    join(home, 'bindings.json'),
    '--trace',
    join(tmpdir(), 'traces'),
  ];
  const account = guest || signIn === undefined ? [] : ['--sign-in', signIn];
  const args = [
    packagePath('dist/hardwire/bin/hardwire.js'),
    'serve',
    ...files,
    '--origin',
    origin,
    '--approve',
    'true',
    ...account,
  ];
  const client = new Client({ name: 'portproof', version: VERSION });
  const env = { ...process.env, PASSWORD: password };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }));
  return client;
}

/** Resolves to the start of the error, if the call ends in one, and else to the address that it led to. */
async function send(client: Client, { id, args }: Call): Promise<{ error?: string; address?: string }> {
  const { isError, content } = await client.callTool(
    { name: id.replaceAll('-', '_'), arguments: args },
    { timeout: PATIENCE_MS },
  );
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join(' ');
  return isError ? { error: text.replace(/\s+/g, ' ').slice(0, 300) } : { address: /^Page: (.*)/m.exec(text)?.[1] };
}

/** Resolves, by port, to why its call failed, or to null. */
export async function callPorts(served: Served, calls: PlannedCall[]): Promise<Record<string, string | null>> {
  const subject = await Subject.start();
  const clients = new Map<boolean, Client>();
  const leave = async (guest: boolean): Promise<void> => {
    await clients.get(guest)?.close();
    clients.delete(guest);
  };
  const arrive = async (guest: boolean): Promise<Client> => {
    const client = clients.get(guest) ?? (await connect(subject.origin, served, guest));
    clients.set(guest, client);
    if (served.arrival && !guest) await send(client, served.arrival);
    return client;
  };
  const check = async (call: PlannedCall): Promise<string | undefined> => {
    await subject.reset();
    const client = await arrive(call.guest);
    let address = '';
    for (const earlier of call.after) address = (await send(client, aimedAt(address, earlier))).address ?? '';
    const { result, effects } = await subject.trial(() => send(client, aimedAt(address, call)));
    return result.error ?? difference(call.observed, footprint(effects, call.input));
  };

  await subject.learnNoise(async () => {
    await leave(false);
    await arrive(false);
  });
  const failures: Record<string, string | null> = {};
  for (const call of calls) {
    tellParent(call.id);
    const failure = await check(call).catch(messageOf);
    failures[call.id] = failure === undefined ? null : subject.mask(failure);
    if (call.spendsSession) await leave(call.guest);
  }
  await Promise.all([leave(true), leave(false)]);
  return failures;
}
