import { type DefaultTreeAdapterTypes, html } from 'parse5';
import { attribute, type Element, hasAttribute, isElement, rawText } from './element.js';
import { PAGE_LIMITS, refuseNesting } from './limits.js';
import { parseDocument } from './parse.js';
import { isPressable } from './pressable.js';
import { PageText } from './text.js';

/** The document or one shadow root: ids, and so `form` and `for`, do not cross its edge. */
export interface Scope {
  ids: Map<string, Element>;
  labels: Map<string, Element>;
  /** The classes and ids, as `.name` and `#name`, whose text a style sheet masks. */
  masked: Set<string>;
}

/** What an element inherits from its ancestors. */
interface Context {
  scope: Scope;
  form?: Element;
  label?: Element;
  legend?: Element | undefined;
  disabled: boolean;
}

export interface Control extends Context {
  element: Element;
  /** An input's or button's type as a browser reads it, or `select` or `textarea`. */
  type: string;
  name: string;
  /** Where the text that follows the previous visible control starts. */
  textSince: number;
  /** Where the next visible control stands in the text. */
  textUntil: number;
}

export interface Page {
  /** Each form, with its first heading or legend, or else the last heading before it. */
  forms: Map<Element, Element | undefined>;
  controls: Control[];
  /** Links, of type `link`, and other elements that a script may listen to, of type `script`. */
  pressables: Control[];
  /** It has a password box outside every form. */
  hasLoosePassword?: true;
  metas: Element[];
  scripts: Element[];
  base?: string | undefined;
  title?: Element;
  text: PageText;
}

const words = (list: string): Set<string> => new Set(list.split(' '));
const INPUT_TYPES = words(
  'hidden text search tel url email password date month week time datetime-local number range color checkbox radio file submit image reset button',
);
export const BUTTON_TYPES = words('submit image reset button');
export const isFieldControl = ({ type }: Control): boolean =>
  type !== 'link' && type !== 'script' && !BUTTON_TYPES.has(type);
export const MASKING = /text-security\s*:\s*(disc|circle|square)/i;
/** Their text is not prose, and they hold no live control. */
const OPAQUE = words('script style select textarea option template iframe noembed noframes title');
const INLINE = words('a abbr b bdi big code em font i kbd mark s small span strong sub sup u');
const HEADINGS = words('h1 h2 h3 h4 h5 h6');

function controlType(element: Element): string {
  if (element.tagName !== 'input' && element.tagName !== 'button') return element.tagName;
  const type = attribute(element, 'type')?.toLowerCase() ?? '';
  if (element.tagName === 'input') return INPUT_TYPES.has(type) ? type : 'text';
  if (type === 'reset' || type === 'button' || type === 'submit') return type;
  return hasAttribute(element, 'commandfor') || hasAttribute(element, 'command') ? 'button' : 'submit';
}

function maskedNames(css: string): string[] {
  const rules = css.includes('text-security') ? css.split('}').filter((rule) => MASKING.test(rule)) : [];
  return rules.flatMap(
    (rule) =>
      rule
        .split('{')
        .at(-2)
        ?.slice(-500)
        .match(/[.#][\w-]+(?=\s*(,|$))/g) ?? [],
  );
}

const newContext = (): Context => ({
  scope: { ids: new Map(), labels: new Map(), masked: new Set() },
  disabled: false,
});

/** One walk over the tree, which collects all that inference reads. */
class Scan {
  readonly page: Page = {
    forms: new Map(),
    controls: [],
    pressables: [],
    metas: [],
    scripts: [],
    text: new PageText(),
  };
  private heading: Element | undefined;
  private lastVisible: Control | undefined;
  private fields = 0;
  private textSince = 0;

  children(parent: DefaultTreeAdapterTypes.ParentNode, context: Context, depth: number): void {
    // Mending misnested tags can make the tree deeper than the parser's stack ever was.
    if (depth > 3 * PAGE_LIMITS.depth) refuseNesting();
    const inner = parent.nodeName === 'fieldset' ? this.withinFieldset(parent as Element, context) : context;
    for (const child of parent.childNodes) {
      if (child.nodeName === '#text') this.page.text.runs.push((child as DefaultTreeAdapterTypes.TextNode).value);
      else if (isElement(child)) this.visit(child, child === inner.legend ? context : inner, depth);
    }
  }

  /** A disabled fieldset disables all that it holds, except what is in its first legend. */
  private withinFieldset(fieldset: Element, context: Context): Context {
    const legend = fieldset.childNodes.find((child) => child.nodeName === 'legend') as Element | undefined;
    return { ...context, legend, disabled: context.disabled || hasAttribute(fieldset, 'disabled') };
  }

  private visit(element: Element, context: Context, depth: number): void {
    const { runs } = this.page.text;
    const { tagName } = element;
    const id = attribute(element, 'id');
    if (id && !context.scope.ids.has(id)) context.scope.ids.set(id, element);
    const block = !INLINE.has(tagName);
    if (block && runs[runs.length - 1] !== ' ') runs.push(' ');

    const fieldsBefore = this.fields;
    const inner = element.namespaceURI === html.NS.HTML ? this.collect(element, context, depth) : context;
    element.textStart = runs.length;
    if (element.childNodes.length > 0 && !OPAQUE.has(tagName)) this.children(element, inner, depth + 1);
    element.textEnd = runs.length;
    element.fields = this.fields - fieldsBefore;

    if (block && runs[runs.length - 1] !== ' ') runs.push(' ');
    if (tagName === 'button') this.textSince = runs.length;
    // A form's own first heading names it better than the one before it.
    if (HEADINGS.has(tagName) || tagName === 'legend') {
      const { form } = context;
      if (form && (this.page.forms.get(form)?.made ?? 0) < form.made) this.page.forms.set(form, element);
      if (tagName !== 'legend') this.heading = element;
    }
  }

  /** Notes an HTML element, and returns the context of its children. */
  private collect(element: Element, context: Context, depth: number): Context {
    const { page } = this;
    const { tagName } = element;
    if (tagName === 'a' || tagName === 'area') this.addPressable(element, 'link', context);
    else if (tagName === 'input' || tagName === 'button' || tagName === 'select' || tagName === 'textarea') {
      this.addControl(element, context);
    } else if (tagName === 'form') {
      page.forms.set(element, this.heading);
      this.textSince = Math.max(this.textSince, page.text.runs.length - 4);
      return { ...context, form: element };
    } else if (tagName === 'label') {
      const target = attribute(element, 'for');
      if (target && !context.scope.labels.has(target)) context.scope.labels.set(target, element);
      return { ...context, label: element };
    } else if (tagName === 'meta') page.metas.push(element);
    else if (tagName === 'script') page.scripts.push(element);
    else if (tagName === 'style') for (const name of maskedNames(rawText(element))) context.scope.masked.add(name);
    else if (tagName === 'title') page.title ??= element;
    else if (tagName === 'base') page.base ??= attribute(element, 'href');
    else if (tagName === 'template' && /^(open|closed)$/i.test(attribute(element, 'shadowrootmode') ?? '')) {
      this.children((element as Element & DefaultTreeAdapterTypes.Template).content, newContext(), depth + 1);
    } else if (isPressable(element)) this.addPressable(element, 'script', context);
    return context;
  }

  private addPressable(element: Element, type: string, { scope, form, label, legend, disabled }: Context): void {
    this.page.pressables.push({
      element,
      type,
      name: '',
      textSince: 0,
      textUntil: 0,
      scope,
      form,
      label,
      legend,
      disabled,
    });
  }

  private addControl(element: Element, { scope, form, label, legend, disabled }: Context): void {
    const type = controlType(element);
    const name = attribute(element, 'name') ?? '';
    const { textSince } = this;
    disabled ||= hasAttribute(element, 'disabled');
    const control = { element, type, name, textSince, textUntil: Infinity, scope, form, label, legend, disabled };
    this.page.controls.push(control);
    if (type === 'password' && !form && !element.pointer) this.page.hasLoosePassword = true;
    if (type === 'hidden') return;
    this.textSince = this.page.text.runs.length;
    if (this.lastVisible) this.lastVisible.textUntil = this.textSince;
    this.lastVisible = control;
    if (!BUTTON_TYPES.has(type)) this.fields++;
  }
}

export function scanDocument(document: DefaultTreeAdapterTypes.Document): Page {
  const scan = new Scan();
  scan.children(document, newContext(), 0);
  return scan.page;
}

export const scanPage = (source: unknown): Page => scanDocument(parseDocument(source));
