import type { Label } from '../observed/labels.js';
import { endpointOf } from './capture.js';
import { isButton } from './form.js';
import { findOperations } from './operations.js';
import type { Page } from './session.js';
import type { Truth } from './truth.js';

/** A page's written labels, in the terms that a walk's findings are held against. */
export function labelsOn(truth: Truth, name: string, page: Page): Label[] {
  const { origin, pathname, search } = new URL(page.url);
  return findOperations(truth, name, page).map((operation) => {
    const { id, label, form, button } = operation;
    const wanted = label.button === undefined ? undefined : [label.button].flat();
    const buttons = form.buttons.filter((one) => wanted?.some((text) => isButton(one, text)) ?? true);
    return {
      id,
      kind: label.kind,
      page: pathname + search,
      buttons: buttons.map((one) => one.label),
      method: button.method,
      url: endpointOf(operation, origin, truth.tokens) ?? button.url,
      submitter: button.name,
      selector: label.selector,
      fields: form.controls.filter(({ type }) => type !== 'hidden').map((control) => control.name),
    };
  });
}
