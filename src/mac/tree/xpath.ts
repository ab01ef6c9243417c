import { distinctScope, enclosingRow } from './fingerprint.js';
import { TYPE_PREFIX } from './roles.js';
import { lineage, stableIdentifier, subtree, type Tree, type UiNode } from './tree.js';

/** Longer text may have been cut by the agent, and would bloat the query. */
const QUOTABLE_LENGTH = 200;
/** How many of a row's texts a query repeats. */
const ROW_TEXTS = 4;

/** XPath 1.0 has no escapes, so text with both kinds of quote is put together from pieces. */
export function literal(text: string): string {
  if (!text.includes('"')) return `"${text}"`;
  if (!text.includes("'")) return `'${text}'`;
  return `concat("${text.split('"').join(`", '"', "`)}")`;
}

export function isQuotable(text: string): boolean {
  return text.length <= QUOTABLE_LENGTH && !/[\n\r\t]/.test(text);
}

function tests(attributes: Record<string, string | number | null>): string {
  return Object.entries(attributes)
    .map(([name, value]) => [name, String(value ?? '')] as const)
    .filter(([, text]) => text !== '' && isQuotable(text))
    .map(([name, text]) => `[@${name}=${literal(text)}]`)
    .join('');
}

function naming(node: UiNode): Record<string, string | null> {
  const { label, title, role, value, placeholder: placeholderValue } = node;
  const identifier = stableIdentifier(node);
  return { identifier, label, title, placeholderValue, value: role === 'StaticText' ? value : null };
}

function rowTests(row: UiNode, node: UiNode): string {
  return subtree(row)
    .filter((inner) => inner !== row && inner !== node)
    .map((inner) => tests({ ...naming(inner), identifier: null }))
    .filter(Boolean)
    .slice(0, ROW_TEXTS)
    .map((test) => `[.//*${test}]`)
    .join('');
}

/**
 * Selects the node only while it keeps its position, names and row, and its frame if `still`.
 * The agent so checks, in the request that gives the handle, that nothing has shifted since the tree was read.
 */
export function pinnedXPath(tree: Tree, node: UiNode, still: boolean): string {
  const scope = enclosingRow(node) ?? distinctScope(tree, node);
  const steps = lineage(node).map((step) => {
    const row = step === scope ? rowTests(step, node) : '';
    const own = step === node ? `[self::${TYPE_PREFIX}${node.role}]${tests(still ? { ...node.frame } : {})}` : '';
    return `*[${step.index + 1}]${own}${step === node || step === scope ? tests(naming(step)) : ''}${row}`;
  });
  return ['.', ...steps].join('/');
}

/** Whether `other` passes the tests that `naming` makes of `node`. */
function isNamedLike(other: UiNode, node: UiNode): boolean {
  if (other.role !== node.role) return false;
  const names = naming(other);
  return Object.entries(naming(node)).every(([name, value]) => !tests({ value }) || names[name] === value);
}

/** A query for another run or machine: by name if it can, then by a text of its row, by position as a last resort. */
export function portableXPath(tree: Tree, node: UiNode): string {
  const step = (target: UiNode): string => `${TYPE_PREFIX}${target.role}${tests(naming(target))}`;
  const isOnly = (target: UiNode, among: UiNode[]): boolean =>
    among.every((other) => other === target || !isNamedLike(other, target));
  if (isOnly(node, tree.nodes)) return `//${step(node)}`;

  const scope = distinctScope(tree, node);
  const inside = subtree(scope);
  const anchor = inside.find((inner) => tests(naming(inner)) && isOnly(inner, tree.nodes));
  if (anchor && scope.parent && isOnly(node, inside)) {
    const up = '/..'.repeat(lineage(anchor).length - lineage(scope).length);
    return `//${step(anchor)}${up}${node === scope ? '' : `//${step(node)}`}`;
  }
  const positions = lineage(node).map(({ index }) => `*[${index + 1}]`);
  return `./${positions.join('/')}[self::${step(node)}]`;
}
