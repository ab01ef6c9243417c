import type { Frame, Point } from '../backend/backend.js';

export function isEmpty({ width, height }: Frame): boolean {
  return !(width > 0 && height > 0);
}

export function intersect(a: Frame, b: Frame): Frame {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

export function centerOf({ x, y, width, height }: Frame): Point {
  return { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
}

export function contains({ x, y, width, height }: Frame, point: Point): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}
