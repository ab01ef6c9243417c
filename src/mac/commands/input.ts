import type { Keystroke } from '../backend/backend.js';
import type { Fields } from '../contract/error.js';
import type { SnapshotMode } from '../contract/params.js';
import { SNAPSHOT, TYPING } from '../contract/params.js';
import type { Desktop } from '../desktop/desktop.js';
import { hotkey, isBeyondAscii, keystroke, press } from '../elements/keyboard.js';
import { withSnapshot } from '../elements/snapshot.js';
import { enterText, focusIsSecure, planEntry } from '../elements/text-entry.js';
import type { Typing } from '../elements/typing.js';
import { type Command, command } from './definition.js';

const ARGUMENT = { positional: true, required: true } as const;

async function pressOne(desktop: Desktop, stroke: Keystroke, snapshot?: SnapshotMode): Promise<Fields | null> {
  await press(desktop, [stroke]);
  return withSnapshot(desktop, snapshot, null);
}

async function enter(desktop: Desktop, { text, input_method, snapshot }: Typing): Promise<Fields | null> {
  desktop.needApp();
  const entry = await planEntry(text, input_method, { isSecure: () => focusIsSecure(desktop), isReadBack: false });
  return enterText(desktop, entry, false, () => withSnapshot(desktop, snapshot, null));
}

export const INPUT_COMMANDS: Command[] = [
  command({
    name: 'input.key',
    safety: 'GUARDED',
    summary: 'Press a key.',
    params: {
      key: {
        ...ARGUMENT,
        type: 'string',
        secret: true,
        metavar: 'KEY',
        description: 'A character, or a name such as return, tab, escape, up or f5.',
      },
      ...SNAPSHOT,
    },
    returns: 'null',
    onDesktop: (desktop, { key, snapshot }) =>
      isBeyondAscii(key) ? enter(desktop, { text: key, snapshot }) : pressOne(desktop, keystroke(key), snapshot),
  }),
  command({
    name: 'input.hotkey',
    safety: 'GUARDED',
    summary: 'Press a key with modifiers.',
    params: {
      combo: { ...ARGUMENT, type: 'string', secret: true, metavar: 'COMBO', description: 'Such as cmd+shift+s.' },
      ...SNAPSHOT,
    },
    returns: 'null',
    onDesktop: (desktop, { combo, snapshot }) => pressOne(desktop, hotkey(combo), snapshot),
  }),
  command({
    name: 'input.text',
    safety: 'GUARDED',
    summary: 'Enter text where the focus is. It is not read back.',
    params: { ...TYPING, ...SNAPSHOT },
    returns: 'null',
    onDesktop: enter,
  }),
  command({
    name: 'input.click-at',
    safety: 'GUARDED',
    summary: 'Click a point of the screen.',
    params: {
      x: { ...ARGUMENT, type: 'integer', metavar: 'X', description: 'Points from the left.' },
      y: { ...ARGUMENT, type: 'integer', metavar: 'Y', description: 'Points from the top.' },
      ...SNAPSHOT,
    },
    returns: 'null',
    async onDesktop(desktop, { x, y, snapshot }) {
      await desktop.act((backend) => backend.pointer('click', { x, y }));
      return withSnapshot(desktop, snapshot, null);
    },
  }),
];
