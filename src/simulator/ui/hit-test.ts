import type { App } from './app.js';
import type { Desktop } from './desktop.js';
import type { UiElement } from './element.js';
import { WINDOWS } from './element-types.js';
import { centerOf, contains, isEmpty, type Point } from './geometry.js';

const sheetOf = (window: UiElement | undefined): UiElement | undefined =>
  window?.children.find(({ type }) => type === 'Sheet');

/** Real trees have groups with no size, and columns that lie over their cells, so a control wins where frames overlap. */
export function deepestAt(element: UiElement, point: Point): UiElement | undefined {
  const inside = contains(element.frame, point);
  if (!inside && element.type === 'ScrollView') return undefined;
  const parts = element.children.filter(({ type }) => type !== 'Menu' && type !== 'TableColumn');
  const hits = parts.flatMap((child) => deepestAt(child, point) ?? []);
  return (
    hits.findLast((hit) => hit.lineage().some(({ isControl }) => isControl)) ??
    hits.at(-1) ??
    (inside ? element : undefined)
  );
}

function surfacesOf({ windows, floating }: App): UiElement[] {
  const dialogsFirst = windows.toSorted((a, b) => Number(a.type === 'Window') - Number(b.type === 'Window'));
  return [...floating, ...dialogsFirst.flatMap((window) => [sheetOf(window) ?? [], window].flat())];
}

/** What is on the screen, front to back. `front` has, or would have, the menu bar. The Touch Bar is not on the screen. */
export function layersOf(desktop: Desktop, front: App = desktop.frontmost): UiElement[] {
  const apps = [front, ...desktop.running.filter((app) => app !== front)];
  return [...front.menus.open.toReversed(), ...front.menus.bars.toReversed(), ...apps.flatMap(surfacesOf)];
}

/** The top layer at a point, unless a prompt or a modal dialog takes the input. */
function layerAt(desktop: Desktop, point: Point, front?: App): UiElement | undefined {
  const layer = layersOf(desktop, front).find(({ frame }) => contains(frame, point));
  if (!layer || desktop.prompt) return undefined;
  const [window, modal] = [layer.closest(...WINDOWS), desktop.ownerOf(layer)?.modalDialog];
  return window && modal && window !== modal ? undefined : layer;
}

export function elementAt(desktop: Desktop, point: Point, front?: App): UiElement | undefined {
  const layer = layerAt(desktop, point, front);
  return layer && (sheetOf(layer) ? layer : deepestAt(layer, point));
}

/**
 * A point at which a click reaches the element once its app is in front: the centre, or else a corner.
 * There is none for an element that is covered, scrolled away, in a closed menu or behind something modal.
 */
export function hitPoint(desktop: Desktop, element: UiElement): Point | undefined {
  const { x, y, width, height } = element.frame;
  if (isEmpty(element.frame)) return undefined;
  const corners = [y + 1, y + height - 2].flatMap((top) => [x + width - 2, x + 1].map((left) => ({ x: left, y: top })));
  const [app, lineage] = [desktop.ownerOf(element), element.lineage()];
  return [centerOf(element.frame), ...corners].find((point) => {
    const depth = lineage.indexOf(layerAt(desktop, point, app) as UiElement);
    const lets = ({ type, frame }: UiElement): boolean =>
      !sheetOf(lineage[depth]) && type !== 'Menu' && (type !== 'ScrollView' || contains(frame, point));
    return depth >= 0 && lineage.slice(0, depth).every(lets);
  });
}
