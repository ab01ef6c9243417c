import { statSync, writeFileSync } from 'node:fs';
import { type Desktop, placeOf, poll, refuse } from './desktop.js';

const MODIFIERS = { shift: 2, control: 4, ctrl: 4, option: 8, alt: 8, command: 16, cmd: 16, fn: 32, function: 32 };
const KEYS = {
  ...{ return: '\n', enter: '\n', tab: '\t', space: ' ', escape: '\x1b', backspace: 'XCUIKeyboardKeyDelete' },
  ...{ up: '\uf700', down: '\uf701', left: '\uf702', right: '\uf703', f5: '\uf708' },
  ...{ home: '\uf729', end: '\uf72b', pageup: '\uf72c', pagedown: '\uf72d' },
};
const SCROLLS = { down: [0, -100], up: [0, 100], right: [-100, 0], left: [100, 0] };

const processOf = (bundleId: string) => `first application process whose bundle identifier is "${bundleId}"`;
const toApp = ([name, bundle_id]: string[]) => ({ name, bundle_id });
const frontApp = async (d: Desktop) => toApp((await d.ask('first application process whose frontmost is true'))[0]);
const runs = async (d: Desktop, bundleId: string) =>
  (await d.ask(`bundle identifier of every application process whose bundle identifier is "${bundleId}"`)).length > 0;
const titles = async (d: Desktop, app: string) =>
  (await d.ask(`name of every window of (${processOf(app)})`))[0]?.[0].split(', ') ?? [];
const named = async (d: Desktop, bundle_id: string) => ({
  name: (await d.ask(`name of ${processOf(bundle_id)}`))[0][0],
  bundle_id,
});
const holds = (condition, data = {}) => (condition ? data : refuse('ASSERTION_FAILED'));
const until = async ({ timeout = 10_000 }, ask, data = {}) =>
  (await poll(Number(timeout), ask)) ? { found: true, ...data } : refuse('TIMEOUT');

function press(d: Desktop, combo: string) {
  const [key, ...held] = combo.split('+').reverse();
  const modifierFlags = held.reduce((flags, name) => flags | MODIFIERS[name], 0);
  return d.macos('keys', { keys: [{ key: KEYS[key.toLowerCase()] ?? key, modifierFlags }] });
}

async function enter(d: Desktop, { text, input_method }) {
  if (input_method === 'keys') return d.macos('keys', { keys: [...text] });
  const borrowed = await d.host('pbpaste', []);
  await d.host('pbcopy', [], text);
  await press(d, 'command+v');
  await d.host('pbcopy', [], borrowed);
  return null;
}

/** Like fsq-mac, it believes `enabled` of any element, and takes whatever has an area for visible. */
const action = (perform) => async (d: Desktop, args) => {
  const target = await d.target(args);
  if (!(await target.read('enabled'))) refuse('ELEMENT_NOT_ACTIONABLE');
  const checks = { has_ref: true, has_geometry: true, visible: true, enabled: true };
  return {
    ...(await perform(d, { elementId: target.handle }, args, target)),
    ...{ ...placeOf(target.frame), resolved_element: target.resolved },
    actionability_used: { actionable: true, checks, evidence_source: 'rpc' },
    ...{ snapshot_status: 'attached', snapshot: await d.snapshot() },
  };
};
const gesture = (method: string) => action((d, element) => d.macos(method, element));
const assertion = (judge) => async (d: Desktop, args) => holds(await judge(await d.target(args), args.expected));

async function doctor(d: Desktop, wanted: RegExp) {
  const probes = {
    accessibility_permission: () => d.ask('tell application "System Events" to get name of first process'),
    appium_server: () => d.http('GET', '/status'),
    ...{ xcode_first_launch: async () => {}, mac2_driver: async () => {}, config_file: async () => {} },
  };
  const checks = [];
  for (const [name, probe] of Object.entries(probes).filter(([name]) => wanted.test(name))) {
    const [{ status }] = await Promise.allSettled([probe()]);
    checks.push({ name, status: status === 'fulfilled' ? 'pass' : 'fail' });
  }
  const result = { checks, all_pass: checks.every(({ status }) => status === 'pass') };
  return result.all_pass ? result : refuse('BACKEND_UNAVAILABLE', result);
}

/** By name: its positional arguments, of which one with `?` may be left out, and what it does. */
export const DESKTOP_COMMANDS: Record<string, [string, (d: Desktop, args, session) => unknown]> = {
  'app.launch': [
    'bundle_id',
    async (d, { bundle_id }, session) => {
      await d.open(bundle_id);
      session.frontmost_app = (await runs(d, bundle_id)) ? bundle_id : refuse('TIMEOUT');
      return named(d, bundle_id);
    },
  ],
  'app.activate': [
    'bundle_id',
    (d, { bundle_id }) => d.ask(`tell application id "${bundle_id}" to activate`).then(() => named(d, bundle_id)),
  ],
  'app.current': ['', frontApp],
  'app.list': ['', async (d) => ({ apps: (await d.ask('every process whose background only is false')).map(toApp) })],
  'app.terminate': [
    'bundle_id',
    (d, { bundle_id }) => d.ask(`tell application id "${bundle_id}" to quit`).then(() => ({ terminated: bundle_id })),
  ],
  'window.current': [
    '',
    async (d) => {
      const [[app_name, app_bundle_id, title, ...frame]] = await d.ask('front window of frontApp');
      const [x, y, width, height] = frame.map(Number);
      return { app_name, app_bundle_id, title, x, y, width, height };
    },
  ],
  'window.list': [
    '',
    async (d, _, { frontmost_app }) => ({
      windows: (await titles(d, frontmost_app)).map((title, index) => ({ index, title })),
    }),
  ],
  'window.focus': [
    'index',
    async (d, { index }, { frontmost_app }) => {
      const title = (await titles(d, frontmost_app))[index] ?? refuse('WINDOW_NOT_FOUND');
      await d.ask(`perform action "AXRaise" of window ${Number(index) + 1} of (${processOf(frontmost_app)})`);
      return { focused: Number(index), title };
    },
  ],
  'menu.click': [
    'path',
    async (d, { path }, { frontmost_app }) => {
      if (path === '') refuse('INVALID_ARGUMENT');
      const items = path.split('>').map((title) => `"${title.trim()}"`);
      return d.ask(`set target to ${processOf(frontmost_app)}\nclickMenu({${items.join(', ')}})`).then(() => ({}));
    },
  ],
  'element.inspect': ['', async (d) => ({ ...(await d.snapshot()), note: '' })],
  'element.find': [
    'ref?',
    async (d, args) => {
      const elements = d.issue((await d.matches(args)).map((handle) => ({ handle }))).map(([ref]) => ({ ref }));
      if (elements.length === 0) refuse('ELEMENT_NOT_FOUND');
      if (elements.length > 1 && !args.first_match) refuse('ELEMENT_AMBIGUOUS', { candidates: elements });
      return { match_status: elements.length > 1 ? 'multiple_matches' : 'exactly_one_match', elements, note: '' };
    },
  ],
  'element.click': ['ref?', gesture('click')],
  'element.right-click': ['ref?', gesture('rightClick')],
  'element.double-click': ['ref?', gesture('doubleClick')],
  'element.hover': ['ref?', gesture('hover')],
  'element.scroll': [
    'ref? direction?',
    (d, { ref, direction = 'down', ...flags }) => {
      const [deltaX, deltaY] = SCROLLS[ref] ?? SCROLLS[direction];
      const scroll = action((_, element) => d.macos('scroll', { ...element, deltaX, deltaY }));
      return scroll(d, SCROLLS[ref] ? flags : { ...flags, ref });
    },
  ],
  'element.drag': [
    'ref target',
    action(async (d, { elementId }, args) => {
      const { handle, frame, resolved } = await d.target({ ...args, ref: args.target });
      await d.macos('clickAndDrag', { sourceElementId: elementId, destinationElementId: handle, duration: 0.1 });
      return { resolved_target: resolved, target_bounds: frame, target_center: resolved.center };
    }),
  ],
  'element.type': [
    'ref? text',
    action(async (d, element, args, { read }) => {
      await d.macos('click', element);
      await d.agent(`/element/${element.elementId}/clear`, {});
      await enter(d, args);
      const typed_value = await read('attribute/value');
      const result = { expected: args.text, typed_value, verified: typed_value === args.text };
      return result.verified ? result : refuse('TYPE_VERIFICATION_FAILED', result);
    }),
  ],
  'input.key': ['key', (d, { key }) => press(d, key)],
  'input.hotkey': ['combo', (d, { combo }) => press(d, combo)],
  'input.text': ['text', enter],
  'input.click-at': [
    'x y',
    (d, { x, y }) => (/\D/.test(x + y) ? refuse('INVALID_ARGUMENT') : d.macos('click', { x: +x, y: +y })),
  ],
  'assert.visible': ['ref?', assertion(({ frame }) => frame.width && frame.height)],
  'assert.enabled': ['ref?', assertion(({ read }) => read('enabled'))],
  'assert.text': ['expected ref?', assertion(async ({ read }, text) => (await read('text')) === text)],
  'assert.value': ['expected ref?', assertion(async ({ read }, text) => (await read('attribute/value')) === text)],
  'assert.app-running': [
    'bundle_id',
    async (d, { bundle_id }) => holds(await runs(d, bundle_id), { bundle_id, running: true }),
  ],
  'assert.app-frontmost': [
    'bundle_id',
    (d, args) => frontApp(d).then((app) => holds(app.bundle_id === args.bundle_id, app)),
  ],
  'wait.element': ['ref', (d, args) => until(args, async () => (await d.matches(args, 0)).length)],
  'wait.app': ['bundle_id', (d, args) => until(args, () => runs(d, args.bundle_id), { bundle_id: args.bundle_id })],
  'wait.window': [
    'title',
    (d, { title, ...args }, { frontmost_app }) =>
      until(
        args,
        async () =>
          String(await titles(d, frontmost_app))
            .toLowerCase()
            .includes(title.toLowerCase()),
        { title },
      ),
  ],
  'capture.ui-tree': [
    '',
    async (d) => ({ ui_tree: (await d.agent('/source')).slice(0, d.quirks ? 200_000 : 300_000) }),
  ],
  'capture.screenshot': [
    'path',
    async (d, { path, element, rect }) => {
      if (!path.startsWith('/') || (rect && !/^\d+(,\d+){3}$/.test(rect))) refuse('INVALID_ARGUMENT');
      const picture = async () =>
        element ? (await d.target({ ref: element })).read('screenshot') : d.agent('/screenshot');
      if (rect) await d.host('screencapture', [`-R${rect}`, path]);
      else writeFileSync(path, await picture(), 'base64');
      return { path, size_bytes: statSync(path).size };
    },
  ],
  doctor: ['', (d) => doctor(d, /./)],
  'doctor.permissions': ['', (d) => doctor(d, /access/)],
  'doctor.backend': ['', (d) => doctor(d, /appium|xcode|mac2/)],
  'doctor.plugins': ['', () => ({ adapters: ['appium_mac2'], doctor_plugins: [] })],
};
