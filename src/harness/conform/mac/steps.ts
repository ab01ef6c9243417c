import { resolve } from 'node:path';
import { formatJson, writeTextFile } from '../../../platform/files.js';
import { quote } from '../../../platform/shell-word.js';
import { during, Failure, mustFit } from '../../station/failure.js';
import { fill, valueAt } from '../../station/pattern.js';
import { checkSchema, parseLine, type Reply } from '../../station/reply.js';
import type { Station } from '../../station/station.js';
import { describeFile, fileHolding } from './artifacts.js';
import { checkHonesty } from './honesty.js';
import type { Scenario, Step } from './scenario.js';
import { mappedRef, pickRef } from './snapshots.js';

/** What a step does to the world before its command runs. */
async function arrange(station: Station, step: Step, work: string): Promise<void> {
  for (const [path, content] of Object.entries(step.write ?? {})) {
    await writeTextFile(resolve(work, path), typeof content === 'string' ? content : formatJson(content));
  }
  if (step.reset) await station.simulator.reset();
  if (step.user) {
    try {
      station.simulator.act(step.user);
    } catch (error) {
      throw new Failure(`the apps are not as the earlier steps should have left them: ${error}`);
    }
  }
  if (step.configure) station.simulator.configure(step.configure);
  if (step.inject) station.simulator.inject(step.inject);
  if (step.appium) station.relay.down = step.appium === 'down';
  if (step.appium === 'restart') await station.simulation?.restartAppium();
  if (step.daemon) await station.endDaemon(step.daemon);
}

async function perform(station: Station, step: Step): Promise<Reply> {
  if (step.run) return station.mac({ ...step, run: step.run.map(String) });
  return step.script ? station.script(step.script, step.env) : { exit: 0, stdout: '', stderr: '' };
}

function checkOutput(step: Step, reply: Reply): void {
  const { envelope, ...output } = reply;
  if (!envelope && ![step.expect].flat().includes('usage')) mustFit('output', { exit: step.exit ?? 0 }, output);
  mustFit('reply', step.reply, envelope);
  mustFit('stdout', step.stdout, reply.stdout);
  if (step.json) mustFit('json', step.json, parseLine(reply.stdout, reply));
  if (step.lines === undefined) return;
  const lines = reply.stdout.trimEnd().split('\n');
  mustFit(
    'lines',
    step.lines,
    lines.map((line) => checkSchema('mac-envelope', parseLine(line, reply))),
  );
}

async function runStep(station: Station, step: Step, variables: Map<string, unknown>, secret?: string): Promise<void> {
  const work = String(variables.get('work'));
  const simulator = station.simulation?.simulator;
  await arrange(station, step, work);
  const logged = simulator?.log().length;
  const reply = await perform(station, step);

  // An action that is still held up by a fault must be counted too, and so must a repeat that waits behind it.
  if (step.inject) await simulator?.heal();
  if (simulator) {
    const effects = simulator.log().slice(logged);
    mustFit('effects', step.effects ?? [], effects);
    if (reply.envelope) checkHonesty(reply.envelope, effects, step.inject?.kind === 'ignore');
  }
  if (step.state) mustFit('state', step.state, station.simulator.state());
  checkOutput(step, reply);
  if (secret && (reply.stdout + reply.stderr).includes(secret)) throw new Failure('the output shows the secret');
  const files = Object.entries(step.files ?? {}).map(([path, pattern]) => {
    const file = describeFile(resolve(work, path));
    mustFit(path, pattern, file);
    return file;
  });

  for (const [name, path] of Object.entries(step.save ?? {})) {
    const value = valueAt({ ...reply.envelope, files }, path);
    if (value === undefined || value === null)
      throw new Failure(`the reply has no ${path}`, { actual: reply.envelope });
    variables.set(name, value);
  }
  for (const [name, pattern] of Object.entries(step.pick ?? {})) {
    variables.set(name, pickRef(pattern, station.simulator.elements(), reply.envelope));
  }
  for (const [name, ref] of Object.entries(step.follow ?? {})) variables.set(name, mappedRef(ref, reply.envelope));
}

export async function runSteps(station: Station, { app, secret, steps = [] }: Scenario): Promise<void> {
  const { home } = station.sandbox;
  const work = station.sandbox.newFolder();
  const variables = new Map<string, unknown>(Object.entries({ home, work, server_url: station.relay.url }));
  if (app) await station.open(app);
  for (const [index, template] of steps.entries()) {
    const step = fill(template, variables);
    const command = step.run ? `, mac ${step.run.map(String).map(quote).join(' ')}` : '';
    await during(`step ${index + 1}${command}`, () => runStep(station, step, variables, secret));
  }
  const leak = secret && fileHolding(secret, [work, home]);
  if (leak) throw new Failure(`the secret is in ${leak}`);
}
