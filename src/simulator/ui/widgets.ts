import { type Traits, UiElement } from './element.js';
import type { Rect } from './geometry.js';
import { rect } from './geometry.js';
import { TextBuffer } from './text-buffer.js';

export function button(title: string, frame: Rect, click: () => void, traits: Traits = {}): UiElement {
  return new UiElement('Button', frame, { title, on: { click }, ...traits });
}

export function staticText(value: string, frame: Rect, identifier: string = ''): UiElement {
  return new UiElement('StaticText', frame, { value, identifier });
}

/** Its frames look like the screen's, and its buttons are enabled, but no mouse can reach them. */
export function touchBar(buttons: Record<string, () => void>): UiElement {
  const keys = Object.entries(buttons).map(([title, click], index) =>
    button(title, rect(90 + 80 * index, 0, 72, 30), click),
  );
  return new UiElement('TouchBar', rect(80, 0, 685, 30), {}, keys);
}

export type Field = UiElement & { buffer: TextBuffer };

export function field(
  type: 'TextField' | 'SecureTextField' | 'TextView',
  frame: Rect,
  traits: Traits,
  buffer: TextBuffer = new TextBuffer(),
): Field {
  return Object.assign(new UiElement(type, frame, traits), { buffer });
}
