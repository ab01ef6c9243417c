import { isObject } from '../../../hardwire/format/values.js';
import { quote } from '../../../platform/shell-word.js';
import { COMMANDS, commandOf } from '../../station/contract.js';
import { parseLine } from '../../station/reply.js';
import type { Output } from '../../station/shell.js';
import type { Contender, Sample } from '../interleave.js';
import type { Counts, Layers } from '../report.js';
import { watchEffect } from './effect.js';
import type { Rig } from './rig.js';
import { dissect, type Timeline } from './timeline.js';
import { batchLines, type DirectCall, filled, type MacWorkload } from './workload.js';

export interface MacSample extends Sample {
  layers?: Layers;
  counts?: Counts;
  mebibytes?: number;
}

/** A workload that has been set up on a rig. */
export interface Stage {
  rig: Rig;
  workload: MacWorkload;
  cwd: string;
  /** Counts the samples of all contenders here, so that no two type the same text. */
  taken: number;
}

interface Accepted {
  data?: unknown;
  meta?: { duration_ms?: unknown };
}

/** Only `ok` is asked of an envelope here. Its whole shape is for `conform mac` to judge. */
function envelopesOf(output: Output, due: number): Accepted[] {
  const lines = output.stdout.trim().split('\n');
  const envelopes = lines.map((line) => parseLine(line, output));
  const failed = envelopes.findIndex((envelope) => !isObject(envelope) || envelope.ok !== true);
  if (failed >= 0) throw new Error(`it is not ok: ${JSON.stringify(Object(envelopes[failed]).error)?.slice(0, 200)}`);
  if (output.exit !== 0) throw new Error(`exit status ${output.exit}`);
  if (envelopes.length !== due) throw new Error(`it printed ${envelopes.length} envelopes, not ${due}`);
  return envelopes as Accepted[];
}

/** Takes the untimed steps. Gives the first ref of the last reply, if any. */
async function prepare({ rig, workload, cwd }: Stage, byImplementation: boolean): Promise<string | undefined> {
  let ref: string | undefined;
  if (workload.cold) await rig.station.endDaemon('stop');
  for (const step of workload.before ?? []) {
    if ('user' in step) rig.station.simulator.act(step.user);
    else if ('direct' in step) await (await rig.script())([step.direct]);
    else if (byImplementation) ref = /"(e\d+)"/.exec((await rig.station.mac({ run: step.run, cwd })).stdout)?.[1];
  }
  return ref;
}

type Traffic = Pick<Timeline, 'exchanges' | 'agentMs' | 'standIns'> & { counts: Counts; reached: boolean };

/** Starts counting at the relay and in the simulator, and gives what ends it. */
function watchTraffic({ station, exchanges }: Rig): () => Traffic {
  const simulator = station.simulation?.simulator;
  simulator?.clear();
  exchanges.length = 0;
  return () => {
    const seen = simulator?.counts();
    return {
      exchanges: [...exchanges],
      agentMs: seen?.agentMs,
      standIns: simulator?.standInRuns(),
      counts: { requests: exchanges.length, treeReads: seen?.treeReads },
      reached: !seen || exchanges.length + seen.hostQuestions > 0,
    };
  };
}

async function residentMebibytes({ rig, cwd }: Stage): Promise<number> {
  const [status] = envelopesOf(await rig.time(['daemon', 'status'], { cwd }), 1);
  const bytes: unknown = Object(status?.data).memory_bytes;
  if (typeof bytes !== 'number' || bytes <= 0) throw new Error('mac daemon status gives no memory_bytes');
  return bytes / 2 ** 20;
}

export function implementation(stage: Stage): Contender<MacSample> {
  const { rig, workload, cwd } = stage;
  const lines = batchLines(workload);
  const stdin = lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  return {
    subject: rig.subject,
    async take() {
      const n = ++stage.taken;
      const args = filled(workload.run, { n, cwd, ref: await prepare(stage, true) });
      if (workload.batch || COMMANDS.get(commandOf(args) ?? '') !== 'SAFE') await rig.station.prove();
      const checkEffect = await watchEffect(rig, workload, { cwd, n });
      const endWatch = watchTraffic(rig);
      const output = await rig.time(args, { cwd, stdin });
      const { counts, reached, ...traffic } = endWatch();

      const envelopes = envelopesOf(output, lines.length || 1);
      if (workload.app && !reached) throw new Error('no effect: it answered without asking the backend');
      await checkEffect({ text: JSON.stringify(envelopes.map(({ data }) => data)) });
      const reportedMs = envelopes.reduce((sum, { meta }) => sum + (Number(meta?.duration_ms) || 0), 0);
      const { layers, sleeps } = dissect({ ...output, ...traffic, reportedMs });
      return {
        ms: output.end - output.start,
        layers,
        counts: { ...counts, bytes: Buffer.byteLength(output.stdout), ...(!workload.busy && { sleeps }) },
        ...(workload.memorySamples && { mebibytes: await residentMebibytes(stage) }),
      };
    },
  };
}

/** The same action from a script that is already running and connected: the floor for any implementation. */
export function webdriverio(stage: Stage, calls: DirectCall[]): Contender<MacSample> {
  const { rig, workload, cwd } = stage;
  return {
    subject: 'webdriverio',
    baseline: true,
    async take() {
      const n = ++stage.taken;
      await prepare(stage, false);
      const [script, due] = [await rig.script(), filled(calls, { n })];
      const checkEffect = await watchEffect(rig, workload, { cwd, n });
      const endWatch = watchTraffic(rig);
      const start = performance.now();
      const results = await script(due);
      const ms = performance.now() - start;
      const { counts } = endWatch();
      const image = workload.effect.writes ? Buffer.from(String(results.at(-1)), 'base64') : undefined;
      await checkEffect({ text: JSON.stringify(results), image });
      return { ms, counts };
    },
  };
}

/** `node -e 0`, started just as an implementation is. */
export function bareNode({ rig, cwd }: Stage): Contender<MacSample> {
  return {
    subject: 'bare Node',
    baseline: true,
    async take() {
      const { exit, start, end } = await rig.time(['-e', '0'], { cwd, command: quote(process.execPath) });
      if (exit !== 0) throw new Error(`exit status ${exit}`);
      return { ms: end - start };
    },
  };
}
