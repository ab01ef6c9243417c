import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../../../src/platform/package.js';
import { ROUTES } from '../../../../src/simulator/routes/index.js';
import { NAMED_KEYS } from '../../../../src/simulator/ui/keyboard.js';
import { CALCULATOR, EDITOR, LIST, SIGN_IN, useAgent } from './agent.js';

const { simulator, bare, inSession, open, get, post, find, click, app } = await useAgent();
const library = packagePath('node_modules/appium-mac2-driver/WebDriverAgentMac/WebDriverAgentLib');

describe("against the real agent's source", () => {
  test('the routes are the same', () => {
    const source = readdirSync(`${library}/Commands`).map((file) =>
      readFileSync(`${library}/Commands/${file}`, 'utf8'),
    );
    const real = Array.from(
      source.join('').matchAll(/FBRoute (GET|POST|DELETE):@"([^"*]*)"\](\.withoutSession)?/g),
      ([, method, path, sessionless]) => `${method} ${path || '/'} ${!sessionless}`,
    );
    expect(ROUTES.map(({ name, inSession }) => `${name} ${inSession}`).sort()).toEqual(real.sort());
  });

  test('the key names are the same', () => {
    const source = readFileSync(`${library}/Utilities/AMKeyboardUtils.m`, 'utf8');
    expect(NAMED_KEYS).toEqual(new Set(Array.from(source.matchAll(/@"XCUIKeyboardKey(\w+)"/g), ([, name]) => name)));
  });
});

describe('refusals', () => {
  const move = { type: 'pointerMove', duration: 10, x: 1, y: 1 };
  const pointer = (actions: object[], pointerType = 'mouse') => ({
    actions: [{ type: 'pointer', id: 'p', parameters: { pointerType }, actions }],
  });

  test.each([
    ['GET /window', undefined, 404, 'unknown command'],
    ['POST /execute/sync', { script: 'mobile: scroll' }, 404, 'unknown command'],
    ['GET /source?format=json', undefined, 400, 'invalid argument'],
    ['GET /element/E/attribute/name', undefined, 400, 'invalid argument'],
    ['GET /element/E/attribute/visible', undefined, 400, 'invalid argument'],
    ['GET /element/e1/rect', undefined, 400, 'invalid argument'],
    ['GET /element/00000000-0000-0000-0000-000000000000/rect', undefined, 404, 'stale element reference'],
    ['POST /element', { using: 'id', value: 'nothing' }, 404, 'no such element'],
    ['POST /element', { using: 'css selector', value: 'a' }, 400, 'invalid argument'],
    ['POST /element', { using: 'class name', value: 'XCUIElementTypeScrollArea' }, 400, 'invalid argument'],
    ['POST /element', { using: 'xpath', value: '//*[' }, 400, 'invalid selector'],
    ['POST /element', { using: 'class chain', value: '**/*[0]' }, 400, 'invalid selector'],
    ['POST /element', { using: 'predicate string', value: 'name == "a"' }, 400, 'invalid argument'],
    ['POST /element', { using: 'predicate string', value: 'title ==' }, 500, 'unknown error'],
    ['POST /element/E/value', {}, 400, 'invalid argument'],
    ['POST /wda/element/E/scroll', { deltaY: 1 }, 400, 'invalid argument'],
    ['POST /wda/click', { x: 1 }, 400, 'invalid argument'],
    ['POST /wda/keys', { keys: 'abc' }, 400, 'invalid argument'],
    ['POST /wda/apps/launch', {}, 400, 'invalid argument'],
    ['POST /wda/screenshots', { displayId: 9 }, 500, 'unable to capture screen'],
    ['POST /actions', pointer([move], 'touch'), 500, 'unknown error'],
    ['POST /actions', pointer([{ type: 'pointerDown' }]), 500, 'unknown error'],
    ['POST /actions', pointer([{ ...move, duration: 0 }]), 500, 'unknown error'],
    ['POST /actions', { actions: [{ type: 'wheel', id: 'w', actions: [{}] }] }, 500, 'unknown error'],
    [
      'POST /actions',
      { actions: [{ type: 'key', id: 'k', actions: [{ type: 'keyDown', value: 'a' }] }] },
      500,
      'unknown error',
    ],
  ])('%s %j is %i %s', async (route, body, status, error) => {
    await open(SIGN_IN);
    const [method = '', path = ''] = route.replace('/E/', `/${await find('username')}/`).split(' ');
    expect(await inSession(method, path, body)).toMatchObject({ status, value: { error, traceback: '' } });
    expect(simulator.log()).toEqual([]);
  });

  test('a control whose value is no string cannot be typed into, and an empty frame is not visible', async () => {
    await open(SIGN_IN);
    expect(await post(`/element/${await find('Remember me')}/value`, { text: '1' })).toMatchObject({
      error: 'invalid element state',
    });
    const origin = { ELEMENT: await find('collapsed') };
    expect(await post('/actions', pointer([{ ...move, origin }]))).toMatchObject({ error: 'element not visible' });
  });
});

describe('sessions', () => {
  test('a second session ends the first, and quits its app', async () => {
    const first = await open(CALCULATOR);
    await open(LIST);
    expect(await bare('GET', `${first}/source`)).toMatchObject({ status: 404, value: { error: 'invalid session id' } });
    expect(app(CALCULATOR)).toBeUndefined();
  });

  test('creating one restarts a running app, unless noReset is set', async () => {
    await open(CALCULATOR, { skipAppKill: true });
    await click('7');
    await open(CALCULATOR, { noReset: true });
    expect(app(CALCULATOR)?.display).toBe('7');
    await open(CALCULATOR);
    expect(app(CALCULATOR)?.display).toBe('0');
  });

  test('one without an app reads the Finder, and spares what it launches', async () => {
    await open();
    expect(await get('/source')).toContain('title="Finder"');
    await post('/wda/apps/launch', { bundleId: CALCULATOR });
    await inSession('DELETE', '');
    expect(app(CALCULATOR)).toBeDefined();
  });

  test('source follows the current app, not the frontmost one, until it dies', async () => {
    await open(CALCULATOR);
    simulator.act({ action: 'launch', app: LIST });
    expect(await get('/source')).toContain('title="Calculator"');
    const states = [CALCULATOR, LIST, EDITOR].map((bundleId) => post('/wda/apps/state', { bundleId }));
    expect(await Promise.all(states)).toEqual([3, 4, 1]);
    simulator.act({ action: 'quit', app: CALCULATOR });
    expect(await get('/source')).toMatchObject({ error: 'invalid element state' });
  });
});

describe('elements', () => {
  test('the source has the attributes and the oddities of a real one', async () => {
    await open(SIGN_IN);
    await post(`/element/${await find('username')}/value`, { text: '<a&"b">' });
    const source = await get('/source');
    expect(source).toMatch(/^<\?xml .*\n<XCUIElementTypeApplication elementType="2" .*enabled="false" .*width="0"/);
    expect(source).toMatch(/<XCUIElementTypeWindow elementType="4" identifier="_NS:\d+" .*enabled="false"/);
    expect(source).toContain(
      '<XCUIElementTypeTextField elementType="49" identifier="username" value="&lt;a&amp;&quot;b&quot;>" label="User name" title="" placeholderValue="name@example.com" enabled="true" selected="false" x="620" y="324" width="320" height="24"',
    );
    expect(source).toMatch(/<XCUIElementTypeMenuItem .*title="Paste" .*width="200"/);
    expect(source).not.toMatch(/ (name|visible|focused|hittable)=/);
  });

  test.each([
    ['xpath', '//XCUIElementTypeApplication', 0],
    ['xpath', '/XCUIElementTypeWindow', 1],
    ['xpath', '//*', 199],
    ['xpath', '//XCUIElementTypeAny[matches(@title, "^Delete \\d$")]', 9],
    ['xpath', '(//*[@title="Open"])[position() > 2][@y < 276]', 2],
    ['xpath', '//*[@value="Item 2"]/following-sibling::*', 2],
    ['name', 'Count', 1],
    ['class name', 'XCUIElementTypeAny', 200],
    ['predicate string', 'elementType == 9 AND (title BEGINSWITH[c] "add" OR NOT enabled == YES)', 2],
    ['predicate string', `title LIKE 'Delete ?' && frame.y < 220`, 2],
    ['predicate string', 'title IN {"Add", "Load"} || value MATCHES "Item [12]"', 4],
    ['predicate string', 'title == "Open" AND hittable == true', 12],
    ['class chain', '**/XCUIElementTypeTableRow[$title == "Delete 3"$]/XCUIElementTypeButton', 2],
    ['class chain', 'XCUIElementTypeWindow/*[`identifier == "note"`]', 1],
    ['class chain', '**/XCUIElementTypeTableRow[-1]/*', 3],
  ])('%s %s finds %i', async (using, value, count) => {
    await open(LIST);
    expect(await post('/elements', { using, value })).toHaveLength(count);
  });

  test('each find mints a new handle, and only the last 1000 are kept', async () => {
    await open('dev.portproof.medium');
    expect(await find('add')).not.toBe(await find('add'));
    const all = await post('/elements', { using: 'class name', value: 'XCUIElementTypeAny' });
    expect(await get(`/element/${all.at(-1001).ELEMENT}/enabled`)).toMatchObject({ error: 'stale element reference' });
    expect(await get(`/element/${all.at(-1000).ELEMENT}/enabled`)).toBe(true);
  });

  test('a handle follows its element and goes stale with it, unless it is bound by index', async () => {
    await open(LIST);
    const [first, third] = [await find('Open'), await find('Delete 3')];
    await post('/appium/settings', { settings: { boundElementsByIndex: true } });
    const byIndex = await find('Open');
    await click('Delete 1');
    expect(await get(`/element/${first}/displayed`)).toMatchObject({ error: 'stale element reference' });
    await post(`/element/${third}/click`);
    await post(`/element/${byIndex}/click`);
    expect(simulator.log().map(({ row }) => row)).toEqual(['Item 1', 'Item 3', 'Item 2']);
  });

  test('a long value is cut, except as text with fetchFullText, which may need a placeholder', async () => {
    await open(EDITOR);
    const notes = `/element/${await find('notes')}`;
    expect(await get(`${notes}/name`)).toBe('notes');
    expect(await get(`${notes}/text`)).toHaveLength(512);
    await post('/appium/settings', { settings: { fetchFullText: true } });
    expect(await get(`${notes}/text`)).toMatchObject({ error: 'unknown error' });
    simulator.configure({ fullTextNeedsPlaceholder: false });
    expect(await get(`${notes}/text`)).toMatch(/The end\.$/);
    expect(await get(`${notes}/attribute/value`)).toHaveLength(512);
  });

  test('W3C actions click, drag and press keys, but never double-click', async () => {
    await open(LIST);
    const to = (x: number, y: number) => ({ type: 'pointerMove', duration: 5, x, y });
    const [down, up] = [{ type: 'pointerDown' }, { type: 'pointerUp' }];
    const actions = [to(300, 178), down, up, down, up, down, to(300, 234), up];
    await post('/actions', { actions: [{ type: 'pointer', id: 'p', actions }] });
    const strokes = ['\uE008', '\uE015'].map((value) => ({ type: 'keyDown', value }));
    const keys = [...strokes, ...strokes.map(({ value }) => ({ type: 'keyUp', value }))];
    await post('/actions', { actions: [{ type: 'key', id: 'k', actions: keys }] });
    expect(simulator.log()).toMatchObject([
      { action: 'click', row: 'Item 1' },
      { action: 'click', row: 'Item 1' },
      { action: 'drag', row: 'Item 1', onto: 'Item 3' },
      { action: 'key', key: 'shift+DownArrow' },
    ]);
  });
});
