import type { App, AppDefinition } from '../ui/app.js';
import { UiElement } from '../ui/element.js';
import { rect } from '../ui/geometry.js';
import { TextBuffer } from '../ui/text-buffer.js';
import { button, field, staticText, touchBar } from '../ui/widgets.js';

/** Longer than the 512 characters of a value that a snapshot keeps. */
const NOTES = `${'All work and no play. '.repeat(30)}The end.`;

const RECENT = ['Tax return 2025', 'Letter to the bank', 'Diary'];

function textOf(window: UiElement): string {
  return window.subtree().find(({ type }) => type === 'TextView')?.buffer?.text ?? '';
}

function showSaveSheet(app: App, saved: Map<string, string>): void {
  const window = app.keyView;
  if (window?.type !== 'Window') return;
  const name = field('TextField', rect(150, 44, 230, 24), { identifier: 'save-name' }, new TextBuffer(window.title));
  const cancel = (): void => sheet.remove();
  const save = (): void => {
    if (!name.buffer.text) return;
    window.title = name.buffer.text;
    saved.set(window.title, textOf(window));
    sheet.remove();
    app.listWindows();
  };
  const sheet = new UiElement('Sheet', rect(50, 28, 340, 100), { label: 'save' }, [
    staticText('Save As:', rect(60, 44, 84, 24)),
    name,
    button('Cancel', rect(210, 90, 80, 26), cancel, { identifier: 'CancelButton' }),
    button('Save', rect(300, 90, 80, 26), save, { identifier: 'OKButton' }),
  ]);
  sheet.moveBy(window.frame.x, window.frame.y);
  window.insert(sheet);
  name.buffer.select('all');
  app.focus(name);
  app.onKey = (key) => {
    const buttons: Record<string, () => void> = { Return: save, Enter: save, Escape: cancel };
    if (app.keyView === sheet) buttons[key]?.();
  };
}

/** A dialog stands beside the windows, and here covers none of them. Its page source is the same, modal or not. */
function showDialog(app: App, title: string, modal: boolean): void {
  const done = button('Done', rect(40, 480, 80, 26), () => dialog.remove());
  const dialog = new UiElement('Dialog', rect(20, 420, 240, 100), { title, modal }, [done]);
  app.root.insert(dialog, modal ? 0 : app.windows.length);
}

export const editor: AppDefinition = {
  bundleId: 'com.apple.TextEdit',
  name: 'TextEdit',
  start(app) {
    const saved = new Map<string, string>();
    const styles = { bold: false, italic: false };
    let opened = 0;
    const open = (title: string, identifier: string, text: string): void => {
      const frame = rect(0, 28, 440, 272);
      const view = field('TextView', frame, { identifier }, new TextBuffer(text));
      view.on['right-click'] = (at) =>
        app.menus.popUp(
          view,
          at,
          app.editEntries.map(({ shortcut, ...entry }) => entry),
        );
      const offset = 30 * (opened++ % 8);
      app.openWindow(title, rect(320 + offset, 60 + offset, 440, 300), [
        new UiElement('ScrollView', frame, {}, [view]),
      ]);
      app.focus(view);
    };
    const toggle = (style: keyof typeof styles) => (): void => {
      styles[style] = !styles[style];
    };
    app.menus.set('File', [
      { title: 'New', shortcut: 'n', action: () => open(`Untitled ${opened}`, 'document', '') },
      { title: 'Open Recent', submenu: RECENT.map((title) => ({ title, action: () => open(title, 'document', '') })) },
      app.closeEntry,
      { title: 'Close All', alternate: true, action: () => app.windows.map((window) => window.remove()) },
      { title: 'Save…', shortcut: 's', action: () => showSaveSheet(app, saved) },
      { title: 'Revert To Saved' },
      { title: 'Page Setup…', action: () => showDialog(app, 'Page Setup', true) },
    ]);
    const fonts = [
      { title: 'Bold', shortcut: 'b', action: toggle('bold') },
      { title: 'Italic', shortcut: 'i', action: toggle('italic') },
      { title: 'Show Fonts', action: () => showDialog(app, 'Fonts', false) },
    ];
    app.menus.set('Format', [{ title: 'Font', submenu: fonts }]);
    app.menus.addStatusItem('Snippets', [{ title: 'Signature', action: () => app.focused?.buffer?.insert('-- Ada') }]);
    app.root.insert(touchBar({ Bold: toggle('bold'), Emoji: () => app.focused?.buffer?.insert(':)') }));
    open('Notes', 'notes', NOTES);
    open('Untitled', 'document', '');
    return () => ({
      documents: Object.fromEntries(app.windows.map((window) => [window.title, textOf(window)])),
      saved: Object.fromEntries(saved),
      sheet: app.keyView?.type === 'Sheet',
      ...styles,
    });
  },
};
