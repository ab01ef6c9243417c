export interface Point {
  x: number;
  y: number;
}

/** In whole screen points. */
export interface Rect extends Point {
  width: number;
  height: number;
}

export function rect(x: number, y: number, width: number, height: number): Rect {
  return { x, y, width, height };
}

export const SCREEN: Rect = rect(0, 0, 1024, 640);

/** Where macOS reports things that are not laid out: the root, and hidden menu items. */
export const NOWHERE: Rect = rect(0, SCREEN.height, 0, 0);

export function isEmpty({ width, height }: Rect): boolean {
  return width <= 0 || height <= 0;
}

export function contains(frame: Rect, { x, y }: Point): boolean {
  return x >= frame.x && x < frame.x + frame.width && y >= frame.y && y < frame.y + frame.height;
}

export function centerOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function intersect(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return rect(x, y, Math.min(a.x + a.width, b.x + b.width) - x, Math.min(a.y + a.height, b.y + b.height) - y);
}
