import { Parser } from 'htmlparser2';
import type { Frame } from '../backend/backend.js';
import { MacError } from '../contract/error.js';
import { intersect, isEmpty } from './geometry.js';
import { CONTROLS, MENU_OWNERS, SECURE_FIELD, SURFACES, TYPE_PREFIX, WINDOWS } from './roles.js';

export interface UiNode {
  /** The Mac2 type without its prefix. */
  role: string;
  /** As the page source has them. */
  attributes: Record<string, string>;
  elementType: string;
  identifier: string;
  label: string;
  title: string;
  placeholder: string;
  value: string | null;
  /** False only for a control. */
  enabled: boolean;
  selected: boolean;
  frame: Frame;
  /** What its window and scroll views leave of the screen. Nothing cuts off a node without one. */
  viewport: Frame | undefined;
  /** In the tree, often with a frame, but not on the screen. */
  foldedIn: 'a closed menu' | 'the Touch Bar' | undefined;
  visible: boolean;
  parent: UiNode | undefined;
  /** Its place among its siblings. */
  index: number;
  children: UiNode[];
}

export interface Tree {
  xml: string;
  root: UiNode;
  /** Everything below the root, in document order. */
  nodes: UiNode[];
}

/** XCTest cuts long values in a snapshot near 512 bytes, without saying so. */
const WHOLE_VALUE_BYTES = 500;

function viewportUnder(parent: UiNode): Frame | undefined {
  if (parent.role !== 'ScrollView' && !WINDOWS.has(parent.role)) return parent.viewport;
  return parent.viewport ? intersect(parent.viewport, parent.frame) : parent.frame;
}

/** The menus of the menu bar and of status items are always in the tree. One is open while its item is selected. */
function foldOf(role: string, frame: Frame, parent: UiNode): UiNode['foldedIn'] {
  if (role === 'TouchBar') return 'the Touch Bar';
  const closed = role === 'Menu' && (MENU_OWNERS.has(parent.role) ? !parent.selected : isEmpty(frame));
  return closed ? 'a closed menu' : undefined;
}

/** The agent writes `inf` for an element that has no place. */
function frameOf({ x = '0', y = '0', width = '0', height = '0' }: Record<string, string>): Frame {
  const frame = { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
  return Number.isFinite(frame.x + frame.y + frame.width + frame.height) ? frame : { x: 0, y: 0, width: 0, height: 0 };
}

function makeNode(tag: string, attributes: Record<string, string>, parent: UiNode | undefined): UiNode {
  const role = tag.slice(TYPE_PREFIX.length);
  const { identifier = '', label = '', title = '', placeholderValue = '', value = null } = attributes;
  const { elementType = '' } = attributes;
  const frame = frameOf(attributes);
  const viewport = parent && !SURFACES.has(role) ? viewportUnder(parent) : undefined;
  const foldedIn = parent && (parent.foldedIn ?? foldOf(role, frame, parent));
  return {
    role,
    attributes,
    elementType,
    identifier,
    label,
    title,
    placeholder: placeholderValue,
    value: role === SECURE_FIELD && value ? '•'.repeat(value.length) : value,
    enabled: attributes.enabled !== 'false' || !CONTROLS.has(role),
    selected: attributes.selected === 'true',
    frame,
    viewport,
    foldedIn,
    visible: !foldedIn && !isEmpty(viewport ? intersect(frame, viewport) : frame),
    parent,
    index: parent?.children.length ?? 0,
    children: [],
  };
}

/** Reads Mac2's page source in one pass. */
export function parseTree(xml: string): Tree {
  const nodes: UiNode[] = [];
  let open: UiNode | undefined;
  const onopentag = (tag: string, attributes: Record<string, string>): void => {
    const node = makeNode(tag, attributes, open);
    open?.children.push(node);
    nodes.push(node);
    open = node;
  };
  const onclosetag = (): void => {
    open = open?.parent;
  };
  new Parser({ onopentag, onclosetag }, { xmlMode: true }).end(xml);
  const root = nodes.shift();
  if (root?.role !== 'Application')
    throw new MacError('BACKEND_UNAVAILABLE', 'The backend gave no accessibility tree.');
  return { xml, root, nodes };
}

export function nameOf(node: UiNode): string {
  return node.label || node.title || node.placeholder;
}

export function textOf(node: UiNode): string {
  return node.value || node.label || node.placeholder || node.title;
}

export function isLongValue(value: string): boolean {
  return Buffer.byteLength(value) >= WHOLE_VALUE_BYTES;
}

export function mayBeCut({ value, role }: UiNode): boolean {
  return value !== null && role !== SECURE_FIELD && isLongValue(value);
}

export function hasSecureField({ nodes }: Tree): boolean {
  return nodes.some(({ role }) => role === SECURE_FIELD);
}

/** AppKit makes up identifiers such as `_NS:17`, which differ between machines. */
export function stableIdentifier({ identifier }: UiNode): string {
  return identifier.startsWith('_NS:') ? '' : identifier;
}

export function visiblePart({ frame, viewport }: UiNode): Frame {
  return viewport ? intersect(frame, viewport) : frame;
}

/** The nodes from below the root down to this one. */
export function lineage(node: UiNode): UiNode[] {
  const chain: UiNode[] = [];
  for (let step = node; step.parent; step = step.parent) chain.push(step);
  return chain.reverse();
}

/** The node and all below it, in document order. */
export function subtree(node: UiNode, into: UiNode[] = []): UiNode[] {
  into.push(node);
  for (const child of node.children) subtree(child, into);
  return into;
}

/** The node in the same position of another tree, whatever it is. */
export function atSamePath(tree: Tree, node: UiNode): UiNode | undefined {
  return lineage(node).reduce<UiNode | undefined>((parent, { index }) => parent?.children[index], tree.root);
}

/** Front to back. */
export function windowsOf({ root }: Tree): UiNode[] {
  return root.children.filter(({ role }) => WINDOWS.has(role));
}

/** Pop-up and context menus have no item that says whether they are open, and a closed one may keep its frame. */
export function isLooseMenu({ role, visible, parent }: UiNode): boolean {
  return role === 'Menu' && visible && !MENU_OWNERS.has(parent?.role ?? '');
}
