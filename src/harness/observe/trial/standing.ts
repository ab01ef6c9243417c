import type { View } from '../browser/view.js';

/** On so many pages, an error is a banner of the whole app. */
const EVERYWHERE = 3;

const pathOf = (url: string): string => url.replace(/\d+|\?.*/g, '');

/** The errors that pages show with nothing pressed. */
export class Standing {
  readonly #paths = new Map<string, Set<string>>();

  note({ url, errors }: View): void {
    for (const text of errors) this.#paths.set(text, (this.#paths.get(text) ?? new Set<string>()).add(pathOf(url)));
  }

  on({ url, errors }: View): Set<string> {
    const stands = (paths = new Set<string>()): boolean => paths.has(pathOf(url)) || paths.size >= EVERYWHERE;
    return new Set(errors.filter((text) => stands(this.#paths.get(text))));
  }
}
