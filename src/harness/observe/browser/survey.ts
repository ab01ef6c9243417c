import type { Listed } from '../../../hardwire/bindings/controls.js';
import type { ListedWindow, LiveControl } from '../../../hardwire/bindings/list-controls.js';
import type { Control, Field, View } from './view.js';

/** A view as it crosses from the page. The buttons of a form share its fields, so each names them by position. */
export interface PackedView extends Omit<View, 'controls'> {
  controls: (Omit<Control, 'fields'> & { fields: number })[];
  fieldSets: Field[][];
}

/** Adds to the page's controls what filling, judging and drawing them takes. Runs inside the page. */
export function surveyPage(list: () => LiveControl[]): PackedView {
  const RULES = 'pattern min max step minlength maxlength accept placeholder autocomplete inputmode title'.split(' ');
  const ENTRY = 'select, textarea, input:not([type=submit], [type=image], [type=button])';
  const ERROR =
    /(^|[\s_-])(error|errors|errornote|errorlist|invalid|danger|negative|fail(ed|ure)?|err)($|[\s_-])|[a-z]Error/;
  const all = (selector: string): Element[] => [...Document.prototype.querySelectorAll.call(document, selector)];
  const shows = (element: Element): boolean =>
    Element.prototype.checkVisibility.call(element, { visibilityProperty: true });
  const closest = (element: Element, selector: string): Element | null =>
    Element.prototype.closest.call(element, selector);
  const textOf = (node: Node): string => (node.textContent ?? '').replace(/\s+/g, ' ').trim();
  const runsOf = (root: Node, most: number): Text[] => {
    const [walker, runs] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), [] as Text[]];
    while (runs.length < most && walker.nextNode())
      if (textOf(walker.currentNode)) runs.push(walker.currentNode as Text);
    return runs;
  };

  function stateOf(elements: Element[]): Pick<Field, 'values' | 'visible' | 'rules' | 'quoted'> {
    const inputs = elements as HTMLInputElement[];
    const [first] = inputs as [HTMLInputElement];
    const rules = RULES.flatMap((name) => (first.hasAttribute(name) ? [[name, first.getAttribute(name)]] : []));
    const state = { visible: inputs.some(shows), rules: Object.fromEntries(rules), quoted: [] };
    if (first instanceof HTMLSelectElement) return { ...state, values: [...first.selectedOptions].map((o) => o.value) };
    if (/^(checkbox|radio)$/.test(first.type))
      return { ...state, values: inputs.filter((input) => input.checked).map((input) => input.value) };
    const around = closest(first, 'dialog, [role=dialog], .modal') ?? first.form?.parentElement ?? first.parentElement;
    const stressed = [...(around?.querySelectorAll('strong, b, code, kbd, em') ?? [])].slice(0, 4).map(textOf);
    const value = first.value ?? textOf(first);
    // A field that is moved off the screen is a trap for robots.
    const visible = state.visible && first.getBoundingClientRect().right + scrollX > 0;
    return { ...state, visible, values: value ? [value] : [], quoted: stressed.filter((text) => text.length < 60) };
  }

  function regionOf(element: Element): Control['region'] {
    if (closest(element, 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal')) return 'dialog';
    const frame = closest(element, 'nav, header, footer, [role=navigation], [role=banner], [role=contentinfo]');
    return frame && !closest(frame, 'main, article, section, li, tr, form') ? 'frame' : 'content';
  }

  function formats(element: Element): boolean {
    const bar = closest(element, '[role=toolbar], [class*=toolbar i], [id*=toolbar i], [id*=tool__bar]');
    const editor = bar && [bar.parentElement, bar.parentElement?.parentElement];
    return !!editor?.some((one) => one && one !== document.body && one.querySelector('textarea, [contenteditable]'));
  }

  function cellsOf(element: Element, row: string | undefined): string[] {
    let holder: Element | null = element;
    const size = row?.replaceAll(' ', '').length ?? 0;
    while (holder && textOf(holder).replaceAll(' ', '').length < size) holder = holder.parentElement;
    return row && holder ? runsOf(holder, 8).map((run) => textOf(run).slice(0, 120)) : [];
  }

  function isRed(element: Element): boolean {
    const [red = 0, green = 0, blue = 0] =
      getComputedStyle(element)
        .color.match(/[\d.]+/g)
        ?.map(Number) ?? [];
    return red > 130 && green < red / 2.5 && blue < red / 2;
  }

  const marked = all('[class], [id]').filter((one) =>
    ERROR.test(`${one.getAttribute('class')} ${one.getAttribute('id')}`),
  );
  const alarms = marked.filter((one) => shows(one) && !closest(one, 'a, button')).slice(0, 50);
  function isFaulted(field: Element): boolean {
    let [holder, steps] = [field, 0];
    for (let next = field.parentElement; next && next.localName !== 'form' && steps < 4; next = next.parentElement) {
      if (next.querySelectorAll('select, textarea, input:not([type=hidden])').length > 3) break;
      [holder, steps] = [next, steps + 1];
    }
    return field.getAttribute('aria-invalid') === 'true' || alarms.some((one) => holder.contains(one));
  }

  function jumps(element: Element): boolean {
    const id = element instanceof HTMLAnchorElement && /^#(.+)/.exec(element.getAttribute('href') ?? '')?.[1];
    const target = id && Document.prototype.getElementById.call(document, id);
    if (!target || (window as ListedWindow).hardwireListening?.has(element)) return false;
    return (
      shows(target) &&
      !target.contains(element) &&
      !element.getAttributeNames().some((name) => /^(on|data-|hx-|aria-controls|role)/.test(name))
    );
  }

  for (const details of all('details:not([open])')) details.setAttribute('open', '');
  const controls = list();
  const listed = (window as ListedWindow).hardwireControls ?? [];
  const sets = new Map<unknown, number>();
  const fieldSets: Field[][] = [];
  const packed = controls.map((control, at) => {
    const { element, fields: elements } = listed[at] as Listed<Element>;
    const { fields = [] } = control;
    if (!sets.has(fields))
      sets.set(
        fields,
        fieldSets.push(
          fields.map((field, i) => ({
            ...field,
            ...stateOf(elements[i] ?? []),
            ...(elements[i]?.slice(0, 1).some(isFaulted) && { faulted: true }),
          })),
        ) - 1,
      );
    const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
    const box = {
      x: Math.round(x + scrollX),
      y: Math.round(y + scrollY),
      width: Math.round(width),
      height: Math.round(height),
    };
    return {
      ...control,
      fields: sets.get(fields) ?? 0,
      visible: shows(element),
      tag: element.localName,
      ...(jumps(element) && { jumps: true }),
      ...(Element.prototype.matches.call(element, ENTRY) && { entry: true }),
      ...(control.type === 'script' && formats(element) && { formats: true }),
      classes: Element.prototype.getAttribute.call(element, 'class') ?? '',
      region: regionOf(element),
      cells: cellsOf(element, control.row),
      ...(width > 0 && { box }),
    };
  });

  const root = document.body ?? document.documentElement;
  const coloured = runsOf(root, 400).flatMap(({ parentElement: one }) => (one && isRed(one) ? [one] : []));
  const errors = [...marked, ...coloured]
    .filter(
      (one) =>
        shows(one) &&
        !closest(one, 'a, button, pre, code') &&
        !one.querySelector('button, [type=submit]:not([hidden])')?.textContent?.match(/\p{L}{3}/u),
    )
    .map((one) => textOf(one).slice(0, 200));
  const flagged = all('[aria-invalid=true], :is(input, select, textarea):is(.is-invalid, .error, .invalid)');
  return {
    url: location.href,
    title: document.title.trim() || textOf(all('h1')[0] ?? document.createTextNode('')),
    controls: packed,
    fieldSets,
    // biome-ignore lint/performance/useDomNodeTextContent: only the text that shows counts
    lines: (root.innerText ?? textOf(root))
      .slice(0, 200_000)
      .split(/[\n\t]/)
      .map((line) => line.trim())
      .filter(Boolean),
    errors: [...errors, ...flagged.map((one) => `${one.getAttribute('name')} is marked as invalid`)].filter((text) =>
      /\p{L}{2}/u.test(text),
    ),
    frames: all('iframe[src], frame[src]').map((frame) => (frame as HTMLIFrameElement).src),
  };
}
