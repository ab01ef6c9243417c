import { showProgress } from '../../../platform/progress.js';
import { inline } from '../../../platform/terminal.js';
import type { Progress } from '../../observe/explore.js';
import { ObserveFault, type ObserveOptions, observe } from '../../observe/run.js';
import { interruption } from '../io/interruption.js';
import { emitReport, type OutputOptions } from '../io/output.js';

export type ObserveFlags = ObserveOptions & OutputOptions;

const LOG_EVERY_MS = 15_000;
/** An operation that is waiting takes about this many trials. */
const TRIALS_EACH = 2;

/** Rewrites one line on a terminal, and adds one now and then to a log. */
function progressLine(): (progress: Progress) => void {
  let [began, logged] = [0, Date.now()];
  return ({ trials, waiting, label }) => {
    began ||= Date.now();
    const seconds = Math.ceil((((Date.now() - began) / trials) * waiting * TRIALS_EACH) / 1000);
    const left = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    const estimate = trials < 5 || waiting === 0 ? '' : `, about ${left} left`;
    const text = `trial ${trials}, ${waiting} waiting${estimate}: ${inline(label).slice(0, 60)}`;
    if (process.stderr.isTTY) return showProgress(text);
    if (Date.now() - logged < LOG_EVERY_MS) return;
    logged = Date.now();
    process.stderr.write(`${text}\n`);
  };
}

/** Resolves to whether the run passed. One that breaks on the way still reports what it found. */
export async function observeCommand(flags: ObserveFlags): Promise<boolean> {
  showProgress('starting the app, and learning what changes by itself');
  try {
    const report = await observe({ ...flags, signal: interruption(), onProgress: progressLine() }).finally(() =>
      showProgress(''),
    );
    await emitReport(report, flags);
    return report.verdict.pass;
  } catch (error) {
    if (error instanceof ObserveFault) await emitReport(error.report, flags);
    throw error;
  }
}
