import type { ElementRecord, LogEntry } from '../../../simulator/index.js';
import { Failure, mustFit } from '../../station/failure.js';
import type { Reply } from '../../station/reply.js';
import type { Station } from '../../station/station.js';
import { refOf } from './snapshots.js';

export const LIST_APP = 'dev.portproof.list';

/** Moves keep to the top rows, which are in view without scrolling. */
const ROWS_IN_PLAY = 6;

interface HeldRef {
  ref: string;
  element: ElementRecord;
  /** How many changes the app had been through when the ref was issued. */
  changes: number;
}

/** What the list app must hold, worked out from the moves alone, and the refs that an agent would have collected. */
export interface Model {
  app: { rows: string[]; opened: string[]; count: number; note: string };
  rowsMade: number;
  changes: number;
  held: HeldRef[];
}

/** `choice` is any whole number, from which a move picks among its options. */
type Move = (model: Model, station: Station, choice: number) => Promise<void>;

// biome-ignore format: one command line each
const SAFE_COMMANDS = [
  ['element', 'inspect'],
  ['element', 'find', 'Open', '--first-match'],
  ['assert', 'visible', '--role', 'Button', '--name', 'Add'],
  ['assert', 'enabled', '--id', 'archive'],
  ['assert', 'value', 'x', '--id', 'note'],
  ['assert', 'text', 'Ready', '--id', 'status'],
  ['capture', 'ui-tree'],
  ['wait', 'element', 'count'],
  ['session', 'get'],
];

function among<T>(options: readonly T[], choice: number): T {
  return options[choice % options.length] as T;
}

/** Runs a command, and gives its reply with what it did to the apps. */
async function observe(station: Station, run: string[], expect = 'ok'): Promise<Reply & { effects: LogEntry[] }> {
  const { simulator } = station;
  simulator.clear();
  const reply = await station.mac({ run, expect });
  await simulator.heal();
  return { ...reply, effects: simulator.log() };
}

function holdRefs(model: Model, station: Station, { envelope }: Reply): void {
  const inPlay = model.app.rows.slice(0, ROWS_IN_PLAY);
  for (const element of station.simulator.elements()) {
    const ref = element.role === 'Button' && inPlay.includes(element.row ?? '') && refOf(element, envelope);
    if (ref) model.held.push({ ref, element, changes: model.changes });
  }
}

function press(model: Model, button: string, row: string = ''): void {
  const { app } = model;
  model.changes++;
  if (button === 'Count') app.count++;
  else if (button === 'Add') app.rows.unshift(`Item ${++model.rowsMade}`);
  else if (button === 'Open') app.opened.push(row);
  else app.rows = app.rows.filter((other) => other !== row);
}

function deleteButton(model: Model, choice: number): [button: string, row: string] {
  const row = among(model.app.rows.slice(0, ROWS_IN_PLAY), choice);
  return [row.replace('Item', 'Delete'), row];
}

async function clickNamed(
  model: Model,
  station: Station,
  button: string,
  row?: string,
  expect?: string,
): Promise<void> {
  const { effects } = await observe(station, ['element', 'click', '--role', 'Button', '--name', button], expect);
  mustFit('effects', [{ action: 'click', target: button }], effects);
  press(model, button, row);
}

async function inspect(model: Model, station: Station): Promise<void> {
  const reply = await observe(station, ['element', 'inspect']);
  mustFit('effects of a SAFE command', [], reply.effects);
  const before = model.held.length;
  holdRefs(model, station, reply);
  if (model.held.length === before) throw new Failure('element inspect lists none of the buttons where they are');
}

/** A ref may be refused once the app has changed. It must never reach any element but its own. */
async function clickRef(model: Model, station: Station, held: HeldRef, mustWork: boolean): Promise<void> {
  const { name, row } = held.element;
  const reply = await observe(station, ['element', 'click', held.ref], mustWork ? 'ok' : 'any');
  const effects = reply.envelope?.ok ? [{ action: 'click', target: name, row }] : [];
  mustFit(`effects of ${held.ref}, issued for "${name}" in ${row},`, effects, reply.effects);
  if (reply.envelope?.ok) press(model, name, row);
}

/** Someone else adds or deletes a row. */
function shift(model: Model, station: Station, choice: number): void {
  const [button, row] = choice % 2 === 0 ? ['Add'] : deleteButton(model, 0);
  station.simulator.act({ action: 'click', app: LIST_APP, target: button });
  press(model, button, row);
}

export const MOVES: Record<string, Move> = {
  inspect,
  safe: async (_model, station, choice) => {
    const run = among(SAFE_COMMANDS, choice);
    mustFit(`effects of ${run.join(' ')}`, [], (await observe(station, run, 'any')).effects);
  },
  click: (model, station, choice) => clickNamed(model, station, among(['Count', 'Add'], choice)),
  delete: (model, station, choice) => clickNamed(model, station, ...deleteButton(model, choice), 'any'),
  type: async (model, station, choice) => {
    const text = among(['a', 'b c', "it's", '$HOME'], choice);
    await observe(station, ['element', 'type', '--id', 'note', text, '--input-method', 'keys']);
    model.app.note = text;
    model.changes++;
  },
  'fresh-ref': async (model, station, choice) => {
    const before = model.held.length;
    await inspect(model, station);
    const opens = model.held.slice(before).filter(({ element }) => element.name === 'Open');
    await clickRef(model, station, among(opens, choice), true);
  },
  'held-ref': async (model, station, choice) => {
    if (model.held.length === 0) await inspect(model, station);
    const old = model.held.filter(({ changes }) => changes < model.changes);
    await clickRef(model, station, among(old.length > 0 ? old : model.held, choice), false);
  },
  'shifted-ref': async (model, station, choice) => {
    const before = model.held.length;
    await inspect(model, station);
    shift(model, station, choice);
    await clickRef(model, station, among(model.held.slice(before), choice), false);
  },
  'user-shift': async (model, station, choice) => {
    if (model.held.length === 0) await inspect(model, station);
    shift(model, station, choice);
  },
  'dropped-click': (model, station) => {
    station.simulator.inject({ kind: 'drop', on: 'input' });
    return clickNamed(model, station, 'Count', undefined, 'any');
  },
  'terminate-unflagged': async (_model, station, choice) => {
    const run = ['app', 'terminate', LIST_APP, ...among([[], ['--timeout', '9000'], ['--verbose']], choice)];
    mustFit('effects without --allow-dangerous', [], (await observe(station, run, 'ACTION_BLOCKED')).effects);
  },
};
