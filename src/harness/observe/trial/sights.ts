import { gzipSync } from 'node:zlib';
import { shapeOf } from '../../../hardwire/bindings/index.js';
import type { Tab } from '../browser/tab.js';
import type { Exchange } from '../browser/traffic.js';
import { type Control, ORIGIN, type View } from '../browser/view.js';
import type { Sight } from './task.js';

const MAX_PICTURES = 200;

const packed = (html: string): string => gzipSync(html).toString('base64');

/** Whether scripts fetched a part of the page, or made most of it. */
function isScripted({ url, lines }: View, exchanges: Exchange[]): boolean {
  const fetched = exchanges.filter(({ document, type }) => !document && /json|html/.test(type));
  if (/#!?\//.test(url) || fetched.some(({ method }) => method === 'GET')) return true;
  const served = exchanges.findLast(({ document }) => document)?.body.replace(/<script[\s\S]*?<\/script>/gi, '');
  const words = lines.slice(0, 100).flatMap((line) => line.match(/[a-z]{4,}/)?.[0] ?? []);
  return served === undefined
    ? fetched.length > 0
    : words.filter((word) => served.includes(word)).length < words.length / 2;
}

/** Turns the open page into a sight for the walk, and does the costly parts once for each sort of page and link. */
export class Camera {
  readonly #tab: Tab;
  readonly #hide: (text: string) => string;
  readonly #captured = new Set<string>();
  readonly #plain = new Map<string, boolean>();
  #pictures = 0;

  constructor(tab: Tab, hide: (text: string) => string) {
    this.#tab = tab;
    this.#hide = hide;
  }

  /** `view` is the last survey. The page is of no use afterwards. */
  async take(view: View): Promise<Sight[]> {
    if (!view.url.startsWith(`${ORIGIN}/`)) return [];
    const { exchanges } = this.#tab.traffic;
    const shapes = view.controls.map((control) => shapeOf({ page: view.url, steps: [control] }));
    const sight: Sight = {
      view: { ...view, lines: [], errors: [] },
      scripted: isScripted(view, exchanges),
    };
    const size = this.#captured.size;
    this.#captured.add(shapeOf({ page: view.url.replace(/=[^&]*/g, '='), steps: [] }));
    for (const [at, { type, visible }] of view.controls.entries())
      if (type !== 'link' && visible) this.#captured.add(shapes[at] ?? '');
    if (this.#captured.size > size) sight.capture = await this.#capture(view);
    await this.#sift(view.controls, shapes);
    return [sight];
  }

  async #capture({ controls, lines }: View): Promise<Sight['capture']> {
    const html = await this.#tab.html();
    if (html === undefined) return undefined;
    const served = this.#tab.neutral(this.#tab.traffic.exchanges.findLast(({ document }) => document)?.body ?? '');
    const capture = { html: packed(this.#hide(html)), served: packed(this.#hide(served)) };
    const text = [
      ...lines,
      ...controls.flatMap(({ fields }) => fields).flatMap(({ type, values }) => (type === 'password' ? [] : values)),
    ];
    if (this.#pictures >= MAX_PICTURES || text.some((line) => this.#hide(line) !== line)) return capture;
    this.#pictures += 1;
    const lowest = controls.reduce(
      (y, { box, type }) => (box && type !== 'link' ? Math.max(y, box.y + box.height) : y),
      0,
    );
    return { ...capture, picture: await this.#tab.picture(lowest) };
  }

  async #sift(controls: Control[], shapes: string[]): Promise<void> {
    const sortOf = ({ classes, attributes = {} }: Control, at: number): string =>
      `${shapes[at]} ${classes} ${Object.keys(attributes)}`;
    const links = controls.flatMap((control, at) =>
      control.type === 'link' ? [{ control, at, sort: sortOf(control, at) }] : [],
    );
    const unknown = [
      ...new Map(links.filter(({ sort }) => !this.#plain.has(sort)).map((link) => [link.sort, link])).values(),
    ];
    const plain = unknown.length > 0 ? await this.#tab.sift(unknown.map(({ at }) => at)) : [];
    for (const [at, { sort }] of unknown.entries()) this.#plain.set(sort, plain[at] === true);
    for (const { control, sort } of links) control.plain = control.method === 'GET' && this.#plain.get(sort) === true;
  }
}
