import type { SeenControl, SeenField } from './seen.js';
import type { Pair } from './types.js';

/** A page's elements, be they a browser's or a parser's. */
export interface Tree<E> {
  root: E;
  /** The page's address, and what its relative addresses resolve to. */
  url: string;
  resolve(reference: string): URL | null;
  tag(element: E): string;
  attributes(element: E): readonly Pair[];
  children(element: E): Iterable<E | string>;
  formOf(control: E): E | undefined;
  /** Whether it acts as a button, though its markup does not say so. */
  isScripted(element: E): boolean;
}

/** A control with the elements behind it. */
export interface Listed<E> {
  control: SeenControl;
  element: E;
  form: E | undefined;
  /** For each of the control's fields, its elements. */
  fields: E[][];
}

interface Node<E> {
  element: E;
  tag: string;
  parent: Node<E> | undefined;
  kids: Node<E>[];
  nth: number;
  start: number;
  end: number;
  disabled: boolean;
  /** It is part of a menu, whose entries are no rows. */
  navigates: boolean;
  repeats?: Map<string, number>;
}

/**
 * All that can be pressed on a page, in tree order, or only that whose label is `wanted`. Its source also runs inside
 * Chromium, so it uses nothing outside itself: a control seen there and one read from HTML are described alike.
 */
export function readControls<E>(tree: Tree<E>, wanted: (label: string) => boolean = () => true): Listed<E>[] {
  type N = Node<E>;
  const get = (node: N | undefined, key: string): string | undefined =>
    node && tree.attributes(node.element).find(({ name }) => name === key)?.value;
  const has = (node: N, key: string): boolean => get(node, key) !== undefined;
  const tidy = (text = ''): string => text.replace(/\s+/g, ' ').trim().slice(0, 200);
  const once = <K, V>(cache: Map<K, V>, key: K, make: () => V): V =>
    cache.get(key) ?? (cache.set(key, make()).get(key) as V);

  const runs: string[] = [];
  const all: N[] = [];
  const forms = new Map<E | undefined, N>();
  const labels = new Map<string | undefined, N>();
  function walk(element: E, parent: N | undefined, counts: Map<string, number>): N {
    const tag = tree.tag(element);
    const nth = (counts.get(tag) ?? 0) + 1;
    counts.set(tag, nth);
    const node: N = {
      element,
      tag,
      parent,
      kids: [],
      nth,
      start: runs.length,
      end: 0,
      disabled: false,
      navigates: false,
    };
    node.navigates =
      parent?.navigates || tag === 'nav' || /^(navigation|menubar|tablist)$/.test(get(node, 'role') ?? '');
    node.disabled = (parent?.disabled === true && tag !== 'legend') || (tag === 'fieldset' && has(node, 'disabled'));
    all.push(node);
    if (tag === 'form') forms.set(element, node);
    if (tag === 'label' && has(node, 'for')) labels.set(get(node, 'for'), node);
    const inner = new Map<string, number>();
    for (const child of /^(script|style|template|textarea)$/.test(tag) ? [] : tree.children(element)) {
      if (typeof child !== 'string') node.kids.push(walk(child, node, inner));
      else if (child.trim()) runs.push(child);
    }
    node.end = runs.length;
    return node;
  }
  walk(tree.root, undefined, new Map());

  const textOf = (node: N | undefined): string =>
    node
      ? tidy(
          runs
            .slice(node.start, Math.min(node.end, node.start + 40))
            .map((run) => run.slice(0, 2000))
            .join(' '),
        )
      : '';
  const ancestors = (node: N | undefined, most: number): N[] =>
    node && most > 0 ? [node, ...ancestors(node.parent, most - 1)] : [];
  const below = (node: N, depth: number): N[] =>
    depth > 0 ? node.kids.slice(0, 4).flatMap((kid) => [kid, ...below(kid, depth - 1)]) : [];
  const typeOf = (node: N): string =>
    node.tag === 'input' || node.tag === 'button'
      ? get(node, 'type')?.toLowerCase() || (node.tag === 'input' ? 'text' : 'submit')
      : node.tag;
  const isEditor = (node: N): boolean => /^(|true|plaintext-only)$/.test(get(node, 'contenteditable') ?? 'false');
  const isButton = (node: N): boolean =>
    node.tag === 'button' || (node.tag === 'input' && /^(submit|image|button|reset)$/.test(typeOf(node)));
  const isOff = (node: N): boolean => node.disabled || has(node, 'disabled');
  const sends = (node: N): boolean =>
    tree.attributes(node.element).some(({ name }) => /^(data-)?hx-(get|post|put|patch|delete)$/.test(name)) &&
    !/^(load|revealed|intersect|every \S+)$/.test(get(node, 'hx-trigger') ?? '');
  const hintOf = (node: N): string => tidy(get(node, 'aria-label') || get(node, 'title') || get(node, 'alt'));
  const placeOf = (node: N): string =>
    ancestors(node, 512)
      .reverse()
      .map(({ tag, nth }) => `${tag}:nth-of-type(${nth})`)
      .join(' > ');

  function fieldLabel(node: N): string {
    const label = labels.get(get(node, 'id') ?? '') ?? ancestors(node, 3).find(({ tag }) => tag === 'label');
    const own = label && node.end > node.start ? textOf(label).replace(textOf(node), '') : textOf(label);
    return tidy(own || hintOf(node) || get(node, 'placeholder'));
  }

  function labelOf(node: N): string {
    if (node.tag === 'form') return '';
    if (owners.has(node) && !isButton(node)) return fieldLabel(node);
    const shown = node.tag === 'input' ? tidy(get(node, typeOf(node) === 'image' ? 'alt' : 'value')) : textOf(node);
    return /[\p{L}\d]/u.test(shown) ? shown : ([node, ...below(node, 2)].map(hintOf).find(Boolean) ?? shown);
  }

  /** The nearest table row, list item or repeated block that says more than the control does. */
  function rowOf(node: N): N | undefined {
    const buildOf = (one: N): string =>
      `${one.tag}.${get(one, 'class')?.split(' ')[0]} ${one.kids.map(({ tag }) => tag)}`;
    return ancestors(node.parent, 10).find((one) => {
      const { parent, tag } = one;
      if (!parent || one.navigates || one.end - one.start <= node.end - node.start || tag === 'td' || tag === 'th')
        return false;
      if (/^(tr|li|article)$/.test(tag) || /^(row|listitem)$/.test(get(one, 'role') ?? '')) return true;
      parent.repeats ??= parent.kids
        .map(buildOf)
        .reduce((map, key) => map.set(key, (map.get(key) ?? 0) + 1), new Map());
      return (parent.repeats.get(buildOf(one)) ?? 0) > 1;
    });
  }

  function attributesOf(node: N): Record<string, string> {
    const around = ancestors(node, 10);
    const row = rowOf(node);
    const pairs = (row ? around.slice(0, around.indexOf(row) + 1) : around.slice(0, 4)).flatMap((one) =>
      tree
        .attributes(one.element)
        .filter(({ name }) => /^(id|href|value|action|onclick|onchange)$|^(data|hx)-/.test(name)),
    );
    return Object.fromEntries(pairs.reverse().map(({ name, value }) => [name, value.slice(0, 400)]));
  }

  const optionsOf = (node: N): N[] => node.kids.flatMap((kid) => (kid.tag === 'option' ? [kid] : optionsOf(kid)));
  function describeFields(nodes: N[]): { hidden: Pair[]; fields: SeenField[]; elements: E[][] } {
    const hidden: Pair[] = [];
    const groups = new Map<unknown, { field: SeenField; elements: E[] }>();
    for (const node of nodes) {
      const [type, named] = [typeOf(node), get(node, 'name')];
      const ticks = type === 'checkbox' || type === 'radio';
      if (type === 'hidden' || (!ticks && has(node, 'readonly') && get(node, 'value'))) {
        if (named) hidden.push({ name: named, value: get(node, 'value') ?? '' });
        continue;
      }
      const label = fieldLabel(node);
      const name = named || get(node, 'id') || label || type;
      const field: SeenField = {
        name,
        type: isEditor(node) ? 'textarea' : type,
        label,
        required: has(node, 'required'),
        place: placeOf(node),
      };
      const group = once(groups, ticks ? `${type} ${name}` : node, () => ({ field, elements: [] as E[] }));
      group.elements.push(node.element);
      if (!named) field.unnamed = true;
      if (ticks) {
        field.rows =
          rowOf(ancestors(node, 3).find(({ tag }) => tag === 'label') ?? node) !== undefined ||
          node.parent?.tag === 'td';
        group.field.options ??= [];
        group.field.options.push({ value: get(node, 'value') ?? 'on', label });
      } else if (type === 'select') {
        field.multiple = has(node, 'multiple');
        field.options = optionsOf(node)
          .filter((one) => !isOff(one))
          .map((one) => ({ value: get(one, 'value') ?? textOf(one), label: textOf(one) }));
      }
    }
    const found = [...groups.values()];
    return { hidden, fields: found.map(({ field }) => field), elements: found.map(({ elements }) => elements) };
  }

  // A field belongs to its form or, without one, to each of the few elements around it.
  const members = new Map<N | undefined, N[]>();
  const submittable = new Set<N | undefined>();
  const owners = new Map<N, N | undefined>();
  for (const node of all) {
    if (!/^(input|select|textarea|button)$/.test(node.tag) && !isEditor(node)) continue;
    const form = forms.get(tree.formOf(node.element));
    owners.set(node, form);
    if (/^(submit|image)$/.test(typeOf(node))) submittable.add(form);
    if (isButton(node) || isOff(node)) continue;
    for (const holder of form ? [form, node] : ancestors(node, sends(node) ? 1 : 6))
      once(members, holder, () => []).push(node);
  }
  const described = new Map<N | undefined, ReturnType<typeof describeFields>>();
  const fieldsOf = (holder: N | undefined): ReturnType<typeof describeFields> =>
    once(described, holder, () => describeFields(members.get(holder) ?? []));

  function holderOf(node: N): N | undefined {
    if (owners.has(node) && !isButton(node)) return /^(checkbox|radio)$/.test(typeOf(node)) ? undefined : node;
    const around = ancestors(node.parent, 4);
    const edge = around.indexOf(rowOf(node) as N);
    return owners.get(node) ?? (edge < 0 ? around : around.slice(0, edge + 1)).find((one) => members.has(one));
  }

  function asForm(node: N, form: N): Partial<SeenControl> {
    const setting = (name: string): string =>
      (node === form ? undefined : get(node, `form${name}`)) ?? get(form, name) ?? '';
    const url = tree.resolve(setting('action').trim() ? setting('action') : tree.url);
    if (!url || !/^https?:$/.test(url.protocol) || /^dialog$/i.test(setting('method'))) return {};
    const method = /^post$/i.test(setting('method')) ? 'POST' : 'GET';
    const name = node === form ? undefined : get(node, 'name');
    const value = get(node, 'value') ?? (typeOf(node) === 'submit' && node.tag === 'input' ? 'Submit' : '');
    const address = url.origin + url.pathname + (method === 'POST' ? url.search : '');
    return {
      type: 'form',
      method,
      url: address,
      hidden: fieldsOf(form).hidden,
      ...(name && { submitter: { name, value } }),
    };
  }

  const metas = all.filter(({ tag }) => tag === 'meta');
  const meta = (name: string): string | undefined =>
    get(
      metas.find((one) => get(one, 'name') === name),
      'content',
    );
  /** Rails' and Yii's scripts send a link that names a method as a form, with the token of the page's head. */
  function asLink(node: N): Partial<SeenControl> {
    const href = get(node, 'href');
    const url = href === undefined || /^\s*#(?!!?\/)/.test(href) ? null : tree.resolve(href);
    if (!url || !/^https?:$/.test(url.protocol)) return {};
    const verb = (get(node, 'data-method') ?? get(node, 'data-turbo-method'))?.toLowerCase();
    if (!verb || !/^(post|put|patch|delete)$/.test(verb)) return { type: 'link', method: 'GET', url: url.href };
    const [name, value] = [meta('csrf-param'), meta('csrf-token') ?? ''];
    const hidden = [{ name: '_method', value: verb }, ...(name ? [{ name, value }] : [])];
    return { type: 'link', method: 'POST', url: url.href, hidden };
  }

  function isPressable(node: N): boolean {
    if (node.tag === 'form') return !submittable.has(node) && members.has(node);
    if (node.tag === 'a') return !/^\s*(mailto|tel):/i.test(get(node, 'href') ?? '');
    // A script may enable a button once its form is filled in.
    if (isButton(node)) return typeOf(node) !== 'reset';
    // Outside a form, or by a request of its own, a field acts as it is changed, or on the Enter key.
    if (owners.has(node)) return sends(node) || (!owners.get(node) && !/^(hidden|password)$/.test(typeOf(node)));
    const marked = ({ name, value }: Pair): boolean =>
      /^on(dbl)?click$/.test(name) ||
      (name === 'role' && /^(button|link|checkbox|menuitem\w*|tab|switch)$/.test(value));
    return (
      sends(node) ||
      node.tag === 'summary' ||
      tree.attributes(node.element).some(marked) ||
      tree.isScripted(node.element)
    );
  }

  return all.filter(isPressable).flatMap((node): Listed<E>[] => {
    const label = labelOf(node);
    if (!wanted(label)) return [];
    const form = node.tag === 'form' ? node : /^(submit|image)$/.test(typeOf(node)) ? owners.get(node) : undefined;
    const markup = form ? asForm(node, form) : node.tag === 'a' ? asLink(node) : {};
    const { fields, elements } = fieldsOf(markup.type === 'link' ? undefined : (form ?? holderOf(node)));
    const control: SeenControl = { type: 'script', label, place: placeOf(node), fields, ...markup };
    const row = rowOf(node);
    if (row) control.row = textOf(row);
    if (isOff(node)) control.disabled = true;
    control.attributes = attributesOf(node);
    return [{ control, element: node.element, form: form?.element, fields: elements }];
  });
}
