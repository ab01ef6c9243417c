import type { Tool } from '@modelcontextprotocol/client';
import { type Built, build, type Choices, type Slot } from './build.js';
import { interleaved, type Materials } from './candidates.js';

type Arguments = Built['arguments'];

/** What came of a call, as far as the search cares. */
export interface Response {
  accepted: boolean;
  changed: boolean;
  /** A refusal often names the argument at fault. */
  text: string;
}

interface Base {
  choices: Choices;
  /** Arguments that the user gave, which stand wherever no choice is varied. */
  example?: Arguments;
}

/** A menu with more values than this is sampled. */
const SMALL_MENU = 32;

/** Finds arguments that a tool accepts, and then varies them. */
export class Search {
  readonly #make: (choices: Choices) => Built;
  readonly #examples: readonly Arguments[];
  readonly #tried = new Set<string>();
  #accepted: Base | undefined;
  #changing: Base | undefined;

  constructor(tool: Tool, materials: Materials, examples: readonly Arguments[], salt: number) {
    this.#make = (choices) => build(tool, materials, choices, salt);
    this.#examples = examples;
  }

  #isNew(args: Arguments): boolean {
    const text = JSON.stringify(args);
    return !this.#tried.has(text) && Boolean(this.#tried.add(text));
  }

  /** Tries the likeliest calls first, until `attempt` gives nothing or `most` are made. */
  async seek(
    attempt: (args: Arguments) => Promise<Response>,
    enough: (response: Response) => boolean,
    most: number,
  ): Promise<void> {
    const note = (base: Base, response: Response): boolean => {
      if (response.accepted) this.#accepted ??= base;
      if (response.accepted && response.changed) this.#changing ??= base;
      return enough(response);
    };
    let done = false;
    for (const example of this.#examples)
      if (this.#isNew(example)) done = note({ choices: {}, example }, await attempt(example)) || done;

    // Arguments that name things are often written alike, so they also move on together.
    const values = this.#make({}).slots.filter(({ role, path }) => role === 'value' && !path.endsWith('[]'));
    const together = [1, 2, 3].map((index) => ({
      choices: Object.fromEntries(values.map(({ path }) => [path, index])),
      cost: index,
    }));
    const queue: { choices: Choices; cost: number }[] = [
      { choices: {}, cost: 0 },
      { choices: { '*': 1 }, cost: 1.2 },
      ...together,
    ];
    const queued = new Set<string>();
    for (let [calls, builds] = [0, 0]; !done && calls < most && builds < 4 * most; builds++) {
      const next = queue.sort((a, b) => a.cost - b.cost).shift();
      if (!next) return;
      const { arguments: args, slots } = this.#make(next.choices);
      const response = this.#isNew(args) ? await attempt(args) : undefined;
      if (response) calls++;
      done = response !== undefined && note(next, response);
      const said = response?.text.slice(0, 2000).toLowerCase() ?? '';
      for (const slot of slots.filter(({ chosen, size, role }) => chosen + 1 < size || role === 'presence')) {
        const choices = { ...next.choices, [slot.path]: (slot.chosen + 1) % slot.size };
        const name = JSON.stringify(Object.entries(choices).sort());
        if (!queued.has(name) && queued.add(name)) queue.push({ choices, cost: next.cost + costOf(slot, said) });
      }
    }
  }

  /**
   * The best call so far with one decision changed at a time, and with every switch thrown at once. `due` marks the
   * calls that try a menu's value or an optional argument, none of which may be left out.
   */
  *variations(): Generator<{ args: Arguments; due: boolean }> {
    const base = this.#changing ?? this.#accepted;
    if (!base) return;
    const queue: { choices: Choices; known: Set<string>; due: boolean; member?: string }[] = [];
    const branch = (choices: Choices, slots: Slot[], known: Set<string>): void => {
      const all = new Set(slots.map(({ path }) => path));
      const lists = slots
        .filter(({ path }) => !known.has(path))
        .map(({ path, role, size, chosen }) =>
          Array.from({ length: Math.min(size, SMALL_MENU) }, (_, index) => index)
            .filter((index) => index !== chosen)
            .map((index) => ({
              choices: { ...choices, [path]: index },
              known: all,
              due: role !== 'value',
              member: /^\.([^.[|?]+)/.exec(path)?.[1],
            })),
        );
      queue.push(...interleaved(...lists));
    };
    branch(base.choices, this.#make(base.choices).slots, new Set());
    const full = { ...base.choices, '*': 1 };
    const switches = this.#make(full).slots.filter(({ role }) => role === 'menu');
    const known = new Set(this.#make(full).slots.map(({ path }) => path));
    // One switch may act only beside another, so each is also tried with every optional argument present.
    const combinations = switches.reduce<Choices[]>(
      (some, { path, size }) =>
        some.length * size > SMALL_MENU
          ? some
          : some.flatMap((one) => Array.from({ length: size }, (_, index) => ({ ...one, [path]: index }))),
      [full],
    );
    const thrown = {
      ...full,
      ...Object.fromEntries(switches.map(({ path, value }) => [path, value === false ? 1 : 0])),
    };
    for (const choices of [thrown, ...combinations]) queue.push({ choices, known, due: choices === thrown });

    for (const { choices, known, due, member } of queue) {
      const built = this.#make(choices);
      branch(choices, built.slots, known);
      const varied = member === undefined ? {} : { [member]: built.arguments[member] };
      const args = base.example
        ? JSON.parse(JSON.stringify({ ...built.arguments, ...base.example, ...varied }))
        : built.arguments;
      if (this.#isNew(args)) yield { args, due };
    }
  }
}

/** How unlikely it is that another value of this slot helps. */
function costOf({ path, role, value }: Slot, refusal: string): number {
  const name = /(\w+)\W*\d*\W*$/.exec(path)?.[1]?.toLowerCase() ?? '';
  const echoed = typeof value === 'string' && value.length > 2 && refusal.includes(value.toLowerCase());
  if (path.endsWith('[]')) return 3;
  return echoed ? 0.2 : name.length > 1 && refusal.includes(name) ? 0.4 : role === 'presence' ? 1.5 : 1;
}
