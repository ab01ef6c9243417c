import type { App, AppDefinition, AppState } from '../ui/app.js';
import type { UiElement } from '../ui/element.js';
import { BUTTONS, FIELDS, TOGGLES } from '../ui/element-types.js';
import { isEmpty, type Rect, rect, SCREEN } from '../ui/geometry.js';
import { TextBuffer } from '../ui/text-buffer.js';
import { parsePageSource } from './page-source.js';

const LARGEST_SCREEN = 4096;

/** Gives an element what its type alone implies. */
function animate(element: UiElement): void {
  const { type, value } = element;
  if (FIELDS.has(type)) element.buffer = new TextBuffer(String(value ?? ''));
  if (BUTTONS.has(type)) element.on.click = () => {};
  if (TOGGLES.has(type) || type === 'RadioButton') {
    if (!/^\d$/.test(String(value))) return;
    element.value = Number(value);
    element.on.click = () => {
      const rivals = type === 'RadioButton' ? (element.parent?.children ?? []) : [];
      for (const other of rivals) if (other.type === type && other.value !== undefined) other.value = 0;
      element.value = Number(element.value !== 1);
    };
  }
  // A page source does not say which dialogs are modal. One is taken for modal if only its own buttons can close it.
  if (type !== 'Dialog' && type !== 'Alert') return;
  const buttons = element.subtree().filter((part) => part.type === 'Button' && part.enabled);
  element.modal = buttons.length > 0 && !buttons.some(({ identifier }) => identifier === '_XCUI:CloseWindow');
}

function start(app: App): () => AppState {
  const elements = app.root.subtree();
  app.floating = elements.filter(({ type }) => type === 'Popover' || type === 'Drawer');
  const counts = new Map<string, number>();
  const holders = elements
    .filter(({ buffer, value }) => buffer || typeof value === 'number')
    .map((element) => {
      const name = element.identifier || element.title || element.label || element.placeholder || element.type;
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return [count > 1 ? `${name} (${count})` : name, element] as const;
    });
  return () => ({
    values: Object.fromEntries(holders.map(([name, { buffer, value }]) => [name, buffer?.text ?? value])),
  });
}

/** An app made from a page source. Its fields take text, its toggles flip, and all else is only logged. */
export function recordedApp(bundleId: string, xml: string, fileName: string = bundleId): AppDefinition {
  const { title, label } = parsePageSource(xml, fileName);
  const tree = (): UiElement => {
    const root = parsePageSource(xml, fileName);
    root.subtree().forEach(animate);
    return root;
  };
  return { bundleId, name: title || label || bundleId, tree, start };
}

/** A screen with room for the windows and menu bars of these apps. */
export function screenFor(apps: AppDefinition[]): Rect {
  const frames = apps
    .flatMap((app) => app.tree?.().children.map(({ frame }) => frame) ?? [])
    .filter((frame) => !isEmpty(frame));
  const reach = (edge: (frame: Rect) => number): number =>
    Math.min(LARGEST_SCREEN, Math.ceil(frames.reduce((most, frame) => Math.max(most, edge(frame)), edge(SCREEN))));
  return rect(
    0,
    0,
    reach(({ x, width }) => x + width),
    reach(({ y, height }) => y + height),
  );
}
