import { BUTTONS, type ElementType, FIELDS, SAY_DISABLED } from './element-types.js';
import type { Point, Rect } from './geometry.js';
import type { TextBuffer } from './text-buffer.js';

/** What an element does with a gesture. One that it lacks passes to its parent. */
export interface Behaviour {
  click?(at: Point): void;
  'double-click'?(at: Point): void;
  'right-click'?(at: Point): void;
  hover?(at: Point): void;
  scroll?(deltaX: number, deltaY: number): void;
  drag?(onto: UiElement): void;
  /** Moves a slider to a position from 0 to 1. */
  adjust?(position: number): void;
}

export type Traits = Partial<
  Pick<
    UiElement,
    | 'identifier'
    | 'value'
    | 'label'
    | 'title'
    | 'placeholder'
    | 'enabled'
    | 'selected'
    | 'modal'
    | 'findable'
    | 'on'
    | 'buffer'
  >
>;

/** One accessibility object. A handle follows the object, wherever it moves. */
export class UiElement {
  identifier: string = '';
  /** A number is the state of a control, and cannot be edited as text. */
  value: string | number | undefined = undefined;
  label: string = '';
  title: string = '';
  placeholder: string | undefined = undefined;
  /** What it says. See `responds`. */
  enabled: boolean;
  selected: boolean = false;
  /** A modal dialog takes all input to its app. The page source does not show this. */
  modal: boolean = false;
  /** False for one that is in the page source, but that no search returns. */
  findable: boolean = true;
  on: Behaviour = {};
  buffer: TextBuffer | undefined = undefined;
  parent: UiElement | undefined = undefined;
  readonly children: UiElement[] = [];

  constructor(
    readonly type: ElementType,
    public frame: Rect,
    traits: Traits = {},
    children: UiElement[] = [],
  ) {
    this.enabled = !SAY_DISABLED.has(type);
    Object.assign(this, traits);
    for (const child of children) this.insert(child);
  }

  /** The value as accessibility reports it: a secure field shows only its length. */
  get shownValue(): string | undefined {
    if (!this.buffer) return this.value?.toString();
    return this.type === 'SecureTextField' ? '•'.repeat([...this.buffer.text].length) : this.buffer.text;
  }

  /** What the log calls it. */
  get name(): string {
    return this.title || this.label || this.identifier || this.placeholder || this.shownValue || '';
  }

  get isControl(): boolean {
    return BUTTONS.has(this.type) || FIELDS.has(this.type) || this.type === 'Slider';
  }

  /** Only a control can really be disabled. */
  get responds(): boolean {
    return this.enabled || !this.isControl || SAY_DISABLED.has(this.type);
  }

  insert(child: UiElement, index?: number): UiElement {
    child.remove();
    child.parent = this;
    this.children.splice(index ?? this.children.length, 0, child);
    return child;
  }

  remove(): void {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent = undefined;
  }

  /** This element and all below it, in tree order. */
  subtree(into: UiElement[] = []): UiElement[] {
    into.push(this);
    for (const child of this.children) child.subtree(into);
    return into;
  }

  /** This element, then each one above it. */
  lineage(): UiElement[] {
    return [this, ...(this.parent?.lineage() ?? [])];
  }

  closest(...types: ElementType[]): UiElement | undefined {
    return this.lineage().find(({ type }) => types.includes(type));
  }

  moveBy(dx: number, dy: number): void {
    this.frame = { ...this.frame, x: this.frame.x + dx, y: this.frame.y + dy };
    for (const child of this.children) child.moveBy(dx, dy);
  }
}
