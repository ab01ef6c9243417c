import type { CheckResult, Plugins } from '../backend/plugins.js';
import { DEFAULT_BACKEND } from '../contract/envelope.js';
import { type Fields, MacError, toMacError } from '../contract/error.js';
import { Channel } from '../desktop/channel.js';
import {
  BACKEND_CHECKS,
  CONFIG_CHECK,
  type NamedCheck,
  PERMISSION_CHECKS,
  pluginChecks,
  runCheck,
} from '../desktop/checks.js';
import { type Command, command } from './definition.js';

function verdict(checks: (CheckResult & { name: string })[]): Fields {
  const failed = checks.filter(({ status }) => status === 'fail');
  if (failed.length === 0) return { checks, all_pass: true };
  throw new MacError(
    'BACKEND_UNAVAILABLE',
    failed.map(({ name, detail }) => `${name}: ${detail ?? 'failed'}`).join(' '),
    {
      details: { checks, all_pass: false },
      next: 'mac doctor',
      hint: [...new Set(failed.flatMap(({ fix }) => fix ?? []))].join(' ') || undefined,
    },
  );
}

function checkup(action: string, summary: string, checksOf: (plugins: Plugins) => NamedCheck[]): Command {
  return command({
    name: `doctor.${action}`,
    reportsAs: 'doctor',
    safety: 'SAFE',
    summary,
    params: {},
    returns: 'checks: [{name, status, detail, fix}], all_pass',
    async inDaemon({ engine, deadline }) {
      const setup = await engine.setup(deadline).catch(toMacError);
      if (setup instanceof MacError) {
        const fix = 'Correct the file, or delete it to get the defaults.';
        return verdict([{ name: CONFIG_CHECK[0], status: 'fail', detail: setup.message, fix }]);
      }
      const channel = new Channel(setup, deadline);
      return verdict(await Promise.all(checksOf(setup.plugins).map((check) => runCheck(check, channel))));
    },
  });
}

export const DOCTOR_COMMANDS: Command[] = [
  checkup('all', "Run every check, those of plugins too. The action's name may be left out.", (plugins) => [
    ...PERMISSION_CHECKS,
    ...BACKEND_CHECKS,
    CONFIG_CHECK,
    ...pluginChecks(plugins),
  ]),
  checkup('permissions', 'Check for Accessibility access.', () => PERMISSION_CHECKS),
  checkup('backend', 'Check Xcode, Appium and the Mac2 driver.', () => BACKEND_CHECKS),
  command({
    name: 'doctor.plugins',
    safety: 'SAFE',
    summary: 'List the backends, the checks of plugins, and the plugins that did not load.',
    params: {},
    returns: 'adapters, doctor_plugins, broken: [{plugin, error}]',
    async inDaemon({ engine, deadline }) {
      const { backends, doctorChecks, broken } = (await engine.setup(deadline)).plugins;
      return {
        adapters: [...new Set([DEFAULT_BACKEND, ...backends.keys()])],
        doctor_plugins: [...doctorChecks.keys()],
        broken,
      };
    },
  }),
];
