import { type ProbeEntry, probeOrigin } from '../../network/probe.js';
import type { CommandDefinition } from '../io/command.js';
import { allowPrivateFlag, failUnderFlag, type NetworkFlags, timeoutFlag } from '../io/flags.js';
import { table, verdict } from '../io/text.js';

function describe({ id, path, status, ok, weight, error, note, redirect, panel }: ProbeEntry): string[] {
  const remarks = [error ?? status, note, redirect && `to ${redirect}`, panel?.valid === false && panel.reason];
  return [ok ? `+${weight}` : '-', id, path, remarks.filter(Boolean).join(', ')];
}

export const probe: CommandDefinition = {
  usage: 'probe <origin>',
  description: 'score what a site declares to agents',
  flags: (command) =>
    command
      .addOption(allowPrivateFlag())
      .addOption(timeoutFlag('time allowed for each request (default: 6000)'))
      .addOption(failUnderFlag(40)),
  async run({ network }, origin: string, { allowPrivate, timeout, failUnder }: NetworkFlags & { failUnder: number }) {
    const report = await probeOrigin(origin, { allowPrivate, timeoutMs: timeout, network });
    const pass = report.score >= failUnder;
    const cap = report.cappedByRobots ? ', capped by robots.txt' : '';
    return {
      json: { ...report, threshold: failUnder },
      lines: [
        `${verdict(pass)} ${report.origin}: score ${report.score}${cap} (threshold ${failUnder})`,
        ...table(report.probes.map(describe)),
        report.note,
      ],
      failed: !pass,
    };
  },
};
