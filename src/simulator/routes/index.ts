import { ELEMENT_ROUTES } from './elements.js';
import { GESTURE_ROUTES } from './gestures.js';
import type { Route } from './route.js';
import { SCREEN_ROUTES } from './screen.js';
import { SESSION_ROUTES } from './sessions.js';
import { TYPING_ROUTES } from './typing.js';

export const ROUTES: Route[] = [SESSION_ROUTES, ELEMENT_ROUTES, GESTURE_ROUTES, TYPING_ROUTES, SCREEN_ROUTES].flat();

const PATTERNS = ROUTES.map((route) => {
  const template = route.inSession ? route.name.replace(' ', ' /session/:sessionId') : route.name;
  return { route, pattern: new RegExp(`^${template.replace(/\/$/, '').replace(/:(\w+)/g, '(?<$1>[^/]+)')}/?$`) };
});

export interface RouteMatch {
  route: Route;
  params: Record<string, string | undefined>;
}

export function matchRoute(method: string, url: URL): RouteMatch | undefined {
  for (const { route, pattern } of PATTERNS) {
    const match = pattern.exec(`${method} ${url.pathname}`);
    if (match) return { route, params: { format: url.searchParams.get('format') ?? undefined, ...match.groups } };
  }
  return undefined;
}
