import {
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes,
  defaultTreeAdapter,
  Parser,
  type TreeAdapter,
} from 'parse5';
import { type Element, isElement } from './element.js';
import { PAGE_LIMITS, refuseNesting, refusePage } from './limits.js';
import { PageTokenizer } from './tokenizer.js';

export { PAGE_LIMITS };

type ParentNode = DefaultTreeAdapterTypes.ParentNode;

/** parse5's own tree, but for the steps that it takes in time proportional to a node's siblings. */
const LINEAR_TREE: TreeAdapter<DefaultTreeAdapterMap> = {
  ...defaultTreeAdapter,
  insertBefore(parent, node, reference) {
    parent.childNodes.splice(parent.childNodes.lastIndexOf(reference), 0, node);
    node.parentNode = parent;
  },
  insertTextBefore(parent, text, reference) {
    const previous = parent.childNodes[parent.childNodes.lastIndexOf(reference) - 1];
    if (previous && 'value' in previous) previous.value += text;
    else this.insertBefore(parent, this.createTextNode(text), reference);
  },
  // Only a repeated <html> or <body> tag comes here, and nothing reads their attributes.
  adoptAttributes() {},
};

/** Keeps no node. Nesting and attributes are the parser's own state, so it refuses the same pages, only sooner. */
const NO_TREE: TreeAdapter<DefaultTreeAdapterMap> = {
  ...LINEAR_TREE,
  appendChild() {},
  insertBefore() {},
  insertText() {},
  insertTextBefore() {},
};

/** Mail headers, and the type under which browsers save a page as a single file. */
const WEB_ARCHIVE = /^\s*[\w-]+:(?:.*\r?\n(?=[\w-]+:|[ \t]))*?(?:content-type:)?[ \t]*multipart\/related/i;

/** Building the tree is most of the time, so a page longer than this is checked without one first. */
const LONG_PAGE = 2 * 2 ** 20;

/** The HTML parser of a browser with scripts off. It is extended because only it knows the form pointer. */
class PageParser extends Parser<DefaultTreeAdapterMap> {
  private made = 0;

  constructor(tree: TreeAdapter<DefaultTreeAdapterMap>, maxElements: number) {
    const treeAdapter = { ...tree };
    super({ scriptingEnabled: false, treeAdapter });
    this.tokenizer = new PageTokenizer(this.options, this);
    treeAdapter.createElement = (tagName, namespaceURI, attrs): Element => {
      // Unclosed formatting tags are made again in every block, so a small page can ask for billions.
      if (++this.made > maxElements) refusePage('unclosed formatting tags are repeated too often');
      return {
        nodeName: tagName,
        tagName,
        attrs,
        namespaceURI,
        childNodes: [],
        parentNode: null,
        pointer: this.openElements.tmplCount === 0 ? (this.formElement as Element | null) : null,
        made: this.made,
        moved: 0,
        textStart: 0,
        textEnd: 0,
        fields: 0,
      };
    };
    treeAdapter.detachNode = (node): void => {
      node.parentNode?.childNodes.splice(node.parentNode.childNodes.lastIndexOf(node), 1);
      node.parentNode = null;
      if (isElement(node)) node.moved = this.made;
    };
  }

  override onItemPush(node: ParentNode, tagId: number, isTop: boolean): void {
    // <html> and <body> are not counted. Unclosed formatting tags nest too, though they leave the stack.
    const tooDeep = this.openElements.stackTop - 1 > PAGE_LIMITS.depth;
    if (tooDeep || this.activeFormattingElements.entries.length > 4 * PAGE_LIMITS.depth) refuseNesting();
    super.onItemPush(node, tagId, isTop);
  }

  override _adoptNodes(donor: ParentNode, recipient: ParentNode): void {
    for (const child of donor.childNodes.splice(0)) {
      if (isElement(child)) child.moved = this.made;
      this.treeAdapter.appendChild(recipient, child);
    }
  }
}

function parseInto(tree: TreeAdapter<DefaultTreeAdapterMap>, html: string): DefaultTreeAdapterTypes.Document {
  const parser = new PageParser(tree, 50_000 + html.length / 2);
  parser.tokenizer.write(html.startsWith('\uFEFF') ? html.slice(1) : html, true);
  return parser.document;
}

export function parseDocument(html: unknown): DefaultTreeAdapterTypes.Document {
  if (typeof html !== 'string') refusePage('must be a string');
  if (html.length > PAGE_LIMITS.bytes || Buffer.byteLength(html) > PAGE_LIMITS.bytes) {
    refusePage(`is larger than ${PAGE_LIMITS.bytes / 2 ** 20} MiB`);
  }
  if (WEB_ARCHIVE.test(html.slice(0, 4096))) {
    refusePage('is an MHTML web archive, not HTML; save the page as "HTML only" and give that file');
  }
  if (html.length > LONG_PAGE) parseInto(NO_TREE, html);
  return parseInto(LINEAR_TREE, html);
}
