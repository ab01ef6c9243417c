import { InvalidArgumentError } from 'commander';
import { formatJson, writeTextFile } from '../../../platform/files.js';
import type { CommandDefinition } from '../io/command.js';

export function milliseconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1000) return Number(text);
  throw new InvalidArgumentError('Give a number of milliseconds from 0 to 1000.');
}

export const command: CommandDefinition = {
  path: ['simulate'],
  define(command) {
    command
      .description('run a simulated Mac behind a real Appium, on loopback, until interrupted')
      .option('--write-config <file>', 'write a config.json that points mac at it')
      .option('--element-delay <ms>', 'a modelled cost for each element of each tree read', milliseconds, 0)
      .action(async (options: { writeConfig?: string; elementDelay: number }) => {
        const interrupted = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
        const { startSimulation } = await import('../../station/simulation.js');
        const { simulator, config, versions, stop } = await startSimulation({ elementDelayMs: options.elementDelay });
        try {
          if (options.writeConfig) await writeTextFile(options.writeConfig, formatJson(config));
          const ready = {
            ready: true,
            server_url: config.server_url,
            agent_url: simulator.url,
            control_url: simulator.controlUrl,
            config: options.writeConfig ?? null,
            pid: process.pid,
            versions,
          };
          process.stdout.write(`${JSON.stringify(ready)}\n`);
          await interrupted;
        } finally {
          await stop();
        }
      });
  },
};
