import type { UiElement } from './element.js';
/** One thing that was really done to the desktop. */
export interface LogEntry {
  action:
    | 'launch'
    | 'activate'
    | 'terminate'
    | 'click'
    | 'double-click'
    | 'right-click'
    | 'hover'
    | 'scroll'
    | 'drag'
    | 'key'
    | 'type'
    | 'clear'
    | 'adjust'
    | 'menu'
    | 'raise'
    | 'answer'
    | 'clipboard'
    | 'open-url';
  /** A bundle identifier. */
  app: string | null;
  /** The name of the element that got it, or a menu path. Null if it reached nothing. */
  target?: string | null;
  role?: string;
  /** The text of the table row around the target. */
  row?: string;
  /** The element that a gesture was aimed at, when it could not be hit. */
  missed?: string;
  /** Where a drag ended: a row's text, or else an element's name. */
  onto?: string | null;
  deltaX?: number;
  deltaY?: number;
  /** Modifiers and key, such as `command+shift+s` or `Return`. */
  key?: string;
  text?: string;
}

export function rowText(element: UiElement): string | undefined {
  return element
    .closest('TableRow', 'OutlineRow')
    ?.subtree()
    .slice(1)
    .find(({ name }) => name)?.name;
}

export function describeTarget(element: UiElement | undefined): Partial<LogEntry> {
  if (!element) return { target: null };
  const row = rowText(element);
  return { target: element.name || row || '', role: element.type, ...(row === undefined ? {} : { row }) };
}
