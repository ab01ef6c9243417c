import { existsSync } from 'node:fs';
import { PortproofError } from '../../platform/error.js';
import { checkWritable, formatJson, writeTextFile } from '../../platform/files.js';
import { inline } from '../../platform/terminal.js';
import { BASELINE_VERSION, type Baseline, type KnownFailure, readBaseline } from './baseline.js';
import { applyBaseline, casesReason, type Gate, type GatedCase, gateReasons } from './gate.js';

export interface BaselineFlags {
  /** The path of a file of known failures. False for `--no-baseline`. */
  baseline?: string | false;
  /** Rewrites `baseline` from this run, unless the run has a new unsafe error. */
  updateBaseline?: boolean;
  /** Lets an update take in new unsafe errors. */
  acceptUnsafe?: boolean;
}

/** Whether a listed case that did not run is gone for good, as opposed to left out of this run. */
export type IsGone = (id: string, entry: KnownFailure) => boolean;

export interface Settlement {
  /** What the run is held to: after an update, the new file. */
  baseline: Baseline | undefined;
  gate: Gate;
  /** For the verdict. Empty if the gate is green. */
  reasons: string[];
}

export interface KnownFailures {
  path: string | undefined;
  baseline: Baseline | undefined;
  /** Updates the file if that was asked for, and judges the cases by it. Leave out those that no entry may excuse. */
  settle(cases: readonly GatedCase[], isGone: IsGone): Promise<Settlement>;
}

function entryOf({ reason, source, unsafe = [], status, scores, faults }: GatedCase): KnownFailure {
  return { reason, source, ...(unsafe.length > 0 && { unsafe }), status, scores, faults };
}

/** Today's failures. Reasons that someone wrote are kept, and so are the cases that this run left out. */
function updated(suite: string, cases: readonly GatedCase[], before: Baseline | undefined, gate: Gate): Baseline {
  const failures = new Map(Object.entries(before?.failures ?? {}));
  for (const id of gate.stale ?? []) failures.delete(id);
  for (const result of cases) {
    const { id, pass, reason } = result;
    if (pass) failures.delete(id);
    else failures.set(id, { ...entryOf(result), reason: failures.get(id)?.reason ?? reason });
  }
  const sorted = [...failures].sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.parse(JSON.stringify({ baseline: BASELINE_VERSION, suite, failures: Object.fromEntries(sorted) }));
}

function tell(heading: string, lines: string[]): void {
  process.stderr.write(`${[heading, ...lines].map(inline).join('\n  ')}\n`);
}

/** Writes the file and says on stderr what changed, or says why not and resolves to nothing. */
async function update(path: string, next: Baseline, gate: Gate, acceptUnsafe: boolean): Promise<Baseline | undefined> {
  const { newUnsafe, newFailures, worse, fixed, stale = [] } = gate;
  if (newUnsafe.length > 0 && !acceptUnsafe) {
    const advice = 'Mend them, or add --accept-unsafe to list them as known.';
    tell(`${path} was not updated.`, [...casesReason(newUnsafe, 'with a new unsafe error'), advice]);
    return undefined;
  }
  await writeTextFile(path, formatJson(next));
  tell(`Updated ${path}.`, [
    ...casesReason(newUnsafe, 'accepted with a new unsafe error'),
    ...casesReason(newFailures, 'added'),
    ...casesReason(worse, 'accepted as worse or different'),
    ...casesReason(fixed, 'removed as passing'),
    ...casesReason(stale, 'removed as gone'),
  ]);
  return next;
}

/**
 * Call it before the run, so that a wrong flag or file costs no time. `shipped` is the file that applies when the flags
 * name none.
 */
export async function openBaseline(suite: string, flags: BaselineFlags, shipped?: string): Promise<KnownFailures> {
  const { baseline: given = shipped, updateBaseline: updating, acceptUnsafe = false } = flags;
  const path = given === false ? undefined : given;
  if (updating && path === undefined) throw new PortproofError('portproof_usage', '--update-baseline needs --baseline');
  if (acceptUnsafe && !updating) throw new PortproofError('portproof_usage', '--accept-unsafe needs --update-baseline');
  if (updating && path !== undefined) await checkWritable(path);
  const before = path === undefined || (updating && !existsSync(path)) ? undefined : await readBaseline(path, suite);
  return {
    path,
    baseline: before,
    async settle(cases, isGone) {
      const ran = new Set(cases.map(({ id }) => id));
      const gone = Object.entries(before?.failures ?? {}).filter(([id, entry]) => !ran.has(id) && isGone(id, entry));
      const first = applyBaseline(
        cases,
        before,
        gone.map(([id]) => id),
      );
      const after =
        updating &&
        path !== undefined &&
        (await update(path, updated(suite, cases, before, first), first, acceptUnsafe));
      const gate = after ? applyBaseline(cases, after) : first;
      return { baseline: after || before, gate, reasons: gateReasons(gate) };
    },
  };
}
