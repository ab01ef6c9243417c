import { enclosingRow } from './fingerprint.js';
import type { Tree, UiNode } from './tree.js';

const KEYS = ['identifier', 'title', 'label'] as const;

/** An NSPredicate for a node that its type and names tell apart. It costs one read of the tree, where an XPath costs two. */
export function uniquePredicate({ nodes }: Tree, node: UiNode): string | undefined {
  const keys = KEYS.filter((key) => node[key] !== '');
  const isPlain = /^\d+$/.test(node.elementType) && keys.every((key) => !/["\\%\p{Cc}]/u.test(node[key]));
  const isLike = (other: UiNode): boolean => other.role === node.role && keys.every((key) => other[key] === node[key]);
  if (!isPlain || keys.length === 0 || enclosingRow(node) || nodes.filter(isLike).length > 1) return undefined;
  return [`elementType == ${node.elementType}`, ...keys.map((key) => `${key} == "${node[key]}"`)].join(' AND ');
}
