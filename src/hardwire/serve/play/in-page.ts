// These run inside the page, so they may use nothing outside themselves.
import type { ListedWindow } from '../../bindings/list-controls.js';

type Watched = ListedWindow & { hardwireChanged?: number; hardwireAlerts?: string[] };

/** For each new document. The call has been approved, so the page's own question is answered with yes. */
export function watchPage(): void {
  const watched = window as Watched;
  const alerts: string[] = [];
  watched.hardwireAlerts = alerts;
  window.confirm = () => true;
  window.prompt = (_, preset) => preset ?? '';
  window.alert = (message) => void alerts.push(String(message));
  window.open = (url) => {
    if (url) location.assign(url);
    return null;
  };
  const touch = (): void => {
    watched.hardwireChanged = performance.now();
  };
  new MutationObserver(touch).observe(document, { subtree: true, childList: true, characterData: true });
}

/** For how many milliseconds the page has been loaded and unchanged. */
export function quietFor(): number {
  return document.readyState === 'complete' ? performance.now() - ((window as Watched).hardwireChanged ?? 0) : 0;
}

/** Writes into the markup what a snapshot would miss: values, what is out of sight, alerts and the controls' notes. */
export function exposeState(attribute: string, notes: (string | null)[]): void {
  const { hardwireControls = [], hardwireAlerts = [] } = window as Watched;
  const set = (element: Element, name: string, value: string): void =>
    Element.prototype.setAttribute.call(element, name, value);
  for (const [at, note] of notes.entries())
    if (note && hardwireControls[at]) set(hardwireControls[at].element, attribute, note);
  for (const element of document.querySelectorAll('body :not(option, optgroup)')) {
    const unseen = getComputedStyle(element).display === 'none';
    Element.prototype.toggleAttribute.call(element, `${attribute}-unseen`, unseen);
    if (!(element instanceof HTMLInputElement)) continue;
    if (element.type === 'checkbox' || element.type === 'radio') element.defaultChecked = element.checked;
    else if (element.type !== 'password' && element.type !== 'file') element.defaultValue = element.value;
  }
  for (const message of hardwireAlerts.splice(0)) {
    document.body.prepend(Object.assign(document.createElement('p'), { textContent: message, role: 'alert' }));
  }
}
