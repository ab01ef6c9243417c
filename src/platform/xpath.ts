import fontoxpath from 'fontoxpath';

/** How to read a tree as XML. */
export interface XmlView<T> {
  name(item: T): string;
  attributes(item: T): Record<string, string>;
  children(item: T): readonly T[];
  /** Called as the query moves through the tree. It may throw, to end a query that takes too long. */
  onStep?(): void;
}

/** As much of a DOM node as the XPath engine reads. Its parts are made only when a query asks for them. */
class Element<T> {
  readonly nodeType: number = 1;
  readonly namespaceURI: null = null;
  readonly prefix: null = null;
  readonly localName: string;
  readonly nodeName: string;
  #children: Element<T>[] | undefined;
  #attributes: object[] | undefined;
  #values: Record<string, string> | undefined;

  constructor(
    readonly item: T,
    private readonly view: XmlView<T>,
    readonly parentNode: { childNodes: Element<T>[] },
    private readonly index: number,
  ) {
    this.localName = this.nodeName = view.name(item);
  }

  get childNodes(): Element<T>[] {
    this.#children ??= this.view.children(this.item).map((child, index) => new Element(child, this.view, this, index));
    return this.#children;
  }

  get firstChild(): Element<T> | null {
    return this.childNodes[0] ?? null;
  }

  get lastChild(): Element<T> | null {
    return this.childNodes.at(-1) ?? null;
  }

  get nextSibling(): Element<T> | null {
    return this.#sibling(1);
  }

  get previousSibling(): Element<T> | null {
    return this.#sibling(-1);
  }

  get attributes(): object[] {
    this.#attributes ??= Object.entries(this.view.attributes(this.item)).map(([name, value]) => ({
      nodeType: 2,
      name,
      nodeName: name,
      localName: name,
      namespaceURI: null,
      prefix: null,
      value,
      ownerElement: this,
    }));
    return this.#attributes;
  }

  getAttribute(name: string): string | null {
    this.#values ??= this.view.attributes(this.item);
    return Object.hasOwn(this.#values, name) ? (this.#values[name] ?? null) : null;
  }

  #sibling(offset: number): Element<T> | null {
    this.view.onStep?.();
    return this.parentNode.childNodes[this.index + offset] ?? null;
  }
}

/** The items that an XPath selects, with `root` as its context. It throws on a query that it cannot evaluate. */
export function selectByXPath<T>(root: T, query: string, view: XmlView<T>): Set<T> {
  const document = { nodeType: 9, parentNode: null, childNodes: [] as Element<T>[] };
  const element = new Element(root, view, document, 0);
  Object.assign(document, { childNodes: [element], firstChild: element, lastChild: element });
  const nodes: unknown[] = fontoxpath.evaluateXPathToNodes(query, element);
  return new Set(nodes.flatMap((node) => (node instanceof Element ? [node.item as T] : [])));
}
