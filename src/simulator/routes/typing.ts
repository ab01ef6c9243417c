import { cutValue } from '../agent/attributes.js';
import { AgentError } from '../agent/error.js';
import { Fields } from '../agent/fields.js';
import type { App } from '../ui/app.js';
import type { UiElement } from '../ui/element.js';
import { NAMED_KEYS, pressKey, typeText } from '../ui/keyboard.js';
import { describeTarget } from '../ui/log.js';
import { press } from '../ui/pointer.js';
import { elementOf, type Route, type SessionCall, sessionRoutes } from './route.js';

function flagsOf(value: unknown): number {
  return typeof value === 'number' ? value : 0;
}

function sendKeys(call: SessionCall): void {
  const app = (call.params.uuid !== undefined && call.desktop.ownerOf(elementOf(call))) || call.session.app;
  // The agent checks each item only when its turn comes, so the keys before a bad one are typed.
  for (const item of call.body.array('keys')) {
    const stroke = new Fields(typeof item === 'string' ? { key: item } : item);
    const key = stroke.string('key');
    const name = /^XCUIKeyboardKey(.+)/.exec(key)?.[1] ?? '';
    // Any other word, such as a bare "Return", is no key: it is logged in quotes and types nothing.
    const pressed = NAMED_KEYS.has(name) ? name : [...key].length === 1 ? key : JSON.stringify(key);
    pressKey(app, pressed, flagsOf(stroke.raw.modifierFlags));
  }
}

/**
 * The agent's clear never selects all. It types a deletion for each character of the value, which is cut and trimmed,
 * wherever the focus is. If text remains, it double-clicks and deletes once.
 */
function clear({ desktop }: SessionCall, element: UiElement): App | undefined {
  const app = desktop.ownerOf(element);
  if (app?.focused !== element) press(desktop, 'click', element);
  if (typeof element.value === 'number') {
    throw new AgentError('invalid element state', `The value of '${element.name}' is not a string`);
  }
  const length = (): number => cutValue(element)?.replace(/^[ \t]+|[ \t]+$/g, '').length ?? 0;
  const erase = (times: number): void => {
    for (let left = times; left > 0; left--) app?.focused?.buffer?.deleteBackward();
  };
  if (app && length() > 0) {
    desktop.activate(app.bundleId);
    desktop.record('clear', app, describeTarget(app.focused));
    erase(length());
    if (length() > 0) {
      press(desktop, 'double-click', element);
      erase(1);
    }
  }
  return app?.focused === element ? app : undefined;
}

function setValue(call: SessionCall): void {
  const element = elementOf(call);
  const { value = call.body.raw.text, keyModifierFlags } = call.body.raw;
  if (value === undefined) throw new AgentError('invalid argument', "Neither 'value' nor 'text' parameter is provided");
  const text = [value].flat().join('');
  if (element.type !== 'Slider') {
    const app = clear(call, element);
    if (app) typeText(app, text, flagsOf(keyModifierFlags));
    return;
  }
  const position = Number.parseFloat(text) || 0;
  if (position < 0 || position > 1) throw new AgentError('invalid argument', 'Value of slider should be in 0..1 range');
  call.desktop.record('adjust', call.desktop.ownerOf(element), { ...describeTarget(element), text });
  element.on.adjust?.(position);
}

export const TYPING_ROUTES: Route[] = sessionRoutes('input', {
  'POST /wda/keys': sendKeys,
  'POST /wda/element/:uuid/keys': sendKeys,
  'POST /element/:uuid/value': setValue,
  'POST /element/:uuid/clear': (call) => void clear(call, elementOf(call)),
});
