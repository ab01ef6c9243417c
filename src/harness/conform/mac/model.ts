import fc from 'fast-check';
import { during, Failure, mustFit } from '../../station/failure.js';
import type { Station } from '../../station/station.js';
import { LIST_APP, MOVES, type Model } from './moves.js';
import type { ModelRun } from './scenario.js';

/** Each attempt at a shorter sequence starts real processes, so only a few are made. */
const SHRINK_ATTEMPTS = 8;

type Command = fc.AsyncCommand<Model, Station>;

function checkApp({ app }: Model, station: Station): void {
  mustFit('the state of the app', app, station.simulator.state().apps[LIST_APP]);
}

function commandFor(name: string, choice: number): Command {
  return {
    check: () => true,
    run: (model, station) =>
      during(name, async () => {
        const move = MOVES[name];
        if (!move) throw new Error(`a scenario names the move "${name}", which the model lacks`);
        await move(model, station, choice);
        checkApp(model, station);
      }),
    toString: () => `${name}(${choice})`,
  };
}

async function play(station: Station, commands: Command[], replay: boolean): Promise<void> {
  await station.tidy();
  await station.prove();
  await station.open(LIST_APP);
  const rows = station.simulator.state().apps[LIST_APP]?.rows as string[];
  const model: Model = { app: { rows, opened: [], count: 0, note: '' }, rowsMade: rows.length, changes: 0, held: [] };
  const trace = station.sandbox.newFolder();
  if (replay) await station.mac({ run: ['trace', 'start', trace] });
  await fc.asyncModelRun(() => ({ model, real: station }), commands);
  if (!replay) return;
  await station.mac({ run: ['trace', 'stop'] });
  await station.tidy();
  await station.open(LIST_APP);
  await during('replaying', async () => {
    await station.mac({ run: ['trace', 'replay', trace] });
    checkApp(model, station);
  });
}

/** Plays random sequences of moves, holding the simulator's log and state to the model after each one. */
export async function runModel(
  station: Station,
  { moves, runs, length, replay }: ModelRun,
  seed: number,
): Promise<void> {
  const choice = fc.noBias(fc.nat(99));
  const command = fc.tuple(fc.noBias(fc.constantFrom(...moves)), choice).map((pair) => commandFor(...pair));
  // Every sequence holds each move at least once, so that no seed can make a run vacuous.
  const each = fc.tuple(...moves.map((name) => choice.map((picked) => commandFor(name, picked))));
  const random = fc.noBias(fc.array(command, { maxLength: length - moves.length, size: 'max' }));
  let attemptsLeft = Number.POSITIVE_INFINITY;
  const property = fc.asyncProperty(random, each, async (first, last) => {
    if (attemptsLeft-- <= 0) return;
    await play(station, [...first, ...last], replay ?? false).catch((error: unknown) => {
      attemptsLeft = Math.min(attemptsLeft, SHRINK_ATTEMPTS);
      throw error;
    });
  });
  const { failed, errorInstance, counterexample } = await fc.check(property, { seed, numRuns: runs });
  if (!failed) return;
  if (!(errorInstance instanceof Failure)) throw errorInstance;
  const { detail: _detail, ...outcome } = errorInstance.outcome;
  const input = counterexample?.flat().map(String);
  throw new Failure(`with --seed ${seed}, ${errorInstance.message}`, { ...outcome, input });
}
