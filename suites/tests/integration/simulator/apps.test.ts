import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { CALCULATOR, EDITOR, LIST, SIGN_IN, useAgent } from './agent.js';

const { simulator, open, get, post, find, click, app } = await useAgent();
const keys = (...strokes: unknown[]) => post('/wda/keys', { keys: strokes });
const command = (key: string) => ({ key, modifierFlags: 16 });

test.each([
  ['5+3=', '8'],
  ['12*4-6/7=', '6'],
  ['.1+.2=', '0.3'],
  ['007', '7'],
  ['9+-4=', '5'],
  ['1/0=', 'Not a number'],
  ['2+2=5', '5'],
])('the calculator makes %s into %s', async (presses, display) => {
  await open(CALCULATOR);
  await click(...presses);
  expect(await get(`/element/${await find('display')}/text`)).toBe(display);
});

test.each([
  [LIST, 200],
  ['dev.portproof.medium', 2_000],
  ['dev.portproof.large', 10_000],
])('%s has %i elements', async (bundleId, count) => {
  await open(bundleId);
  expect((await get('/source')).match(/<XCUIElementType/g)).toHaveLength(count);
});

test('the editor copies between windows, and saves through its sheet', async () => {
  await open(EDITOR);
  await keys('h', 'XCUIKeyboardKeySpace', { key: 'i', modifierFlags: 2 }, command('a'), command('x'));
  await click('File', 'New', 'Edit', 'Paste');
  await keys(command('s'), 'A', 'XCUIKeyboardKeyReturn');
  expect(app(EDITOR)).toMatchObject({
    windows: ['A', 'Untitled', 'Notes'],
    documents: { Untitled: '' },
    saved: { A: 'h I' },
  });
  expect(simulator.state().clipboard).toBe('h I');
});

test('a click on something that cannot be hit is a 200 that does nothing', async () => {
  await open(EDITOR);
  await click('Emoji', 'Close All');
  await keys('XCUIKeyboardKeyEscape', command('s'));
  await click('document');
  await post('/wda/apps/launch', { bundleId: LIST });
  await click('Delete 30');
  const clicks = simulator.log().filter(({ action }) => action === 'click');
  expect(clicks).toMatchObject(
    ['Emoji', 'Close All', 'document', 'Delete 30'].map((missed) => ({ target: null, missed })),
  );
  expect(app(EDITOR)?.windows).toHaveLength(2);
  expect(app(LIST)?.rows).toContain('Item 30');
});

test("the agent's clear stops at the cut, and on a label it double-clicks", async () => {
  await open(EDITOR);
  await click('Window');
  await post(`/element/${await find('//XCUIElementTypeMenuItem[@title="Notes"]', 'xpath')}/click`);
  await post(`/element/${await find('notes')}/clear`);
  expect(app(EDITOR)?.documents.Notes).toMatch(/^(All work and no play\. ){6}All/);
  await open(LIST);
  await post(`/element/${await find('Item 2')}/clear`);
  expect(app(LIST)?.opened).toEqual(['Item 2']);
});

test('XCTest opens the parents of a menu item, and stalls if another menu is open', async () => {
  await open(EDITOR);
  await click('Italic', 'File');
  expect(app(EDITOR)?.italic).toBe(true);
  const stalled = click('Italic');
  await expect.poll(() => app(EDITOR)?.italic).toBe(false);
  expect(simulator.requests().at(-1)?.status).toBeNull();
  await simulator.heal();
  await stalled;
});

test('a permission prompt is refused for the user, unless that is turned off since the last launch', async () => {
  await open(CALCULATOR);
  simulator.act({ action: 'prompt', app: CALCULATOR });
  await post('/appium/settings', { settings: { useDefaultUiInterruptionsHandling: false } });
  await click('7');
  await post('/wda/apps/launch', { bundleId: CALCULATOR });
  await click('8');
  expect(simulator.log()).toMatchObject([
    { missed: '7' },
    { action: 'answer', target: "Don't Allow" },
    { target: '8' },
  ]);
});

test("AppKit's characters for function keys are keys", async () => {
  await open(LIST);
  await keys('\uf700', '\uf703', '\uf708', '\uf729', '\uf72d');
  expect(simulator.log().map(({ key }) => key)).toEqual(['UpArrow', 'RightArrow', 'F5', 'Home', 'PageDown']);
});

test('scrolling brings a row within reach', async () => {
  await open(LIST);
  await post(`/wda/element/${await find('scroller')}/scroll`, { deltaX: 0, deltaY: -600 });
  await click('Delete 30');
  expect(app(LIST)?.rows).not.toContain('Item 30');
});

test('the late element comes by itself, and not at once', async () => {
  await open(LIST);
  simulator.act({ action: 'click', app: LIST, target: 'Load' });
  expect(app(LIST)?.loaded).toBe(false);
  await expect.poll(() => get('/source'), { timeout: 30_000 }).toContain('value="Loaded"');
});

test('a secure field shows bullets, and keys lose what the layout lacks', async () => {
  await open(SIGN_IN);
  await post(`/element/${await find('username')}/value`, { text: 'zoë\tpw\n' });
  expect(app(SIGN_IN)).toMatchObject({ signedIn: 'zo', password: 'pw' });
  expect(await get(`/element/${(await get('/element/active')).ELEMENT}/attribute/value`)).toBe('••');
  await keys('Delete', command('a'), command('c'));
  expect(simulator.state()).toMatchObject({ clipboard: '', apps: { [SIGN_IN]: { password: 'pw' } } });
});

test('generated identifiers differ between launches', async () => {
  const identifier = async () => (await open(CALCULATOR)) && get(`/element/${await find('5')}/name`);
  expect(await identifier()).not.toBe(await identifier());
});

test("screenshots are drawn from the tree, and an element's is its part of the screen", async () => {
  await open(CALCULATOR);
  const shot = async (path: string) => PNG.sync.read(Buffer.from(await get(path), 'base64'));
  const display = `/element/${await find('display')}`;
  const before = await shot(`${display}/screenshot`);
  await click('8');
  const [screen, after] = [await shot('/screenshot'), await shot(`${display}/screenshot`)];
  const { x, y, width, height } = await get(`${display}/rect`);
  const part = new PNG({ width, height });
  PNG.bitblt(screen, part, x, y, width, height);
  expect(after.data.equals(part.data)).toBe(true);
  expect(after.data.equals(before.data)).toBe(false);
  simulator.configure({ screenScale: 2 });
  expect((await shot(`${display}/screenshot`)).width).toBe(2 * width);
});
