import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { el } from '../../unit/mac/trees.js';
import { CALCULATOR, EDITOR, LIST, refOf, SIGN_IN, useRig } from './rig.js';

const JOTTER = 'dev.portproof.jotter';
const source = readFileSync(join(import.meta.dirname, 'notes.source.xml'), 'utf8');
const PRINTER = 'dev.portproof.printer';
const printer = el(
  'Application',
  { title: 'Printer', width: 0, height: 0 },
  el('Dialog', { x: 900, y: 600 }, el('Image', { x: 900, y: 600 })),
  el(
    'Window',
    { y: 100, width: 400, height: 300 },
    el('Button', { title: 'Print', y: 150 }),
    el('Button', { title: 'Print', x: 'inf', y: 'inf', width: 0, height: 0 }),
    el(
      'PopUpButton',
      { title: 'Paper', y: 120 },
      el(
        'Menu',
        { y: 140, height: 40 },
        el('MenuItem', { title: 'A4', y: 140 }),
        el('MenuItem', { title: 'A5', y: 160 }),
      ),
    ),
  ),
);
const rig = useRig({
  apps: [
    { bundleId: JOTTER, source },
    { bundleId: PRINTER, source: printer },
  ],
});
const ok = (...argv: string[]) => rig.user.ok(...argv);
const fails = (code: string, ...argv: string[]) => rig.user.fails(code, ...argv);
const press = (app: string, target: string) => rig.simulator.act({ action: 'click', app, target });

describe('an app with the shapes of a real one', () => {
  it('takes text and clicks, whatever says that it is disabled and whatever namesakes are folded away', async () => {
    await rig.open(JOTTER);
    await ok('element', 'type', 'Milk & eggs', 'Bread');
    await ok('element', 'type', '--name', 'Search', 'jam');
    expect(await ok('element', 'click', '--name', 'Pin')).toMatchObject({ verified: true });
    await ok('element', 'click', '--name', 'Share');
    await ok('element', 'click', 'Plans');
    expect(rig.appState(JOTTER).values).toEqual({ '_NS:41': 'Bread', Search: 'jam', Pin: 1 });
    expect(rig.done('click').slice(2)).toMatchObject([
      { target: 'Pin' },
      { target: 'Share', role: 'Button' },
      { row: 'Plans' },
    ]);
  });

  it('gives a compact snapshot under 1 KB that shows no recent document', async () => {
    await rig.open(JOTTER);
    const { stdout } = await rig.user.run(['element', 'inspect', '--compact']);
    expect(JSON.parse(stdout).data.count).toBeGreaterThanOrEqual(17);
    expect(Buffer.byteLength(stdout)).toBeLessThan(1000);
    expect(stdout).not.toMatch(/Divorce|Emoji|disabled/);
    await ok('assert', 'absent', 'Divorce papers.pdf');
    await ok('assert', 'count', '1', 'Divorce papers.pdf', '--role', 'MenuItem');
  });

  it('has menus that can be listed and chosen from, with a size or without', async () => {
    await rig.open(JOTTER);
    expect((await ok('menu', 'list', 'Apple')).items.map(({ title }) => title)).toEqual(['Recent Items', 'Restart…']);
    await fails('ELEMENT_NOT_ACTIONABLE', 'menu', 'click', 'Apple > Restart');
    await ok('menu', 'click', 'Note > Lock');
    await ok('menu', 'click', 'Apple');
    await ok('menu', 'click', 'Jot > Quick Note', '--timeout', '9000');
    expect(rig.done('menu').map(({ target }) => target)).toEqual(['Note > Lock', 'Jot > Quick Note']);
  });

  it('has a row that is not mistaken for the window of the same name', async () => {
    await rig.open(JOTTER);
    const { details } = await fails('ELEMENT_AMBIGUOUS', 'element', 'click', 'Shopping');
    expect(details.candidates.map(({ role }) => role)).toEqual(['Window', 'StaticText']);
    expect(rig.simulator.log()).toEqual([]);
  });

  it('is blocked neither by a closed pop-up menu with a frame nor by a dialog without buttons', async () => {
    await rig.open(PRINTER);
    await fails('ELEMENT_NOT_ACTIONABLE', 'element', 'click', refOf(await ok('element', 'inspect'), 'A5'));
    await ok('element', 'click', 'Print');
    const { snapshot } = await ok('element', 'click', 'Paper');
    await fails('ELEMENT_NOT_ACTIONABLE', 'element', 'click', refOf(snapshot, 'Print'));
    await ok('element', 'click', 'A5');
    expect(rig.done('click').map(({ target }) => target)).toEqual(['Print', 'Paper', 'A5']);
    expect(rig.done('menu')).toMatchObject([{ target: 'Paper > A5' }]);
  });

  it('is saved as it was loaded', async () => {
    await rig.open(JOTTER);
    const { path } = await ok('capture', 'ui-tree', 'saved.xml');
    const plain = (xml: string) => xml.replace(/"><\/\w+>/g, '"/>').trim();
    expect(plain(readFileSync(path, 'utf8'))).toBe(plain(source));
  });
});

describe('a target that is taken from the last tree', () => {
  it.each([
    ['a sheet', 'Save…', 'ELEMENT_NOT_ACTIONABLE'],
    // It comes before the window in the tree, so the ref's path changes.
    ['a modal dialog', 'Page Setup…', 'ELEMENT_REFERENCE_STALE'],
    ['an open menu', 'Format', 'ELEMENT_NOT_ACTIONABLE'],
    ['an open status menu', 'Snippets', 'ELEMENT_NOT_ACTIONABLE'],
  ])('is refused after %s has come up unseen', async (_, target, code) => {
    await rig.open(EDITOR);
    const { elements } = await ok('element', 'inspect');
    press(EDITOR, target);
    await fails(code, 'element', 'click', elements.find(({ identifier }) => identifier === 'document').ref);
    expect(rig.simulator.log()).toEqual([]);
  });

  it('is ambiguous after a namesake has come up unseen', async () => {
    await rig.open(EDITOR);
    press(EDITOR, 'New');
    await fails('ELEMENT_AMBIGUOUS', 'element', 'click', '--id', 'document');
  });

  it('takes two reads without a snapshot, and is ambiguous once an action has brought up a namesake', async () => {
    await rig.open(CALCULATOR);
    for (const key of '1+2') await ok('element', 'click', '--role', 'Button', '--name', key, '--snapshot', 'none');
    expect(rig.simulator.counts()).toMatchObject({ requests: 6, treeReads: 6 });
    await rig.open(EDITOR);
    await ok('input', 'hotkey', 'cmd+n');
    await fails('ELEMENT_AMBIGUOUS', 'element', 'click', '--id', 'document', '--snapshot', 'none');
    expect(rig.done('click')).toEqual([]);
  });

  it('is found where it now is, and a ref into a row takes no read of its own', async () => {
    await rig.open(LIST);
    press(LIST, 'Add');
    const { snapshot } = await ok('element', 'click', '--name', 'Delete 3');
    await ok('element', 'click', refOf(snapshot, 'Open', 3));
    expect(rig.done('click')).toMatchObject([{ row: 'Item 3' }, { row: 'Item 4' }]);
    expect(
      rig.simulator
        .requests()
        .slice(-4)
        .map(({ kind }) => kind),
    ).toEqual(['tree', 'tree', 'input', 'tree']);
    expect(rig.simulator.counts().requests).toBe(5 + 3);
  });
});

it.each([true, false])(
  'replaces and reads a long text, with fullTextNeedsPlaceholder %s',
  async (fullTextNeedsPlaceholder) => {
    await rig.open(EDITOR);
    rig.simulator.configure({ fullTextNeedsPlaceholder });
    press(EDITOR, 'Notes');
    await ok('assert', 'value', 'play. The end.', '--contains', '--id', 'notes');
    const text = `${'new '.repeat(300)}end`;
    await ok('element', 'type', '--id', 'notes', text);
    expect(rig.appState(EDITOR).documents.Notes).toBe(text);
  },
);

it('leaves a permission prompt alone after each change of app', async () => {
  await rig.open(CALCULATOR);
  for (const app of [LIST, CALCULATOR]) {
    await ok('app', 'launch', app);
    rig.simulator.act({ action: 'prompt', app });
    await ok('input', 'key', '1');
  }
  expect(rig.done('answer')).toEqual([]);
});

it('leaves a permission prompt alone in the Finder that the agent falls back to', async () => {
  await rig.open(CALCULATOR);
  const { session_id } = await ok('session', 'get');
  await ok('app', 'activate', 'com.apple.finder');
  await ok('session', 'start');
  await ok('app', 'launch', LIST);
  await ok('app', 'terminate', LIST, '--allow-dangerous');
  rig.simulator.act({ action: 'prompt', app: 'com.apple.finder' });
  await ok('input', 'key', '1', '--session', session_id);
  expect(rig.done('answer')).toEqual([]);
});

it('does not call a click on a toggle ok if it changed nothing, even with no snapshot', async () => {
  await rig.open('dev.portproof.unruly');
  const { details } = await fails('ELEMENT_NOT_ACTIONABLE', 'element', 'click', 'Stuck', '--snapshot', 'none');
  expect([details.delivery, rig.done('click').length]).toEqual(['sent', 1]);
});

it('finds no absence with a locator that could never match', async () => {
  await rig.open(LIST);
  await fails('INVALID_ARGUMENT', 'assert', 'absent', '--role', 'Buton');
  await fails('INVALID_ARGUMENT', 'assert', 'absent', 'x'.repeat(600));
  await fails('INVALID_ARGUMENT', 'wait', 'element', 'e1', '--gone');
  await fails('INVALID_ARGUMENT', 'assert', 'absent', '--xpath', '//*[');
  await fails('INVALID_ARGUMENT', 'assert', 'text', '', '--contains', '--id', 'status');
  await ok('session', 'start');
  await fails('BACKEND_UNAVAILABLE', 'assert', 'absent', 'Error');
});

describe('the clipboard', () => {
  const copied = { 'public.utf8-plain-text': 'Diary', 'public.file-url': 'file:///Diary' };

  it('never gets a secret unasked, whatever its characters or length', async () => {
    await rig.open(SIGN_IN);
    await fails('TYPE_VERIFICATION_FAILED', 'element', 'type', '--id', 'password', 'pässword');
    await fails('INVALID_ARGUMENT', 'input', 'text', 'pässword');
    await fails('INVALID_ARGUMENT', 'element', 'type', '--id', 'password', 'pass\tword');
    await ok('input', 'text', 'x'.repeat(100));
    expect(rig.done('clipboard')).toEqual([]);
    await ok('element', 'type', '--id', 'password', 'pässword', '--input-method', 'paste');
    expect(rig.appState(SIGN_IN).password).toBe('pässword');
  });

  it.each(['daemon stop', 'SIGTERM'])('is put back whole when %s comes during a paste', async (how) => {
    await rig.open(SIGN_IN);
    rig.simulator.act({ action: 'copy', types: copied });
    rig.simulator.inject({ kind: 'late-reply', on: '/keys', ms: 60_000 });
    const typing = rig.user.run(['element', 'type', '--id', 'password', 'hunter2', '--input-method', 'paste']);
    await expect.poll(() => rig.appState(SIGN_IN).password, { timeout: 30_000 }).toBe('hunter2');
    if (how === 'SIGTERM') process.kill(rig.user.daemonPid);
    else await ok('daemon', 'stop');
    await typing;
    expect(rig.simulator.state().pasteboard).toEqual(copied);
  });

  it('is not borrowed by default where the host cannot save it', async () => {
    rig.user.configure({ ...rig.simulation.config, host_command: ['false'] });
    onTestFinished(() => rig.user.configure(rig.simulation.config));
    await rig.open(LIST);
    rig.simulator.act({ action: 'copy', types: { 'public.url': 'https://example.com/' } });
    await fails('BACKEND_UNAVAILABLE', 'element', 'type', 'note', 'Grüße');
    await ok('element', 'type', 'note', 'Grüße', '--input-method', 'paste');
    expect(rig.simulator.state().pasteboard).toEqual({ 'public.url': 'https://example.com/' });
  });
});

it('replaces its own kind of file, and no other', async () => {
  await rig.open(CALCULATOR);
  await ok('trace', 'start', 'own');
  await ok('trace', 'stop');
  writeFileSync(join(rig.user.cwd, 'mine.sh'), '#!/usr/bin/env bash\necho mine\n');
  await fails('INVALID_ARGUMENT', 'trace', 'codegen', 'own', '-o', 'mine.sh');
  await fails('INVALID_ARGUMENT', 'capture', 'ui-tree', 'mine.sh');
  for (const _ of [1, 2]) {
    await ok('capture', 'screenshot', 'again.png');
    await ok('capture', 'ui-tree', 'again.xml');
    expect((await rig.user.run(['trace', 'codegen', 'own', '-o', 'again.sh'])).status).toBe(0);
  }
});
