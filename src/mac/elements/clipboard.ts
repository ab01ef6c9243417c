import { type ClipboardType, FINDER } from '../backend/backend.js';
import { askHost } from '../backend/host.js';
import { MacError, toMacError } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';
import type { Loan } from '../desktop/setup.js';

const PLAIN_TEXT = 'public.utf8-plain-text';

/** The agent knows three types, and puts back only one. */
async function loanThroughAgent(desktop: Desktop, text: Buffer): Promise<Loan> {
  let saved: [ClipboardType, Buffer] = ['plaintext', text];
  for (const type of ['url', 'image'] as const) {
    const content = saved[1].length > 0 ? undefined : await desktop.read((backend) => backend.getClipboard(type));
    if (content?.length) saved = [type, content];
  }
  return { giveBack: (backend) => backend.setClipboard(...saved) };
}

/** Only the host can keep files and formatting. It must be the agent's Mac, so their texts must agree. */
async function borrow(desktop: Desktop, mayLose: boolean): Promise<Loan> {
  const text = await desktop.read((backend) => backend.getClipboard('plaintext'));
  const items = await desktop.askHost('clipboard').catch(toMacError);
  const isSameMac =
    Array.isArray(items) &&
    items
      .flatMap((item) => item[PLAIN_TEXT] ?? [])
      .map((part) => Buffer.from(part, 'base64'))
      .join('\n') === text.toString();
  if (isSameMac) {
    const { host_command, command_timeout } = desktop.config;
    const giveBackNow = (): Promise<unknown> =>
      askHost(host_command, 'set-clipboard', Math.ceil(command_timeout * 1000), items);
    // Any request will do: its answer shows that the paste is over.
    return { giveBackNow, giveBack: (backend) => backend.appState(FINDER).then(giveBackNow, giveBackNow) };
  }
  if (mayLose) return loanThroughAgent(desktop, text);
  const reason = Array.isArray(items) ? "host_command sees another Mac's clipboard." : items.message;
  throw new MacError(
    'BACKEND_UNAVAILABLE',
    `This text must be pasted, and the clipboard cannot be saved whole: ${reason}`,
    {
      hint: 'Point host_command at the Mac, or give --input-method paste, which keeps only a text, URL or image.',
    },
  );
}

/** Has `text` on the clipboard while `use` runs, and then puts back what was there. */
export async function withClipboard<T>(
  desktop: Desktop,
  text: string,
  mayLose: boolean,
  use: () => Promise<T>,
): Promise<T> {
  const { loans } = desktop.setup;
  const loan = await borrow(desktop, mayLose);
  loans.add(loan);
  const result = await desktop
    .request((backend) => backend.setClipboard('plaintext', Buffer.from(text)))
    .then(use)
    .catch(toMacError);
  const fault = await desktop.cleanUp((backend) => loan.giveBack(backend).finally(() => loans.delete(loan)));
  // With the backend out of reach, nothing can still be on its way to the clipboard.
  const restored =
    !fault ||
    (fault.code === 'BACKEND_UNAVAILABLE' &&
      !desktop.setup.closed &&
      loans.delete(loan) &&
      (await loan.giveBackNow?.().catch(() => false)));
  if (fault && !restored)
    throw (result instanceof MacError ? result : fault).with({ details: { clipboard_restored: false } });
  if (result instanceof MacError) throw result;
  return result;
}
