import type { Desktop } from '../ui/desktop.js';
import type { UiElement } from '../ui/element.js';
import { ELEMENT_TYPES, type ElementType } from '../ui/element-types.js';
import type { Rect } from '../ui/geometry.js';
import { hitPoint } from '../ui/hit-test.js';
import { AgentError } from './error.js';

const TYPE_PREFIX = 'XCUIElementType';

/** XCTest's snapshots cut longer values short. */
const SNAPSHOT_TEXT_LIMIT = 512;

export type AttributeValue = string | number | boolean | Rect | undefined;
type Reader = (element: UiElement, desktop: Desktop) => AttributeValue;

/** In the order of the page source. */
const SNAPSHOT_ATTRIBUTES = {
  elementType: (element) => ELEMENT_TYPES.indexOf(element.type),
  identifier: (element) => element.identifier,
  value: (element) => element.shownValue?.slice(0, SNAPSHOT_TEXT_LIMIT),
  label: (element) => element.label,
  title: (element) => element.title,
  placeholderValue: (element) => element.placeholder,
  enabled: (element) => element.enabled,
  selected: (element) => element.selected,
} satisfies Record<string, (element: UiElement) => AttributeValue>;

const ATTRIBUTES = new Map<string, Reader>([
  ...Object.entries(SNAPSHOT_ATTRIBUTES),
  ['frame', (element) => element.frame],
  ['focused', (element, desktop) => desktop.ownerOf(element)?.focused === element],
  ['hittable', (element, desktop) => hitPoint(desktop, element) !== undefined],
]);

export function attributeReader(name: string): Reader {
  const reader = ATTRIBUTES.get(name);
  if (reader) return reader;
  const known = [...ATTRIBUTES.keys()].sort().join(', ');
  throw new AgentError('invalid argument', `The attribute '${name}' is unknown. Valid attribute names are: ${known}`);
}

const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const SNAPSHOT_READERS = Object.entries(SNAPSHOT_ATTRIBUTES);

export function xmlAttributes(element: UiElement): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const [name, read] of SNAPSHOT_READERS) {
    const value = read(element);
    if (value !== undefined) attributes[name] = typeof value === 'string' ? value.replace(NOT_XML, '') : `${value}`;
  }
  for (const side of ['x', 'y', 'width', 'height'] as const) attributes[side] = `${element.frame[side]}`;
  return attributes;
}

export function cutValue(element: UiElement): string | undefined {
  return SNAPSHOT_ATTRIBUTES.value(element);
}

export function textOf(element: UiElement, whole: boolean): string {
  const value = whole ? element.shownValue : cutValue(element);
  return value || element.label || element.placeholder || element.title;
}

export function classNameOf({ type }: UiElement): string {
  return TYPE_PREFIX + type;
}

export function typeNamed(className: string): ElementType | undefined {
  return ELEMENT_TYPES.find((type) => TYPE_PREFIX + type === className);
}
