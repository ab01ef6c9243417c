import fontoxpath from 'fontoxpath';
import type { UiElement } from '../../ui/element.js';
import { classNameOf, xmlAttributes } from '../attributes.js';
import { AgentError } from '../error.js';

/** As much of a DOM node as the XPath engine reads. Attributes are made only for the nodes that a query tests. */
class SourceNode {
  readonly nodeType: number = 1;
  readonly namespaceURI: null = null;
  readonly prefix: null = null;
  readonly localName: string;
  readonly nodeName: string;
  readonly childNodes: SourceNode[];
  private attributeNodes: object[] | undefined;
  private values: Record<string, string> | undefined;

  constructor(
    readonly element: UiElement,
    readonly parentNode: { childNodes: SourceNode[] },
    private readonly index: number,
  ) {
    this.localName = this.nodeName = classNameOf(element);
    this.childNodes = element.children.map((child, position) => new SourceNode(child, this, position));
  }

  get firstChild(): SourceNode | null {
    return this.childNodes[0] ?? null;
  }

  get lastChild(): SourceNode | null {
    return this.childNodes.at(-1) ?? null;
  }

  get nextSibling(): SourceNode | null {
    return this.parentNode.childNodes[this.index + 1] ?? null;
  }

  get previousSibling(): SourceNode | null {
    return this.parentNode.childNodes[this.index - 1] ?? null;
  }

  get attributes(): object[] {
    this.attributeNodes ??= Object.entries(xmlAttributes(this.element)).map(([name, value]) => ({
      nodeType: 2,
      name,
      nodeName: name,
      localName: name,
      namespaceURI: null,
      prefix: null,
      value,
      ownerElement: this,
    }));
    return this.attributeNodes;
  }

  getAttribute(name: string): string | null {
    this.values ??= xmlAttributes(this.element);
    return Object.hasOwn(this.values, name) ? (this.values[name] ?? null) : null;
  }
}

function snapshotOf(root: UiElement): SourceNode {
  const document = { nodeType: 9, parentNode: null, childNodes: [] as SourceNode[] };
  const node = new SourceNode(root, document, 0);
  Object.assign(document, { childNodes: [node], firstChild: node, lastChild: node });
  return node;
}

/** A leading `/` starts at the search root, as in the agent, so `//*` omits the root itself. */
export function findByXPath(root: UiElement, xpath: string): UiElement[] {
  const query = xpath.replaceAll('XCUIElementTypeAny', '*').replace(/^(\(*)\//, '$1./');
  let nodes: unknown[];
  try {
    nodes = fontoxpath.evaluateXPathToNodes(query, snapshotOf(root));
  } catch (error) {
    throw new AgentError('invalid selector', `Cannot evaluate the XPath expression "${xpath}": ${error}`);
  }
  const matches = new Set(nodes.map((node) => node instanceof SourceNode && node.element));
  return root.subtree().filter((element) => matches.has(element));
}
