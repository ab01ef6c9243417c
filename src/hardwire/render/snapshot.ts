export interface Snapshot {
  url: string;
  status: number;
  contentType: string;
  /** Null if it is longer than the limit. */
  html: string | null;
  /** How many frames hold another origin's page, which is not read. */
  foreignFrames: number;
}

/**
 * Runs inside the page, so it may use nothing from this module. It writes the document as HTML with open shadow roots
 * laid out in place and its own origin's frames after it, such that parsing the text gives each control the form that it has in the browser.
 */
export function takeSnapshot(maxLength: number): Snapshot {
  // A control named `id` or `childNodes` hides that member of its form, so members come from the prototype.
  const member = <T extends object, K extends keyof T>(node: T, key: K): T[K] =>
    Reflect.get(Object.getPrototypeOf(node), key, node) as T[K];
  const attribute = (element: Element, name: string): string | null =>
    Element.prototype.getAttribute.call(element, name);
  const assign = (element: Element, name: string, value: string): void =>
    Element.prototype.setAttribute.call(element, name, value);
  const append = (parent: Node, child: Node): Node => Node.prototype.appendChild.call(parent, child);

  const inert = member(document, 'implementation').createHTMLDocument();
  const copies = new Map<Node, Element>();
  const takenIds = new Set<string>();
  const renamedIds = new Map<Node, Map<string, string>>();
  const nestedForms: Element[] = [];
  const frames: Document[] = [];
  let foreignFrames = 0;
  const controls: { copy: Element; owner: Element | null; around: Element | null }[] = [];
  const rootOf = (node: Node): Node => Node.prototype.getRootNode.call(node);

  function freshId(wanted: string): string {
    const id = takenIds.has(wanted) ? `${wanted}-${takenIds.size}` : wanted;
    if (id !== wanted && takenIds.has(id)) return freshId(id);
    takenIds.add(id);
    return id;
  }

  /** Each shadow root has ids of its own, which must stay apart in one document. */
  function claimIds(root: Document | ShadowRoot): void {
    const ids = new Set(
      Array.from(member(root, 'querySelectorAll').call(root, '[id]'), (found) => attribute(found, 'id') ?? ''),
    );
    renamedIds.set(root, new Map([...ids].map((id) => [id, freshId(id)])));
  }

  /** A custom element that submits a value has no static form but an input. */
  function copyOf(element: Element, isCustomField: boolean): Element {
    const copy = isCustomField ? inert.createElement('input') : inert.importNode(element, false);
    for (const name of isCustomField ? ['id', 'name', 'type', 'required', 'disabled', 'aria-label'] : []) {
      if (element.hasAttribute(name)) assign(copy, name, attribute(element, name) ?? '');
    }
    const renamed = renamedIds.get(rootOf(element));
    for (const name of ['id', 'for', 'list', 'aria-labelledby', 'aria-describedby']) {
      const value = attribute(element, name);
      if (value) assign(copy, name, renamed?.get(value) ?? value.replace(/\S+/g, (id) => renamed?.get(id) ?? id));
    }
    if (member(element, 'ownerDocument') !== document) keepAddresses(element, copy);
    return copy;
  }

  /** A frame's addresses are relative to the frame, and its forms go back to it. */
  function keepAddresses(element: Element, copy: Element): void {
    const own = member(element, 'ownerDocument');
    const page = member(own, 'URL').startsWith('about:') ? member(own, 'baseURI') : member(own, 'URL');
    if (member(element, 'localName') === 'form' && !attribute(element, 'action')) assign(copy, 'action', page);
    for (const { name, value } of member(element, 'attributes')) {
      if (!/^(href|(form)?action|data-to|(data-)?hx-(get|post|put|patch|delete))$/.test(name) || /^(#|$)/.test(value))
        continue;
      assign(copy, name, URL.parse(value, member(own, 'baseURI'))?.href ?? value);
    }
  }

  function childrenOf(element: Element): Node[] {
    const own = [...member(element, 'childNodes')];
    const shadow = member(element, 'shadowRoot');
    if (shadow) {
      claimIds(shadow);
      // A child that no slot shows is still submitted.
      return [...shadow.childNodes, ...own.filter((child) => !member(child as Element, 'assignedSlot'))];
    }
    const slotted =
      member(element, 'localName') === 'slot' ? ((element as HTMLSlotElement).assignedNodes?.() ?? []) : [];
    return slotted.length > 0 ? slotted : own;
  }

  // A frame's nodes have classes of their own, so `instanceof` cannot tell what they are.
  function visit(child: Node, parent: Node, around: Element | null): void {
    if (member(child, 'nodeType') === Node.TEXT_NODE) append(parent, inert.importNode(child));
    if (member(child, 'nodeType') !== Node.ELEMENT_NODE) return;
    const node = child as Element;
    const tag = member(node, 'localName');
    if (tag === 'noscript' || (tag === 'base' && member(node, 'ownerDocument') !== document)) return;
    if (tag === 'frameset') return void childrenOf(node).map((inner) => visit(inner, parent, around));
    if (tag === 'iframe' || tag === 'frame') {
      const inner = (node as HTMLIFrameElement).contentDocument;
      if (inner) frames.push(inner);
      else foreignFrames++;
      return;
    }
    const isCustomField = Boolean(Object.getPrototypeOf(node).constructor.formAssociated && attribute(node, 'name'));
    const copy = copyOf(node, isCustomField);
    const isForm = tag === 'form';
    // A parser drops a form inside another.
    if (isForm && around) nestedForms.push(copy);
    else append(parent, copy);
    if (isForm) copies.set(node, copy);
    else if (isCustomField) controls.push({ copy, owner: node.closest('form'), around });
    else if (node.matches('input, select, textarea, button'))
      controls.push({ copy, owner: (node as HTMLInputElement).form, around });
    if (!isCustomField) for (const inner of childrenOf(node)) visit(inner, copy, isForm ? node : around);
  }

  claimIds(document);
  const holder = inert.createElement('div');
  visit(member(document, 'documentElement'), holder, null);
  for (const frame of frames) {
    claimIds(frame);
    const root = member(frame, 'documentElement');
    for (const part of root ? childrenOf(root) : []) visit(part, holder, null);
  }
  for (const form of nestedForms) append(holder, form);

  for (const { copy, owner, around } of controls) {
    const form = owner && copies.get(owner);
    if (form && owner !== around && !attribute(form, 'id')) assign(form, 'id', freshId('form'));
    if (owner === around) copy.removeAttribute('form');
    else assign(copy, 'form', (form && attribute(form, 'id')) ?? '');
  }

  const html = `<!doctype html>${holder.innerHTML}`;
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    url: member(document, 'URL'),
    status: navigation?.responseStatus ?? 0,
    contentType: member(document, 'contentType'),
    foreignFrames,
    html: html.length > maxLength ? null : html,
  };
}
