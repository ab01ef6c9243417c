import { type Fields, MacError, toMacError } from '../contract/error.js';
import { AppiumSession, type Driver } from './appium-session.js';
import type { Backend, Spot } from './backend.js';
import type { Config } from './config.js';

const HANDLE = 'element-6066-11e4-a52e-4f735466cecf';
/** How long the button is held before a drag starts, in seconds. AppKit takes a shorter press for a click. */
const DRAG_PRESS = 0.3;
/** `XCUIApplicationState`, by number. */
const APP_STATES = ['stopped', 'stopped', 'background', 'background', 'foreground'] as const;

const macos =
  (method: string, parameters: Fields) =>
  (driver: Driver): Promise<unknown> =>
    driver.executeScript(`macos: ${method}`, [parameters]);

function place(spot: Spot): Fields {
  return { elementId: 'handle' in spot ? spot.handle : undefined, x: spot.x, y: spot.y };
}

function dragEnds(from: Spot, to: Spot): Fields {
  return 'handle' in from && 'handle' in to
    ? { sourceElementId: from.handle, destinationElementId: to.handle }
    : { startX: from.x, startY: from.y, endX: to.x, endY: to.y };
}

/** Appium's Mac2 driver. Only protocol commands are used, since webdriverio's higher ones wait and retry. */
export function appiumBackend(config: Config): Backend {
  const session = new AppiumSession(config);
  const act = async (method: string, parameters: Fields): Promise<void> => {
    await session.send(macos(method, parameters));
  };
  let off: false | 0 = false;
  // Left on, XCTest answers permission prompts with "Don't Allow". The setting is lost with each change of app.
  const enter = async (method: string, bundleId: string): Promise<void> => {
    await act(method, { bundleId });
    // Appium drops a setting that equals the last one, and to the agent these two are the same.
    off = off === 0 ? false : 0;
    await session
      .send((driver) => driver.updateSettings({ useDefaultUiInterruptionsHandling: off }))
      .catch((cause: unknown) => Promise.reject(toMacError(cause).with({ refused: false })));
  };
  return {
    connect: async () => {
      await session.open();
    },
    close: () => session.close(),
    source: () => session.send((driver) => driver.getPageSource()),
    find: async (strategy, query) =>
      (await session.send((driver) => driver.findElements(strategy, query))).map((found) => found[HANDLE]),
    focused: () =>
      session
        .send(async (driver) => (await driver.getActiveElement())[HANDLE])
        .catch((error: MacError) => (error.code === 'ELEMENT_NOT_FOUND' ? undefined : Promise.reject(error))),
    attribute: (handle, name) => session.send((driver) => driver.getElementAttribute(handle, name)),
    frame: (handle) => session.send((driver) => driver.getElementRect(handle)),
    text: (handle) => session.send((driver) => driver.getElementText(handle)),
    // Appium forwards the standard click untouched, which is quicker than its own method.
    pointer: (gesture, spot) =>
      gesture === 'click' && 'handle' in spot && spot.x === undefined
        ? session.send((driver) => driver.elementClick(spot.handle))
        : act(gesture, place(spot)),
    scroll: (spot, deltaX, deltaY) => act('scroll', { ...place(spot), deltaX, deltaY }),
    drag: (from, to) => act('clickAndDrag', { ...dragEnds(from, to), duration: DRAG_PRESS }),
    keys: async (keys) => {
      await session.sendSensitive(macos('keys', { keys }));
    },
    getClipboard: async (contentType) =>
      Buffer.from(String(await session.sendSensitive(macos('getClipboard', { contentType }))), 'base64'),
    setClipboard: async (contentType, content) => {
      await session.sendSensitive(macos('setClipboard', { contentType, content: content.toString('base64') }));
    },
    launch: (bundleId) => enter('launchApp', bundleId),
    activate: (bundleId) => enter('activateApp', bundleId),
    terminate: async (bundleId) => (await session.send(macos('terminateApp', { bundleId }))) === true,
    appState: async (bundleId) =>
      APP_STATES[Number(await session.send(macos('queryAppState', { bundleId })))] ?? 'stopped',
    screenshot: async (handle) => {
      const png = await session.send((driver) =>
        handle ? driver.takeElementScreenshot(handle) : driver.takeScreenshot(),
      );
      if (!png) throw new MacError('INTERNAL_ERROR', 'The agent gave an empty screenshot.');
      return Buffer.from(png, 'base64');
    },
    screen: () => session.send((driver) => driver.getWindowRect()),
  };
}
