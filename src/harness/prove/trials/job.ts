// What runs inside the server's network namespace.
import type { Tool } from '@modelcontextprotocol/client';
import { type Conditions, tellParent } from '../../../effects/index.js';
import { PortproofError } from '../../../platform/error.js';
import { inShard } from '../../gate/shard.js';
import type { Shard } from '../../report/envelope.js';
import type { ConnectionOptions, ServerInfo } from '../client/connection.js';
import type { Arguments } from '../client/reply.js';
import { Bench } from './bench.js';
import { type Examples, prepare } from './prepare.js';
import type { ToolResult } from './result.js';
import { proveCarefully, proveTool } from './verdict.js';

export interface Job extends ConnectionOptions {
  examples: Examples;
  /** The names of the tools to prove; all by default. */
  only?: string[];
  shard?: Shard;
  /** This worker's part of the shard. */
  part: Shard;
}

export interface Findings {
  server: ServerInfo;
  /** All that the server lists. */
  tools: Tool[];
  results: ToolResult[];
  conditions: Conditions;
}

/** Sent before each tool is tried. */
export interface Progress {
  tool: string;
  total: number;
}

function checkNames(bench: Bench, flag: string, names: Iterable<string>): void {
  const unknown = [...names].filter((name) => !bench.tools.has(name));
  if (unknown.length > 0)
    throw new PortproofError('portproof_usage', `${flag} names ${unknown.join(', ')}, which the server does not list`);
}

export async function prove({ examples, only, shard, part, ...connection }: Job): Promise<Findings> {
  const bench = await Bench.start(connection);
  const expanded = (calls: Arguments[]): Arguments[] =>
    JSON.parse(JSON.stringify(calls), (_, value) =>
      typeof value === 'string' ? value.replaceAll('$STATE', bench.subject.stateDir) : value,
    );
  const ground = await prepare(bench, new Map([...examples].map(([name, calls]) => [name, expanded(calls)])));
  checkNames(bench, '--examples', examples.keys());
  checkNames(bench, '--tool', only ?? []);
  const tools = [...bench.tools.values()];
  const chosen = tools.filter(({ name }) => only?.includes(name) ?? true).filter((_, index) => inShard(index, shard));
  const own = chosen.filter((_, index) => inShard(index, part));

  const proven = [];
  for (const tool of own) {
    tellParent({ tool: tool.name, total: chosen.length } satisfies Progress);
    proven.push(await (bench.unruly.has(tool.name) ? proveCarefully : proveTool)(bench, tool, ground));
  }

  const late = await bench.lateIn(
    ground.stocked,
    proven.map(({ quiet }) => quiet.flatMap(({ call }) => (bench.unruly.has(call.tool) ? [] : call))),
  );
  for (const index of late) proven[index] = await proveCarefully(bench, own[index] as Tool, ground);
  return {
    server: bench.connection.info,
    tools,
    results: proven.map(({ result }) => result),
    conditions: bench.subject.conditions(),
  };
}
