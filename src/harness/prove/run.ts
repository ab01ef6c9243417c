import { createHash } from 'node:crypto';
import { mergeConditions, type SubjectOptions, startWorker } from '../../effects/index.js';
import type { Panel } from '../../hardwire/format/types.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import { type BaselineFlags, openBaseline } from '../gate/known-failures.js';
import { reportEnvelope, type Shard } from '../report/envelope.js';
import type { Arguments } from './client/reply.js';
import { panelOf } from './panel.js';
import { gatedCase, inOrder, type ProofReport, SUITE, summarize, verdictFor } from './report.js';
import type * as job from './trials/job.js';
import type { Examples } from './trials/prepare.js';

export interface ProveOptions extends SubjectOptions, BaselineFlags {
  /** The path of a file of arguments, by tool. */
  examples?: string;
  /** The tools to prove; all by default. */
  tool?: string[];
  /** Of an HTTP server's endpoint; `/mcp` or `/` by default. */
  path?: string;
  /** For each call, in milliseconds; 10 seconds by default. */
  timeout?: number;
  jobs?: number;
  shard?: Shard;
  onProgress?(progress: { tool: string; done: number; total: number }): void;
}

async function readExamples(path: string | undefined): Promise<Examples> {
  if (path === undefined) return new Map();
  const file = conforming<Record<string, string | Arguments | Arguments[]>>('examples', await readJsonFile(path), path);
  return new Map(
    Object.entries(file).flatMap(([tool, calls]) => (typeof calls === 'string' ? [] : [[tool, [calls].flat()]])),
  );
}

/** Tries every tool of an MCP server, and holds its annotations to what it does. */
export async function proveServer(options: ProveOptions): Promise<{ report: ProofReport; panel: () => Panel }> {
  const { tool: only, path, timeout = 10_000, jobs = 1, shard, onProgress } = options;
  const [examples, known] = [await readExamples(options.examples), await openBaseline(SUITE, options)];
  let done = 0;
  const onMessage = (message: unknown): void => onProgress?.({ ...(message as job.Progress), done: done++ });
  const module = new URL('./trials/job.js', import.meta.url);
  const workers = Array.from({ length: jobs }, () => startWorker<typeof job>(module, options, { onMessage }));
  const parts = await Promise.all(
    workers.map(async (worker, index) =>
      (await worker).call('prove', { examples, only, path, timeout, shard, part: { index: index + 1, count: jobs } }),
    ),
  ).finally(() => Promise.allSettled(workers.map(async (worker) => (await worker).close())));

  const [{ server, tools }] = parts as [job.Findings];
  const names = tools.map(({ name }) => name);
  const planned = names.filter((name) => only?.includes(name) ?? true);
  const cases = inOrder(
    parts.flatMap(({ results }) => results),
    planned,
  );
  const { baseline, gate } = await known.settle(cases.map(gatedCase), (id) => !names.includes(id));
  // Two versions of a server may list different tools, and should still compare.
  const digest = `sha256:${createHash('sha256')
    .update(JSON.stringify(only?.toSorted() ?? []))
    .digest('hex')}`;
  const envelope = reportEnvelope({
    kind: 'mcp-prove' as const,
    implementation: `${server.name} ${server.version}`.trim(),
    suite: { name: SUITE, version: '1', digest },
    seed: 0,
    ...(shard && { shard }),
    verdict: verdictFor(planned, gate),
  });
  const conditions = mergeConditions(parts.map((part) => part.conditions));
  const report = { ...envelope, server, planned, conditions, summary: summarize(cases), baseline, gate, cases };
  return { report: JSON.parse(JSON.stringify(report)), panel: () => panelOf(server, tools, cases) };
}
