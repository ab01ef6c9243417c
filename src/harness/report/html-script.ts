/** A case that is not in the page at first: its id, group, status, tags, markup, and where it passes. */
export type PackedCase = [id: string, group: number, status: string, tags: string[], html: string, passes: boolean[]];

/**
 * Runs in the report's page, so it may use nothing from outside itself. It filters the cases by the address's
 * fragment. Cases beyond the first few come compressed, and are unpacked only when the reader asks for them.
 */
export function casesScript(): void {
  interface Item {
    row: PackedCase;
    node?: Element;
    text?: string;
  }
  const PAGE = 100;
  const form = document.getElementById('filter') as HTMLFormElement;
  const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
  const FIELDS = ['text', 'status', 'tag'];
  const groups = [...document.querySelectorAll<HTMLElement>('[data-group]')];
  const limits = groups.map(() => PAGE);
  let redraw: number | undefined;
  let unpacked: Promise<Item[]> | undefined;

  async function unpack(): Promise<Item[]> {
    const binary = atob(document.getElementById('packed')?.textContent ?? '');
    const bytes = Uint8Array.from(binary, (unit) => unit.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
    const rows: PackedCase[] = await new Response(stream).json();
    const present = new Map(
      [...document.querySelectorAll<HTMLElement>('.case')].map((node) => [node.dataset.id, node]),
    );
    return rows.map((row) => ({ row, node: present.get(row[0]) }));
  }

  function nodeOf(item: Item): Element {
    item.node ??= document.createRange().createContextualFragment(item.row[4]).firstElementChild as Element;
    return item.node;
  }

  /** In the markup, only the server's own tags have `<`, and only its escapes have `&`. */
  function textOf(item: Item): string {
    item.text ??= item.row[4]
      .replace(/<[^>]*>/g, ' ')
      .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
      .toLowerCase();
    return item.text;
  }

  function fill(group: HTMLElement, index: number, items: Item[]): void {
    const list = group.querySelector(':scope > .list') as HTMLElement;
    const more = group.querySelector(':scope > .more') as HTMLElement;
    const isOpen = !group.closest('details:not([open])');
    const nodes = isOpen ? items.slice(0, limits[index]).map(nodeOf) : [];
    // Nodes that stay are not moved, which would take the focus from them.
    const kept = new Set(nodes);
    for (const node of [...list.children]) if (!kept.has(node)) node.remove();
    for (const [at, node] of nodes.entries()) {
      if (list.children[at] !== node) list.insertBefore(node, list.children[at] ?? null);
    }
    more.hidden = items.length <= nodes.length;
  }

  /** `unfold` opens the groups of a selection that is small enough to take in. */
  async function draw(unfold: boolean): Promise<Item[]> {
    unpacked ??= unpack();
    const all = await unpacked;
    const [text = '', status, tag] = FIELDS.map((name) => field(name).value);
    const words = text.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = all.filter(
      (item) =>
        (!status || item.row[2] === status) &&
        (!tag || item.row[3].includes(tag)) &&
        words.every((word) => textOf(item).includes(word)),
    );
    const own = groups.map((): Item[] => []);
    for (const item of chosen) own[item.row[1]]?.push(item);
    const beneath = groups.map((group) =>
      [group, ...group.querySelectorAll<HTMLElement>('[data-group]')].flatMap(
        (inner) => own[Number(inner.dataset.group)] ?? [],
      ),
    );
    for (const [index, group] of groups.entries()) {
      const items = beneath[index] ?? [];
      if (group instanceof HTMLDetailsElement) {
        group.hidden = items.length === 0;
        if (unfold && chosen.length <= PAGE) group.open = true;
      }
      for (const [column, tally] of group.querySelectorAll(':scope > summary .tally').entries()) {
        const passed = items.filter(({ row }) => row[5][column]).length;
        tally.textContent = `${passed} / ${items.length}`;
        tally.className = `tally pill ${passed === items.length ? 'good' : passed === 0 ? 'bad' : 'warn'}`;
      }
      fill(group, index, own[index] ?? []);
    }
    field('shown').value = `${chosen.length} of ${all.length} shown`;
    return all;
  }

  async function follow(): Promise<void> {
    const wanted = new URLSearchParams(location.hash.slice(1));
    for (const name of FIELDS) field(name).value = wanted.get(name) ?? '';
    // A select drops a value that it does not offer, which would show every case as if it had matched.
    const tag = wanted.get('tag');
    if (tag && field('tag').value !== tag) field('tag').append(new Option(tag, tag, false, true));
    const all = await draw(FIELDS.some((name) => wanted.get(name)));
    const item = all.find(({ row }) => row[0] === wanted.get('case'));
    if (!item) {
      form.scrollIntoView();
      return field('tag').focus();
    }
    const group = item.row[1];
    limits[group] = Math.max(PAGE, all.filter(({ row }) => row[1] === group).indexOf(item) + 1);
    for (let outer: Element | null | undefined = groups[group]; outer; outer = outer.parentElement) {
      if (outer instanceof HTMLDetailsElement) outer.open = true;
    }
    await draw(false);
    nodeOf(item).setAttribute('open', '');
    nodeOf(item).querySelector('summary')?.focus();
  }

  function refilter(): void {
    const chosen = FIELDS.map((name) => [name, field(name).value]).filter(([, value]) => value);
    history.replaceState(null, '', `#${new URLSearchParams(chosen)}`);
    void draw(chosen.length > 0);
  }

  for (const [index, group] of groups.entries()) {
    group.addEventListener('toggle', () => {
      // Unfolding toggles many groups at once.
      clearTimeout(redraw);
      redraw = window.setTimeout(draw, 0, false);
    });
    const more = group.querySelector(':scope > .more') as HTMLElement;
    more.addEventListener('click', () => {
      limits[index] = 2 * (limits[index] ?? PAGE);
      void draw(false);
    });
  }
  for (const type of ['input', 'change']) form.addEventListener(type, refilter);
  form.addEventListener('submit', (event) => event.preventDefault());
  window.addEventListener('hashchange', follow);
  // A link to the address that is already shown changes nothing by itself.
  document.addEventListener('click', ({ target }) => {
    if ((target as Element).closest('a')?.hash === location.hash) void follow();
  });
  form.hidden = false;
  if (location.hash) void follow();
}
