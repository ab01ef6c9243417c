import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { App } from '../ui/app.js';
import type { Desktop } from '../ui/desktop.js';
import type { UiElement } from '../ui/element.js';
import { AgentError } from './error.js';
import type { Fields } from './fields.js';

const W3C_ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';
const CACHE_SIZE = 1000;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function newIdentifier(): string {
  return randomUUID().toUpperCase();
}

/** The agent's one session: its current app and its element cache. */
export class Session {
  readonly id: string = newIdentifier();
  boundElementsByIndex: boolean = false;
  useDefaultUiInterruptionsHandling: boolean = true;
  private readonly cache = new LRUCache<string, () => UiElement | undefined>({ max: CACHE_SIZE });

  constructor(
    readonly desktop: Desktop,
    /** The app under test. Without one, it is the Finder. */
    public bundleId: string | undefined,
    readonly skipAppKill: boolean,
  ) {}

  get app(): App {
    const app = this.bundleId === undefined ? this.desktop.finder : this.desktop.app(this.bundleId);
    if (app) return app;
    throw new AgentError('invalid element state', 'The application under test is not running, possibly crashed');
  }

  /** Mints a new handle. One bound by index runs `queryAgain` on each use, and so may find another element. */
  store(element: UiElement, queryAgain: () => UiElement | undefined): Record<string, string> {
    const id = newIdentifier();
    this.cache.set(id, this.boundElementsByIndex ? queryAgain : () => element);
    return { [W3C_ELEMENT_KEY]: id, ELEMENT: id };
  }

  element(id: string): UiElement {
    if (!UUID.test(id)) throw new AgentError('invalid argument', `Cannot extract cached element for '${id}' UUID`);
    const resolve = this.cache.get(id.toUpperCase());
    const element = resolve?.();
    if (element && this.desktop.ownerOf(element)) return element;
    const reason = resolve ? 'is not present on the current view' : 'is not in the elements cache, or has expired';
    throw new AgentError('stale element reference', `The element identified by "${id}" ${reason}`);
  }

  /** The element that an element object in a request stands for. */
  referenced({ raw }: Fields): UiElement {
    return this.element(String(raw[W3C_ELEMENT_KEY] ?? raw.ELEMENT));
  }
}
