import { type Traits, UiElement } from './element.js';
import type { Rect } from './geometry.js';
import { TextBuffer } from './text-buffer.js';

export function button(title: string, frame: Rect, click: () => void, traits: Traits = {}): UiElement {
  return new UiElement('Button', frame, { title, on: { click }, ...traits });
}

export function staticText(value: string, frame: Rect, identifier: string = ''): UiElement {
  return new UiElement('StaticText', frame, { value, identifier });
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
