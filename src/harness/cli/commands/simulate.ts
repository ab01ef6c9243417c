import { InvalidArgumentError } from 'commander';
import { formatJson, writeTextFile } from '../../../platform/files.js';
import type { CommandDefinition } from '../io/command.js';

export function milliseconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1000) return Number(text);
  throw new InvalidArgumentError('Give a number of milliseconds from 0 to 1000.');
}

interface AppFile {
  bundleId: string;
  file: string;
}

function appFile(text: string, earlier: AppFile[] = []): AppFile[] {
  const [, bundleId, file] = /^([\w.-]+)=(.+)$/s.exec(text) ?? [];
  if (!bundleId || !file) throw new InvalidArgumentError('Write it as com.example.app=source.xml.');
  if (earlier.some((app) => app.bundleId === bundleId)) throw new InvalidArgumentError(`${bundleId} is given twice.`);
  return [...earlier, { bundleId, file }];
}

export const command: CommandDefinition = {
  path: ['simulate'],
  define(command) {
    command
      .description('run a simulated Mac behind a real Appium, on loopback, until interrupted')
      .option('--write-config <file>', 'write a config.json that points mac at it; one of your own is never replaced')
      .option('--app <bundle=file>', 'add an app made from a page source of mac capture ui-tree; repeatable', appFile)
      .option('--element-delay <ms>', 'a modelled cost for each element of each tree read', milliseconds, 0)
      .action(async (options: { writeConfig?: string; elementDelay: number; app?: AppFile[] }) => {
        const interrupted = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
        const { startSimulation } = await import('../../station/simulation.js');
        const { replaceableConfig } = await import('../../station/own-config.js');
        const { readPageSource } = await import('../../station/page-sources.js');
        const kept = options.writeConfig === undefined ? {} : await replaceableConfig(options.writeConfig);
        const apps = await Promise.all(
          (options.app ?? []).map(async (app) => ({ ...app, source: await readPageSource(app.file) })),
        );
        const { simulator, config, versions, stop } = await startSimulation({
          elementDelayMs: options.elementDelay,
          apps,
        });
        try {
          if (options.writeConfig) await writeTextFile(options.writeConfig, formatJson({ ...kept, ...config }));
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
