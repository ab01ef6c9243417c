import { InvalidArgumentError, Option } from 'commander';
import { isEncoding } from '../../infer/page/charset.js';
import { MAX_TIMEOUT_MS } from '../../network/timeout.js';

export interface NetworkFlags {
  allowPrivate?: boolean;
  timeout?: number;
}

export function failUnderFlag(byDefault: number): Option {
  return new Option('--fail-under <score>', 'exit 1 below this score').default(byDefault).argParser((text) => {
    if (/^\d+(\.\d+)?$/.test(text) && Number(text) <= 100) return Number(text);
    throw new InvalidArgumentError('Give a number from 0 to 100.');
  });
}

export function timeoutFlag(description: string): Option {
  return new Option('--timeout <ms>', description).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_TIMEOUT_MS) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_TIMEOUT_MS}.`);
  });
}

export function allowPrivateFlag(): Option {
  return new Option('--allow-private', 'also reach loopback and private networks');
}

export function charsetFlag(): Option {
  return new Option('--charset <encoding>', "the page's encoding, if it declares none or a wrong one").argParser(
    (label) => {
      if (isEncoding(label)) return label;
      throw new InvalidArgumentError('Give the name of an encoding, such as windows-1251 or shift_jis.');
    },
  );
}

export function urlFlag(): Option {
  return new Option('--url <address>', "the page's path or URL, if it is not the origin's root");
}

export function cookiesFlag(): Option {
  return new Option('--cookies <file>', "a Netscape cookie file with the user's session, as curl -c writes it");
}

/** Lets a flag be given several times. Its value is the list of them. */
export function repeatable(option: Option): Option {
  return option.default([], 'none').argParser((value: string, earlier: string[]) => [...earlier, value]);
}
