// These run inside the page, after `surveyPage`, and take a control by its position in that survey.
import type { ListedWindow } from '../../../hardwire/bindings/list-controls.js';
import type { HookedWindow } from './hooks.js';
import type { Entries } from './view.js';

/** Sets fields as typing and choosing would, with the events that frameworks listen for. */
export function fillInPage(position: number, entries: Entries): void {
  const fields = (window as ListedWindow).hardwireControls?.[position]?.fields ?? [];
  const announce = (element: Element): void => {
    for (const type of ['input', 'keyup', 'change'])
      element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  };
  (window as HookedWindow).portproof.begin();
  for (const [at, values] of Object.entries(entries)) {
    const inputs = (fields[Number(at)] ?? []) as HTMLInputElement[];
    const [first] = inputs;
    const [value = '', type = '', bytes = ''] = values;
    if (!first) continue;
    if (first.type === 'checkbox' || first.type === 'radio') {
      for (const box of inputs) if (box.checked !== values.includes(box.value)) box.click();
      continue;
    }
    if (first instanceof HTMLSelectElement) {
      for (const option of first.options) option.selected = values.includes(option.value);
    } else if (first.type === 'file') {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], value, { type }));
      first.files = transfer.files;
    } else if (first.isContentEditable) {
      first.textContent = value;
    } else {
      // React watches the element's own `value`, and ignores an event after a change that it saw.
      Reflect.set(Object.getPrototypeOf(first), 'value', value, first);
    }
    announce(first);
  }
}

/** Presses a control. False if it has left the page or is disabled. */
export function pressInPage(position: number): boolean {
  const element = (window as ListedWindow).hardwireControls?.[position]?.element as HTMLElement | undefined;
  if (!element?.isConnected || element.matches(':disabled')) return false;
  const options = { bubbles: true, cancelable: true, composed: true, view: window };
  const enter = (target: Element): boolean =>
    ['keydown', 'keypress', 'keyup']
      .map((type) =>
        target.dispatchEvent(
          new KeyboardEvent(type, { ...options, key: 'Enter', code: 'Enter', keyCode: 13, which: 13 }),
        ),
      )
      .every(Boolean);
  const { activity, doubled } = (window as HookedWindow).portproof;
  const { type } = element as HTMLInputElement;
  const texts = (): string =>
    `${[...document.querySelectorAll<HTMLInputElement>('input, textarea')].map(({ value }) => value)}`;
  const before = texts();
  activity.mutations = 0;
  if (element instanceof HTMLFormElement) {
    HTMLFormElement.prototype.requestSubmit.call(element);
  } else if (element instanceof HTMLSelectElement) {
    // Choosing, which was done when it was filled in, is all the press there is.
  } else if (element.matches('textarea, input') && !/^(submit|image|button|checkbox|radio)$/.test(type)) {
    enter(element);
    for (const type of ['blur', 'focusout']) element.dispatchEvent(new FocusEvent(type, { bubbles: type !== 'blur' }));
  } else {
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup'])
      element.dispatchEvent(new (type.startsWith('pointer') ? PointerEvent : MouseEvent)(type, options));
    element.dispatchEvent(new MouseEvent('click', { ...options, detail: 1 }));
    const trigger = element.getAttribute('hx-trigger') ?? element.getAttribute('data-hx-trigger') ?? '';
    const other =
      doubled.has(element) || element.ondblclick ? 'dblclick' : /^(mouse\w+|contextmenu)/.exec(trigger)?.[0];
    if (other) element.dispatchEvent(new MouseEvent(other, { ...options, detail: 2 }));
  }
  if (texts() !== before) activity.mutations += 1;
  return true;
}

/**
 * Which of these links no script takes part in. Each is pressed with the page sealed, since a handler on the document
 * shows in no other way. The page is of no use afterwards.
 */
export function siftInPage(positions: number[]): boolean[] {
  const hooks = (window as HookedWindow).portproof;
  const listed = (window as ListedWindow).hardwireControls ?? [];
  let untouched = false;
  hooks.seal();
  window.addEventListener('click', (event) => {
    untouched = !event.defaultPrevented;
    event.preventDefault();
  });
  return positions.map((position) => {
    const link = listed[position]?.element as HTMLAnchorElement;
    const [address, attempts] = [link.href, hooks.attempts];
    untouched = false;
    link.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true, view: window }));
    return untouched && hooks.attempts === attempts && link.href === address && !link.ping;
  });
}
