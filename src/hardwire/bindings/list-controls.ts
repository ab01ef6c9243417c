import { type Listed, readControls, type Tree } from './controls.js';
import type { SeenControl } from './seen.js';

/** What `LIST_CONTROLS` returns for each control. */
export type LiveControl = SeenControl & { visible: boolean };

/** The window after `LIST_CONTROLS` has run in it: the elements behind each control that it returned. */
export type ListedWindow = Window & {
  hardwireControls?: Listed<Element>[];
  /** The elements that listen for a click, if `WATCH_LISTENERS` ran before the page's own scripts. */
  hardwireListening?: WeakSet<object>;
};

/** Runs inside the page, so it may use nothing from this module. */
function listInPage(read: typeof readControls, html?: string | null): LiveControl[] {
  // A control named `id` or `childNodes` hides that member of its form, so members come from the prototype.
  const member = <T extends object, K extends keyof T>(node: T, key: K): T[K] =>
    Reflect.get(Object.getPrototypeOf(node), key, node) as T[K];
  const live = typeof html !== 'string';
  const page = live ? document : new DOMParser().parseFromString(html, 'text/html');
  const points = (element: Element | null): boolean => !!element && getComputedStyle(element).cursor === 'pointer';
  // An element that holds other controls listens on their behalf.
  const listens = (element: Element): boolean =>
    ((window as ListedWindow).hardwireListening?.has(element) || !!member(element as HTMLElement, 'onclick')) &&
    !Element.prototype.querySelector.call(element, 'a, button, input, select');
  const attributes = new Map<Element, Attr[]>();
  const tree: Tree<Element> = {
    root: member(page, 'documentElement'),
    url: location.href,
    resolve: (reference) => URL.parse(reference, member(document, 'baseURI')),
    tag: (element) => member(element, 'localName'),
    attributes: (element) =>
      attributes.get(element) ?? attributes.set(element, [...member(element, 'attributes')]).get(element) ?? [],
    children: (element) =>
      [...member(element, 'childNodes'), ...(member(element, 'shadowRoot')?.childNodes ?? [])].flatMap<
        Element | string
      >((child) =>
        child instanceof Text
          ? [child.data]
          : child instanceof Element && member(child, 'localName') !== 'noscript'
            ? [child]
            : [],
      ),
    formOf: (control) => (control as HTMLInputElement).form ?? undefined,
    isScripted: (element) =>
      live &&
      !/^(label|option|html|body)$/.test(member(element, 'localName')) &&
      (points(element) ? !points(member(element, 'parentElement')) : listens(element)),
  };
  const listed = read(tree);
  if (live) (window as ListedWindow).hardwireControls = listed;
  return listed.map(({ control, element }) => ({
    ...control,
    visible: live && Element.prototype.checkVisibility.call(element),
  }));
}

/**
 * A script for `browser.execute` that returns the open page's `LiveControl`s, those of open shadow roots too.
 * Given HTML as its argument, it lists that instead, as the page would be without its scripts.
 */
export const LIST_CONTROLS = `return (${listInPage})(${readControls}, arguments[0]);`;

function watchListeners(): void {
  const listening = new WeakSet<object>();
  (window as ListedWindow).hardwireListening = listening;
  const add = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (this: unknown, ...args): void {
    if (this instanceof Element && args[0] === 'click') listening.add(this);
    add.apply(this, args);
  };
}

/** A script to run in each new document, by which `LIST_CONTROLS` also finds what only a listener makes a button. */
export const WATCH_LISTENERS = `(${watchListeners})();`;
