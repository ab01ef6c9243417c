/** What an app is installed from. */
export interface Packages {
  debian?: string[];
  /** Installed into the app's own prefix, whose `bin` leads the PATH of its programs. */
  condaForge?: string[];
  /** Installed under the same prefix, without their install scripts. */
  npm?: string[];
}

/** The default export of an app's `recipe.mjs`. Its shell commands run in the sandbox, from the app's folder. */
export interface Recipe {
  packages: Packages;
  /** Programs on the PATH, and paths (absolute, or from the prefix's `bin`), that show the packages to be installed. */
  needs: string[];
  /** Fills the empty folder `$STATE` with the app's data, and an account that has `$PASSWORD`. It may use `$PORT`. */
  seed: string;
  /** As `--start` of `portproof observe`. */
  start: string;
  /** As `--sign-in`. */
  signIn?: string;
  /** As `--dump`. */
  dump?: string;
  /** For checking a `truth.json`, as `--ignore`: logs and caches that only an operation touches, so that no control run finds them. */
  ignore?: string[];
  /** A page that has this text only for a signed-in user. Checking the labels of a `truth.json` needs it. */
  signedIn?: { path: string; shows: string };
}
