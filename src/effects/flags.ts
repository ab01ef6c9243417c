import { type Command, InvalidArgumentError, Option } from 'commander';

export type { SubjectOptions } from './sandbox/options.js';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function milliseconds(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of milliseconds.');
}

/** Declares the flags that describe a subject. Parsed, they are its `SubjectOptions`. */
export function addSubjectOptions(command: Command): Command {
  const reset =
    'whether a reset restarts the program; auto does, unless it starts slowly and only database rows changed';
  return command
    .requiredOption('--start <command>', 'a shell command that runs the program in the foreground, on $STATE and $PORT')
    .option('--state <dir>', 'the seed; $STATE is a private copy of it (default: an empty folder)')
    .option('--env <name[=value]>', 'give the program a variable; a value may use $STATE; repeatable', collect)
    .option('--dump <command>', 'a command that prints another store, as JSON or as lines')
    .option('--database <url>', 'how to connect to the PostgreSQL or MariaDB that --start runs, if it needs a password')
    .option(
      '--ignore <pattern>',
      'treat as noise: PATH, PATH:TABLE, PATH:TABLE.COLUMN or PATH:TABLE[COLUMN=VALUE]; repeatable',
      collect,
    )
    .addOption(new Option('--reset <how>', reset).choices(['auto', 'restart', 'live']))
    .option('--start-timeout <ms>', 'time allowed for the program to start (default: 60000)', milliseconds)
    .option('--no-sandbox', 'run the program with your own access to files and the network');
}
