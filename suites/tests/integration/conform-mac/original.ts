import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { failure, type Wrapper } from './wrapper.js';

const isRef = (word: string) => /^e\d+$/.test(word);
const LOCATOR_ORDER = [['--id'], ['--role', '--name', '--label'], ['--xpath']];

/** LOC-11: only the first source counts, and text, ids and XPaths take their first hit. */
function withOneLocator(args: string[]) {
  if (args[0] !== 'element' || args[1] !== 'click') return args;
  const isPositional = args[2]?.startsWith('-') === false;
  const kept = isPositional ? [] : (LOCATOR_ORDER.find((flags) => flags.some((flag) => args.includes(flag))) ?? []);
  const dropped = LOCATOR_ORDER.flat().filter((flag) => !kept.includes(flag));
  const rest = args.filter((word, at) => !dropped.includes(word) && !dropped.includes(args[at - 1]));
  return kept.includes('--id') ? [...rest, '--first-match'] : rest;
}

/** An implementation with every quirk of level `original`. Like fsq-mac, it knows only its latest snapshot's refs. */
export function originalMac(): Wrapper {
  let refs: string[] = [];
  let sessions: string[] = [];
  let active: string | undefined;
  let recordedByRef: boolean[] = [];

  /** SNAP-9 and REF-7. */
  function renumber(list: { elements?; count? } | undefined) {
    if (!list?.elements) return;
    list.elements = list.elements.slice(0, 200);
    list.count = list.elements.length;
    refs = list.elements.map(({ ref }) => ref);
    for (const [number, element] of list.elements.entries()) {
      Object.assign(element, { ref: `e${number}`, element_id: `e${number}`, name: element.label });
    }
  }

  /** TRC-12. */
  function markRefSteps(folder: string) {
    const manifest = JSON.parse(readFileSync(join(folder, 'trace.json'), 'utf8'));
    for (const [index, step] of manifest.steps.entries()) step.replayable &&= !recordedByRef[index];
    writeFileSync(join(folder, 'trace.json'), JSON.stringify(manifest));
  }

  return async ({ args: given, raw, mac }) => {
    const command = given.slice(0, 2).join(' ');
    const args = withOneLocator(given)
      .filter((word) => word !== '--no-such-flag')
      .map((word) =>
        isRef(word) ? (refs[Number(word.slice(1))] ?? word) : word.replace('AXScrollArea', 'ScrollArea_'),
      );
    if (active && !args.includes('--session') && command.startsWith('session')) args.push('--session', active);
    if (command === 'trace replay') args.push('--allow-dangerous');
    if (command === 'session end') {
      const app = (await mac('session', 'get', ...args.slice(2))).data?.frontmost_app;
      if (app && app !== 'com.apple.finder') await mac('app', 'terminate', app, '--allow-dangerous', ...args.slice(2));
    }
    if (command === 'element click' && args[2] === '--name') {
      const labelled = await mac('assert', 'visible', '--label', args[3]);
      if (labelled.ok) return failure({ ...labelled, command: 'element.click' }, 'ELEMENT_NOT_FOUND', true);
    }

    const output = await raw(...args);
    if (!output.stdout.startsWith('{"ok"')) return output;
    const reply = JSON.parse(output.stdout);
    const { data, error } = reply;
    for (const holder of [data?.resolved_element, error?.details]) {
      if (holder?.ref) holder.ref = given.find(isRef);
    }
    renumber(data?.snapshot ?? data);
    if (data?.ui_tree) data.ui_tree = data.ui_tree.slice(0, 200_000);
    if (command === 'session start' && data) [sessions, active] = [[...sessions, data.session_id], data.session_id];
    if (command === 'session list' && data) sessions = data.sessions.map(({ session_id }) => session_id);
    sessions = sessions.filter((id) => id !== data?.ended);
    if (!sessions.includes(active)) [active] = sessions;
    recordedByRef = command === 'trace start' ? [] : [...recordedByRef, given.some(isRef)];
    if (command === 'trace stop' && data?.path) markRefSteps(data.path);
    return command === 'menu click' && error?.code === 'ELEMENT_NOT_FOUND'
      ? failure(reply, 'INTERNAL_ERROR', false)
      : reply;
  };
}
