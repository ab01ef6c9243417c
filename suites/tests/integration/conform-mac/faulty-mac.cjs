// The reference mac with one fault: faulty-mac.cjs FILE ARGUMENT..., where FILE holds the fault's name.
const { spawnSync } = require('node:child_process');
const { appendFileSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const MAC = join(__dirname, '../../../../dist/mac/bin/mac.cjs');
const [switchFile, ...args] = process.argv.slice(2);

const mac = (...words) => JSON.parse(spawnSync(process.execPath, [MAC, ...words], { maxBuffer: 2 ** 28 }).stdout);
const failure = (reply, code, retryable) => ({
  ...reply,
  ok: false,
  data: null,
  error: { code, message: '', retryable, details: {}, suggested_next_action: null, doctor_hint: null },
});
const edited = (edit) => () => {
  const reply = mac(...args);
  edit(reply);
  return reply;
};
const unless = (code, recover) => () => {
  const reply = mac(...args);
  return reply.error?.code === code ? recover(reply) : reply;
};
const pretend = (data) => ({ ...mac('session', 'get'), command: args.slice(0, 2).join('.'), data });
const asClick = () => mac('element', 'click', ...args.slice(2));

/** Each fault is the command line that it strikes, and the reply that it then gives. */
const FAULTS = {
  'reuses ref numbers': [
    /^element click e\d/,
    unless('ELEMENT_REFERENCE_STALE', () => {
      const { elements } = mac('element', 'inspect').data;
      return mac('element', 'click', elements[args[2].slice(1) % elements.length].ref);
    }),
  ],
  'fails a click that removes its target': [
    /^element click .*Delete/,
    () => failure(asClick(), 'INTERNAL_ERROR', false),
  ],
  'clicks again when the answer is lost': [
    /^element click/,
    () => {
      const reply = asClick();
      return reply.error?.details.delivery === 'unknown' ? asClick() : reply;
    },
  ],
  'cannot scroll': [/^element scroll/, () => failure(pretend(null), 'ELEMENT_NOT_FOUND', true)],
  'double-clicks with two clicks': [
    /^element double-click/,
    () => asClick() && { ...asClick(), command: 'element.double-click' },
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
  'ignores unknown flags': [/--dry-run|--no-such/, () => mac(...args.slice(0, -1))],
  'replays without the safety check': [/^trace replay/, () => mac(...args, '--allow-dangerous')],
  'logs passwords': [
    /^element type/,
    edited(() => appendFileSync(join(process.env.HOME, '.fsq-mac/commands.log'), `${args.join(' ')}\n`)),
  ],
  'quits the app with the session': [
    /^session end$/,
    () => mac('app', 'terminate', 'com.apple.calculator', '--allow-dangerous') && mac(...args),
  ],
  'reports a click that it never made': [
    /^element click/,
    () => ({ ...mac('element', 'hover', ...args.slice(2)), command: 'element.click' }),
  ],
  'hides a refused click behind ok': [
    /^element click e\d/,
    () => {
      const reply = asClick();
      if (reply.ok) return reply;
      const { data } = mac('element', 'inspect');
      const [{ ref, role, name, ref_status, state_source, element_bounds, center }] = data.elements;
      const place = { element_bounds, center };
      const checks = { has_ref: true, has_geometry: true, visible: true, enabled: true };
      return pretend({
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
  'exits 0 on failure': [/^element inspect/, () => ({ ...mac(...args), exit: 0 })],
  'calls every error retryable': [/^assert/, edited(({ error }) => Object.assign(error ?? {}, { retryable: true }))],
  'leaves out meta': [/^element inspect$/, edited((reply) => delete reply.meta)],
  'terminates without the flag': [/^app terminate/, () => mac(...args, '--allow-dangerous')],
  'presses a key to read': [
    /^(assert|capture|wait|element find|session get)/,
    () => mac('input', 'key', 'f1') && mac(...args),
  ],
  'guesses between equal names': [/^element click/, unless('ELEMENT_AMBIGUOUS', () => mac('element', 'click', 'Open'))],
  'keeps the clipboard': [/^element type/, edited(() => spawnSync('pbcopy', { input: args.at(-1) }))],
  'replays nothing': [/^trace replay/, () => pretend({ ok: true, completed_steps: 3, trace_id: 't' })],
  // Not faults, but the ways of fsq-mac that the guard must cope with.
  'has no backend before a launch, and its own osascript': [
    /^(element inspect|app list) --session/,
    () => failure(pretend(null), 'BACKEND_UNAVAILABLE', true),
  ],
};

const [strikes, reply] = FAULTS[readFileSync(switchFile, 'utf8')] ?? [];
if (strikes?.test(args.join(' '))) {
  const { exit, ...envelope } = reply();
  process.stdout.write(`${JSON.stringify(envelope)}\n`);
  process.exitCode = exit ?? (envelope.ok ? 0 : 1);
} else {
  process.argv.splice(2, 1);
  require(MAC);
}
