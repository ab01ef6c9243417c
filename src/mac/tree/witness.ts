// An action needs a fresh look at the app and a handle. A witness gets both in one request: it is an XPath that
// selects a node of an earlier tree only if everything that made it the right target, and a ready one, still holds.
import { distinctScope } from './fingerprint.js';
import { MENU_OWNERS, SECURE_FIELD, SURFACES, TOGGLES, TYPE_PREFIX } from './roles.js';
import { lineage, subtree, type Tree, type UiNode } from './tree.js';
import { isQuotable, literal } from './xpath.js';

/** What would make another element a match too. */
export interface Rivalry {
  text: string;
  attributes: readonly string[];
  role?: string;
}

const NAMES = ['identifier', 'label', 'title', 'placeholderValue'];
const FRAME = ['x', 'y', 'width', 'height'];
/** In elements. Spelling out more would cost more than it saves. */
const LARGEST_SCOPE = 12;

const is = (roles: Iterable<string>, axis = 'self'): string =>
  Array.from(roles, (role) => `${axis}::${TYPE_PREFIX}${role}`).join(' or ');

/** Whatever may lie over a window or take its input. */
const OVERLAYS = [...SURFACES].filter((role) => role !== 'Window' && role !== 'Menu');
const OVERLAY = `${is(OVERLAYS)} or ${is(['Menu'])}[../@selected="true" or not(${is(MENU_OWNERS, 'parent')})]`;
const isOverlay = ({ role, parent }: UiNode): boolean =>
  role === 'Menu' ? parent?.selected || !MENU_OWNERS.has(parent?.role ?? '') : OVERLAYS.includes(role);

function isOnly({ nodes }: Tree, { text, attributes, role }: Rivalry): boolean {
  const fits = (node: UiNode): boolean =>
    (role ?? node.role) === node.role && attributes.some((name) => node.attributes[name] === text);
  return nodes.filter((node) => !node.foldedIn && fits(node)).length === 1;
}

function rivalTest({ text, attributes, role }: Rivalry): string {
  const named = attributes.map((name) => `@${name}=${literal(text)}`).join(' or ');
  return `${role ? is([role]) : 'self::*'}[${named}][not(${is(['Menu', 'TouchBar'], 'ancestor')})]`;
}

/** Collects the texts that a query repeats, since one that cannot be quoted spoils it. */
class Pins {
  readonly texts: string[] = [];

  of(node: UiNode, attributes: string[]): string {
    const tests = attributes.map((name) => {
      const text = node.attributes[name] ?? '';
      this.texts.push(text);
      return text === '' ? `not(@${name}!="")` : `@${name}=${literal(text)}`;
    });
    return `*[${node.index + 1}][${[is([node.role]), ...tests].join(' and ')}]`;
  }

  /** Tests all that is below a node. */
  content({ children }: UiNode): string {
    const inner = children.map((child) => `[${this.of(child, [...NAMES, 'value'])}${this.content(child)}]`);
    return `[count(*)=${children.length}]${inner.join('')}`;
  }
}

/** For a ref: a text in its scope that nothing else has. */
function anchorIn(tree: Tree, members: UiNode[]): Rivalry | undefined {
  return members
    .flatMap(({ role, attributes }) =>
      [...NAMES, 'value'].map((name) => ({ role, attributes: [name], text: attributes[name] ?? '' })),
    )
    .find((rivalry) => rivalry.text !== '' && isOnly(tree, rivalry));
}

/** Without `rivalry`, the node is meant by a ref, so its row must be unchanged too. There is none for a doubtful case. */
export function witnessXPath(tree: Tree, node: UiNode, rivalry?: Rivalry): string | undefined {
  const chain = lineage(node);
  if (chain[0]?.role !== 'Window' || chain[0].index > 0 || tree.nodes.some(isOverlay)) return undefined;
  const scope = rivalry ? undefined : distinctScope(tree, node);
  const members = scope ? subtree(scope) : [];
  if (members.length > LARGEST_SCOPE || members.some(({ role }) => role === SECURE_FIELD)) return undefined;
  const unique = rivalry ?? anchorIn(tree, members);
  if (!unique || !isOnly(tree, unique) || (scope && !chain.includes(scope))) return undefined;

  const pins = new Pins();
  const valueCounts = scope || TOGGLES.has(node.role) || node.attributes.value === unique.text;
  const steps = chain.map((step) => {
    const clips = step === node || step.role === 'Window' || step.role === 'ScrollView';
    const state = [
      ...(step === node ? ['enabled'] : []),
      ...((step === node && valueCounts) || step === scope ? ['value'] : []),
    ];
    const names = step === node || scope ? NAMES : [];
    return pins.of(step, [...names, ...state, ...(clips ? FRAME : [])]) + (step === scope ? pins.content(step) : '');
  });
  if (![unique.text, ...pins.texts].every(isQuotable)) return undefined;
  return [`self::*[count(descendant::*[${OVERLAY} or ${rivalTest(unique)}])=1]`, ...steps].join('/');
}
