import type { App } from './app.js';
import type { Desktop } from './desktop.js';
import type { UiElement } from './element.js';
import { centerOf, contains, intersect, isEmpty, type Point, SCREEN } from './geometry.js';

function deepestAt(element: UiElement, point: Point): UiElement | undefined {
  if (!contains(element.frame, point)) return undefined;
  const sheet = element.type === 'Window' ? element.children.find(({ type }) => type === 'Sheet') : undefined;
  const child = sheet ?? element.children.findLast(({ frame }) => contains(frame, point));
  return (child && deepestAt(child, point)) ?? element;
}

/** What is on the screen, front to back. `front` is the app that has, or would have, the menu bar. */
export function layersOf(desktop: Desktop, front: App = desktop.frontmost): UiElement[] {
  const behind = desktop.running.filter((app) => app !== front);
  return [...front.menus.open.toReversed(), front.menus.bar, ...[front, ...behind].flatMap((app) => app.windows)];
}

export function elementAt(desktop: Desktop, point: Point, front?: App): UiElement | undefined {
  const layer = contains(SCREEN, point) && layersOf(desktop, front).find(({ frame }) => contains(frame, point));
  return layer ? deepestAt(layer, point) : undefined;
}

/**
 * A point at which a click reaches the element once its app is in front: the centre, or else a corner.
 * There is none for an element that is covered, scrolled away, in a closed menu or behind a sheet.
 */
export function hitPoint(desktop: Desktop, element: UiElement): Point | undefined {
  const { x, y, width, height } = intersect(element.frame, SCREEN);
  if (isEmpty({ x, y, width, height })) return undefined;
  const corners = [y + 1, y + height - 2].flatMap((top) => [x + width - 2, x + 1].map((left) => ({ x: left, y: top })));
  const app = desktop.ownerOf(element);
  return [centerOf(element.frame), ...corners].find((point) =>
    elementAt(desktop, point, app)?.lineage().includes(element),
  );
}
