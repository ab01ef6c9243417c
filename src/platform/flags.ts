import type { Command } from 'commander';

/**
 * Commander lets the last of a repeated flag win, so a gate could go green with a part of it dropped.
 * A flag that collects a list may be repeated.
 */
export function refuseRepeats(command: Command, refusal: (flag: string) => Error): void {
  const seen = new Set<string>();
  for (const option of command.options) {
    const key = option.attributeName();
    command.on(`option:${option.name()}`, () => {
      if (seen.has(key) && !Array.isArray(command.getOptionValue(key))) throw refusal(option.long ?? option.flags);
      seen.add(key);
    });
  }
}
