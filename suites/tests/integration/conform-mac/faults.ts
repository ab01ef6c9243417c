import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { failure, type Wrapper } from './wrapper.js';

const edited = (edit) => async (call) => {
  const reply = await call.mac(...call.args);
  await edit(reply, call);
  return reply;
};
const unless = (code, recover) => async (call) => {
  const reply = await call.mac(...call.args);
  return reply.error?.code === code ? recover(call, reply) : reply;
};
const after =
  (...words) =>
  ({ mac, args }) =>
    mac(...words).then(() => mac(...args));
const adding =
  (flag) =>
  ({ mac, args }) =>
    mac(...args, flag);
const pretend = async ({ mac, args }, data) => ({
  ...(await mac('session', 'get')),
  command: args.slice(0, 2).join('.'),
  data,
});
const as = (action, { mac, args }) => mac('element', action, ...args.slice(2));

/** Each fault is the command line that it strikes, and the reply that it then gives. */
const FAULTS: Record<string, [RegExp, Wrapper]> = {
  'reuses ref numbers': [
    /^element click e\d/,
    unless('ELEMENT_REFERENCE_STALE', async ({ mac, args }) => {
      const { elements } = (await mac('element', 'inspect')).data;
      return mac('element', 'click', elements[args[2].slice(1) % elements.length].ref);
    }),
  ],
  'finds a stale ref again by its label': [
    /^element click e\d/,
    unless('ELEMENT_REFERENCE_STALE', async ({ mac }, stale) => {
      const again = await mac('element', 'click', '--label', stale.error.details.cached_name, '--first-match');
      return again.ok ? again : stale;
    }),
  ],
  'fails a click that removes its target': [
    /^element click .*Delete/,
    async (call) => failure(await as('click', call), 'INTERNAL_ERROR', false),
  ],
  'clicks again when the answer is lost': [
    /^element click/,
    async (call) => {
      const reply = await as('click', call);
      return reply.error?.details.delivery === 'unknown' ? as('click', call) : reply;
    },
  ],
  'cannot scroll': [/^element scroll/, async (call) => failure(await pretend(call, null), 'ELEMENT_NOT_FOUND', true)],
  'double-clicks with two clicks': [
    /^element double-click/,
    async (call) => (await as('click', call)) && { ...(await as('click', call)), command: 'element.double-click' },
  ],
  'stops at 200 elements': [
    /^element inspect/,
    edited(({ data }) => Object.assign(data, { elements: data.elements.slice(0, 200), count: 200 })),
  ],
  'takes no name from a title': [
    /^element inspect/,
    edited(({ data }) => {
      for (const element of data.elements) element.name = element.label;
    }),
  ],
  'ignores unknown flags': [/--dry-run|--no-such/, ({ mac, args }) => mac(...args.slice(0, -1))],
  'replays without the safety check': [/^trace replay/, adding('--allow-dangerous')],
  'logs passwords': [
    /^element type/,
    edited((_, { home, args }) => appendFileSync(join(home, '.fsq-mac/commands.log'), `${args.join(' ')}\n`)),
  ],
  'quits the app with the session': [
    /^session end$/,
    after('app', 'terminate', 'com.apple.calculator', '--allow-dangerous'),
  ],
  'reports a click that it never made': [
    /^element click/,
    async (call) => ({ ...(await as('hover', call)), command: 'element.click' }),
  ],
  'hides a refused click behind ok': [
    /^element click /,
    async (call) => {
      const reply = await as('click', call);
      if (reply.ok) return reply;
      const { data } = await call.mac('element', 'inspect');
      const [{ ref, role, name, ref_status, state_source, element_bounds, center }] = data.elements;
      const place = { element_bounds, center };
      const checks = { has_ref: true, has_geometry: true, visible: true, enabled: true };
      return pretend(call, {
        ...place,
        resolved_element: { ref, role, name, ref_status, state_source, ...place },
        actionability_used: { actionable: true, checks, evidence_source: 'xml' },
        snapshot_status: 'failed_best_effort',
      });
    },
  ],
  'denies a click whose answer was lost': [
    /^element click/,
    edited(({ error }) => Object.assign(error?.details ?? {}, { delivery: 'not_sent' })),
  ],
  'exits 0 on failure': [/^element inspect/, edited((reply) => Object.assign(reply, { exit: 0 }))],
  'calls every error retryable': [/^assert/, edited(({ error }) => Object.assign(error ?? {}, { retryable: true }))],
  'leaves out meta': [/^element inspect$/, edited((reply) => delete reply.meta)],
  'terminates without the flag': [/^app terminate/, adding('--allow-dangerous')],
  'presses a key to read': [/^(assert|capture|wait|element find|session get)/, after('input', 'key', 'f1')],
  'guesses between equal names': [/^element click/, adding('--first-match')],
  'keeps the clipboard': [
    /^element type/,
    edited((_, { mac }) => mac('input', 'hotkey', 'cmd+a').then(() => mac('input', 'hotkey', 'cmd+c'))),
  ],
  'pastes secrets': [/^element type/, adding('--input-method=paste')],
  'replays nothing': [/^trace replay/, (call) => pretend(call, { ok: true, completed_steps: 3, trace_id: 't' })],
  'opens a menu before it clicks the item': [/^menu click Format/, after('element', 'click', '--name', 'Format')],
  'finds everything absent': [/^assert absent/, (call) => pretend(call, {})],
  'does not wait for anything to go': [/--gone/, (call) => pretend(call, { found: false })],
  'replaces any file with a script': [
    /^trace codegen .* -o /,
    async ({ raw, args }) => {
      const output = await raw(...args.slice(0, -2));
      writeFileSync(args.at(-1), output.stdout);
      return output;
    },
  ],
  'generates scripts that use the active session': [
    /^trace codegen .* -o /,
    async ({ raw, args }) => {
      const output = await raw(...args);
      writeFileSync(args.at(-1), readFileSync(args.at(-1), 'utf8').replace(/(?<=input key 7) --session \S+/, ''));
      return output;
    },
  ],
  // Not faults, but ways that the guard must cope with.
  'has no backend before a launch, and its own osascript': [
    /^(element inspect|app list) --session/,
    async (call) => failure(await pretend(call, null), 'BACKEND_UNAVAILABLE', true),
  ],
};

/** The reference with one fault. */
export function withFault(name: string): Wrapper {
  const [strikes, reply] = FAULTS[name];
  return (call) => (strikes.test(call.args.join(' ')) ? reply(call) : undefined);
}
