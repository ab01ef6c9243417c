import type { Fields } from '../contract/error.js';
import { centerOf, isEmpty } from './geometry.js';
import { mayBeCut, nameOf, stableIdentifier, type Tree, type UiNode } from './tree.js';

/** The elements that a snapshot shows: those with a size, except closed menus, the Touch Bar, and silent groups. */
export function listed({ nodes }: Tree): UiNode[] {
  return nodes.filter(
    (node) =>
      !node.foldedIn && !isEmpty(node.frame) && (!['Group', 'Other'].includes(node.role) || nameOf(node) || node.value),
  );
}

export function describeElement(node: UiNode, ref: string): Fields {
  const name = nameOf(node);
  const hint = name || stableIdentifier(node);
  return {
    ref,
    element_id: ref,
    role: node.role,
    name: name || null,
    label: node.label || null,
    identifier: node.identifier || undefined,
    value: node.value,
    value_may_be_cut: mayBeCut(node) || undefined,
    enabled: node.enabled,
    visible: node.visible,
    focused: null,
    frame: node.frame,
    element_bounds: node.frame,
    center: centerOf(node.frame),
    locator_hint: hint ? `accessibility_id:${hint}` : null,
    ref_bound: true,
    ref_status: 'bound',
    state_source: 'xml',
  };
}

/** Leaves out the geometry, and whatever is empty or usual. */
export function describeBriefly(node: UiNode, ref: string): Fields {
  return {
    ref,
    role: node.role,
    name: nameOf(node) || undefined,
    identifier: stableIdentifier(node) || undefined,
    value: node.value ?? undefined,
    value_may_be_cut: mayBeCut(node) || undefined,
    enabled: node.enabled && undefined,
    visible: node.visible && undefined,
    selected: node.selected || undefined,
  };
}

/** Single quotes, since the line travels in JSON, where double ones cost an escape each. */
function quote(text: string): string {
  return `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (match) => ({ '\\"': '"', "'": "\\'" })[match] ?? match)}'`;
}

/** One line, such as `Button 'OK' disabled`. */
export function summarize(node: UiNode, sayHidden = true): string {
  const name = nameOf(node);
  const identifier = node.label || node.title ? '' : stableIdentifier(node);
  return [
    node.role,
    name && quote(name),
    identifier && `#${/^[\w:.-]+$/.test(identifier) ? identifier : quote(identifier)}`,
    node.value && `=${quote(node.value)}`,
    mayBeCut(node) && 'cut?',
    !node.enabled && 'disabled',
    node.selected && 'selected',
    !node.visible && sayHidden && 'hidden',
  ]
    .filter(Boolean)
    .join(' ');
}

export interface Nesting {
  depth: number;
  parent: UiNode | undefined;
}

/** How nodes in document order nest when everything else is left out. The outermost have depth 1. */
export function nestingOf(nodes: UiNode[]): Map<UiNode, Nesting> {
  const nesting = new Map<UiNode, Nesting>();
  for (const node of nodes) {
    let { parent } = node;
    while (parent && !nesting.has(parent)) parent = parent.parent;
    nesting.set(node, { parent, depth: 1 + ((parent && nesting.get(parent)?.depth) ?? 0) });
  }
  return nesting;
}

/** A line per element, indented by depth. `hidden` is not repeated below a hidden line. */
export function outline(nodes: UiNode[], refOf: (node: UiNode) => string): string {
  return Array.from(
    nestingOf(nodes),
    ([node, { depth, parent }]) => `${' '.repeat(depth - 1)}${refOf(node)} ${summarize(node, parent?.visible)}`,
  ).join('\n');
}
