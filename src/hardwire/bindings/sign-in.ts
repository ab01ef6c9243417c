// What `--sign-in` means, to `portproof observe` and `hardwire serve` alike.
import { isSecretName } from './looks.js';
import type { SeenControl } from './seen.js';
import type { Pair } from './types.js';

/** A sign-in page, and the values for its controls. */
export interface SignIn {
  path: string;
  pairs: (Pair & { secret: boolean })[];
}

export const VARIABLE = /\$(?:\{(\w+)\}|([A-Za-z_]\w*))/g;

/** Reads `/login?user=ada&password=$PASSWORD`. A variable's value is taken as it is, whatever it holds. */
export function readSignIn(text: string, environment: NodeJS.ProcessEnv, refuse: (problem: string) => never): SignIn {
  const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(text.trim()) ?? [];
  if (!/^\/(?!\/)/.test(path) || !query) refuse("takes a path and values, as in '/login?user=ada&password=$PASSWORD'");
  const pairs = [...new URLSearchParams(query.replaceAll('+', '%2B'))].map(([name, written]) => {
    const value = written.replace(VARIABLE, (whole, braced?: string, bare?: string) => {
      // What follows a $ within a password is part of that password.
      const unset = whole === written ? `${whole}, which is not set` : `a variable that is not set, in ${name}`;
      return (
        environment[braced ?? bare ?? ''] ??
        refuse(`names ${unset}; write a plain $ as $NAME, with NAME set to the whole value`)
      );
    });
    const secret = /^p(w|ass)?$/i.test(name) || isSecretName(name) || (value !== written && isSecretName(written));
    return { name, value, secret };
  });
  const last = pairs.at(-1);
  if (last && !pairs.some(({ secret }) => secret)) last.secret = true;
  return { path, pairs };
}

/** Leading pairs may select the page, as in `?do=login&u=ada`. A secret never goes into an address. */
export function readingsOf({ path, pairs }: SignIn): SignIn[] {
  return pairs.slice(0, pairs.findIndex(({ secret }) => secret) + 1).map((_, kept) => {
    const query = new URLSearchParams(pairs.slice(0, kept).map(({ name, value }) => [name, value])).toString();
    return { path: path + (query && `?${query}`), pairs: pairs.slice(kept) };
  });
}

/** Where among a control's fields the one with this name or label is, or -1. */
export const positionOf = ({ fields = [] }: SeenControl, name: string): number =>
  fields.findIndex((field) => field.name === name || field.label?.toLowerCase() === name.toLowerCase());
