import type { App, AppDefinition, AppState } from '../ui/app.js';
import { UiElement } from '../ui/element.js';
import { rect } from '../ui/geometry.js';
import { rowText } from '../ui/log.js';
import { button, field, staticText } from '../ui/widgets.js';

const ROW = { width: 640, height: 28, elements: 4 };
const VIEW = rect(10, 104, 520, 12 * ROW.height);
const LOAD_MS = 600;

/** A table in a scroll view. All its rows are in the tree, whether or not they are in view. */
class ScrollingTable {
  readonly table: UiElement = new UiElement('Table', VIEW, { identifier: 'items' });
  readonly view: UiElement = new UiElement('ScrollView', VIEW, { identifier: 'scroller' }, [this.table]);
  scrollX: number = 0;
  scrollY: number = 0;

  constructor() {
    this.view.on.scroll = (deltaX, deltaY) => {
      this.scrollX -= Math.round(deltaX);
      this.scrollY -= Math.round(deltaY);
      this.layOut();
    };
  }

  layOut(): void {
    const rows = this.table.children;
    const height = Math.max(VIEW.height, rows.length * ROW.height);
    this.scrollX = Math.max(0, Math.min(this.scrollX, ROW.width - VIEW.width));
    this.scrollY = Math.max(0, Math.min(this.scrollY, height - VIEW.height));
    const { x, y } = this.view.frame;
    this.table.frame = rect(x - this.scrollX, y - this.scrollY, ROW.width, height);
    for (const [index, row] of rows.entries()) {
      row.moveBy(this.table.frame.x - row.frame.x, this.table.frame.y + index * ROW.height - row.frame.y);
    }
  }
}

function startList(app: App, elements: number): () => AppState {
  const list = new ScrollingTable();
  const { table } = list;
  const opened: string[] = [];
  const status = staticText('Ready', rect(10, 448, 250, 22), 'status');
  let rows = 0;
  let count = 0;

  const addRow = (): UiElement => {
    const name = `Item ${++rows}`;
    const open = (): void => {
      opened.push(name);
      status.value = `Opened ${name}`;
    };
    const remove = (): void => {
      row.remove();
      list.layOut();
    };
    const row = new UiElement('TableRow', rect(0, 0, ROW.width, ROW.height), {}, [
      staticText(name, rect(6, 3, 150, 22)),
      button('Open', rect(170, 3, 64, 22), open),
      button(`Delete ${rows}`, rect(390, 3, 120, 22), remove),
    ]);
    row.on = {
      click: () => {
        for (const other of table.children) other.selected = other === row;
      },
      'double-click': open,
      'right-click': (at) => app.menus.popUp(table, at, [{ title: 'Reveal', action: open }]),
      drag: (onto) => {
        const place = table.children.indexOf(onto.closest('TableRow') ?? row);
        table.insert(row, place);
        list.layOut();
      },
    };
    return table.insert(row);
  };
  const addFirst = (): void => {
    table.insert(addRow(), 0);
    list.layOut();
  };
  const increment = (): void => {
    status.value = `Count ${++count}`;
  };
  const loaded = staticText('Loaded', rect(430, 448, 100, 22), 'loaded');
  loaded.moveBy(240, 60);
  const load = (): void => {
    loaded.remove();
    app.desktop.later(LOAD_MS, () => window.insert(loaded));
  };
  const note = field('TextField', rect(10, 70, 520, 24), { identifier: 'note', placeholder: 'Note' });
  const toolbar = new UiElement('Toolbar', rect(0, 30, 540, 34), {}, [
    button('Add', rect(10, 34, 80, 26), addFirst, { identifier: 'add' }),
    button('Count', rect(100, 34, 80, 26), increment, { identifier: 'count' }),
    button('Load', rect(190, 34, 80, 26), load, { identifier: 'load' }),
    button('Archive', rect(280, 34, 90, 26), () => {}, { identifier: 'archive', enabled: false }),
  ]);
  const window = app.openWindow('Items', rect(240, 60, 540, 480), [toolbar, note, list.view, status]);
  app.listWindows();

  const room = elements - app.root.subtree().length;
  while (rows < Math.floor(room / ROW.elements)) addRow();
  for (let spacer = 0; spacer < room % ROW.elements; spacer++) {
    toolbar.insert(new UiElement('Group', rect(toolbar.frame.x + 400 + 20 * spacer, toolbar.frame.y, 20, 26)));
  }
  list.layOut();

  return () => ({
    rows: table.children.map(rowText),
    selected: table.children.filter((row) => row.selected).map(rowText),
    opened: [...opened],
    count,
    note: note.buffer.text,
    loaded: loaded.parent !== undefined,
    scrollX: list.scrollX,
    scrollY: list.scrollY,
  });
}

/** The same app in three sizes, so that growth can be measured. Each tree starts with exactly this many elements. */
export const lists: AppDefinition[] = [
  { bundleId: 'dev.portproof.list', name: 'List', start: (app) => startList(app, 200) },
  { bundleId: 'dev.portproof.medium', name: 'Medium', start: (app) => startList(app, 2_000) },
  { bundleId: 'dev.portproof.large', name: 'Large', start: (app) => startList(app, 10_000) },
];
