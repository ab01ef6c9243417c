// A form that comes back with errors says which fields to try otherwise.
import type { Control, Field } from '../browser/view.js';
import { MARK } from '../trial/task.js';
import type { Choices, Materials } from './fillings.js';
import { knownTexts } from './values.js';

/** What a plain text field may turn out to want. */
const GUESSES = ['1', `/sample${MARK}/`, '{}', '2031-05-14', 'x', '10:30', 'sample', `sample${MARK}@example.com`];

/** A new value of the same build as a stored address, domain or path. */
function alike(stored: string = ''): string | undefined {
  const made = /^[\w.+-]+@|^[a-z\d-]+(\.[a-z]{2,})+$|^\/\w/.test(stored) && stored.replace(/[\w+-]+/, `sample${MARK}`);
  return made || undefined;
}

function offersFor(field: Field, { seed }: Materials, context: string): string[][] {
  const { options, required, values, type } = field;
  if (type === 'file' || type === 'password') return [];
  if (options) return options.map(({ value }) => [value]).filter(([value]) => value && !values.includes(value));
  const [likeliest, ...others] = knownTexts(field, seed, context);
  const [first, ...guesses] = GUESSES;
  const texts = [values[0], alike(likeliest), required ? undefined : '', first, likeliest, ...guesses, ...others];
  return [...new Set(texts)].flatMap((text) => (text === undefined ? [] : [[text]]));
}

/** The next values to try, or nothing if none of the fields at fault has one left. */
export function repaired(
  { fields }: Control,
  faulted: string[],
  earlier: Choices,
  materials: Materials,
  context: string,
): Choices | undefined {
  const next = fields.flatMap((field, at) => {
    const offers = faulted.includes(field.name) ? offersFor(field, materials, context) : [];
    const offer = offers[offers.findIndex((values) => `${values}` === `${earlier[at]}`) + 1];
    return offer ? [[at, offer]] : [];
  });
  return next.length > 0 ? { ...earlier, ...Object.fromEntries(next) } : undefined;
}
