import type { Filling } from './filling.js';
import type { ListedWindow } from './list-controls.js';

/**
 * For `browser.execute`, after `LIST_CONTROLS`: fills in the listed control's fields as a user's typing would, and
 * presses it. It runs inside the page, so it may use nothing from this module.
 *
 * @returns why the browser will not send the form, in which case nothing was pressed, or else an empty text.
 */
export async function fillAndPress(index: number, filling: Filling): Promise<string> {
  const listed = (window as ListedWindow).hardwireControls?.[index];
  if (!listed) return 'the page changed before the control was pressed';
  const { element, form, fields } = listed;
  const announce = (target: Element, ...types: string[]): void => {
    for (const type of types) target.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  };
  function enter(target: Element, values: string[]): void {
    if (target instanceof HTMLInputElement && (target.type === 'checkbox' || target.type === 'radio')) {
      const wanted = values.includes(target.value);
      if (target.checked !== wanted && (wanted || target.type === 'checkbox')) target.click();
      return;
    }
    (target as HTMLElement).focus();
    if (target instanceof HTMLInputElement && target.type === 'file') {
      const [name = '', type, content = ''] = values;
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name, { type }));
      target.files = transfer.files;
    } else if (target instanceof HTMLSelectElement)
      for (const option of target.options) option.selected = values.includes(option.value);
    else if (!('value' in target)) target.textContent = values[0] ?? '';
    // Frameworks watch the element's own `value`, and take a change made through it for their own.
    else Reflect.set(Object.getPrototypeOf(target), 'value', values[0] ?? '', target);
    announce(target, 'input', 'change');
  }
  for (const { field, values } of filling) for (const target of fields[field] ?? []) enter(target, values);
  // A framework draws, and so enables the button, a moment after the input.
  await new Promise((resolve) => setTimeout(resolve, filling.length > 0 ? 50 : 0));
  // A file may be sent ahead, with the button disabled until it has arrived.
  for (let left = filling.length > 0 ? 100 : 0; left > 0 && element.matches(':disabled'); left -= 1)
    await new Promise((resolve) => setTimeout(resolve, 50));

  const checked =
    form instanceof HTMLFormElement && !form.hasAttribute('novalidate') && !element.hasAttribute('formnovalidate');
  const invalid = checked
    ? (fields.flat() as HTMLInputElement[]).find((one) => one.willValidate && !one.validity.valid)
    : undefined;
  if (invalid) return `${invalid.name || invalid.id}: ${invalid.validationMessage}`;
  if (element.matches(':disabled')) return 'the control is disabled';
  const typed = element instanceof HTMLInputElement && /^(text|search)$/.test(element.type);
  // A press that leaves the page would lose this function's reply, so it comes just after.
  setTimeout(() => {
    if (element instanceof HTMLFormElement) HTMLFormElement.prototype.requestSubmit.call(element);
    else if (typed) {
      const key = { key: 'Enter', code: 'Enter', keyCode: 13, which: 13, bubbles: true, composed: true };
      for (const type of ['keydown', 'keypress', 'keyup']) element.dispatchEvent(new KeyboardEvent(type, key));
    } else if (!(element instanceof HTMLSelectElement)) {
      element.removeAttribute('target');
      form?.removeAttribute('target');
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
        element.dispatchEvent(
          new PointerEvent(type, { bubbles: true, cancelable: true, composed: true, view: window }),
        );
      }
    }
  });
  return '';
}
