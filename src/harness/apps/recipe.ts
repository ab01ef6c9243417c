import type { Site } from './site.js';
import type { Store } from './stores.js';

export type Values = Record<string, string | string[] | { filename: string; text: string }>;

/** What an app is installed from. */
export interface Packages {
  debian?: string[];
  /** Installed into the app's own prefix, whose `bin` leads the PATH of its programs. */
  condaForge?: string[];
  /** Installed under the same prefix, without their install scripts. */
  npm?: string[];
}

/** The user's browser, for signing in and for the part of a seed that is easiest through the app's own pages. */
export interface Seeder {
  /** Opens a page, fills in the form that `selector` finds and presses a button, by default the first. */
  submit(path: string, selector: string, values?: Values, button?: string): Promise<void>;
  post(path: string, fields: Record<string, string>): Promise<void>;
}

/** The default export of an app's `recipe.mjs`. */
export interface Recipe {
  packages: Packages;
  /** Programs on the PATH, and paths (absolute, or from the prefix's `bin`), that show the packages to be installed. */
  needs: string[];
  /** Sets the app up in `site.dir` and serves it on `site.origin`. */
  start(site: Site): Promise<void>;
  /** A page that shows `site.name` to a guest. */
  front: string;
  signIn(browser: Seeder, site: Site): Promise<void>;
  /** A page that has this text only for a signed-in user. */
  signedIn: { path: string; shows: string };
  seed?(browser: Seeder, site: Site): Promise<void>;
  /** Waits for the work that the app does in the background after a request. */
  settle?(site: Site): Promise<unknown>;
  /** Everything that the app keeps, sessions included: this is what is compared and reset. */
  stores(site: Site): Store[];
  /** Erased from each line of state before comparing: logs, caches, counters and sessions. */
  noise?: RegExp[];
}
