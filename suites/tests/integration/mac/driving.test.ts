import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { CALCULATOR, EDITOR, LIST, refOf, SIGN_IN, useRig } from './rig.js';

const rig = useRig();

it('computes 5 + 3', async () => {
  await rig.open(CALCULATOR);
  for (const key of ['5', '+', '3', '=']) await rig.user.ok('element', 'click', '--role', 'AXButton', '--name', key);
  await rig.user.ok('assert', 'text', '8', '--id', 'display');
  await rig.user.fails('INVALID_ARGUMENT', 'assert', 'visible', '--role', 'StaticText', '--name', '');
  expect(rig.done('click').map(({ target }) => target)).toEqual(['5', '+', '3', '=']);
});

describe('cost', () => {
  it('keeps to its budget of requests', async () => {
    await rig.open(LIST);
    const budgets: [requests: number, treeReads: number, ...string[]][] = [
      [1, 0, 'input', 'key', 'escape'],
      [1, 1, 'element', 'inspect'],
      [1, 1, 'assert', 'visible', '--xpath', '//*[@title="Add"]'],
      [3, 3, 'element', 'click', '--role', 'Button', '--name', 'Count'],
      [5, 3, 'element', 'type', '--id', 'note', 'hello'],
      [3, 2, 'menu', 'click', 'Window > Items'],
      [6, 4, 'element', 'type', '--id', 'note', 'hello'],
    ];
    for (const [requests, treeReads, ...argv] of budgets) {
      rig.simulator.clear();
      await rig.user.ok(...argv);
      expect(rig.simulator.counts(), argv.join(' ')).toMatchObject({ requests, treeReads });
    }
    expect(rig.appState(LIST)).toMatchObject({ count: 1, note: 'hello' });
  });

  it('fits 200 elements into 7,000 bytes, and cuts nothing off 10,000', async () => {
    await rig.open(LIST);
    const { stdout } = await rig.user.run(['element', 'inspect', '--compact']);
    expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(7000);
    expect(JSON.parse(stdout).data.text.split('\n')).toHaveLength((await rig.user.ok('element', 'inspect')).count);

    await rig.open('dev.portproof.large');
    const { elements } = await rig.user.ok('element', 'inspect');
    expect(elements.filter(({ role }) => role === 'TableRow')).toHaveLength(
      rig.appState('dev.portproof.large').rows.length,
    );
  });
});

describe('refs', () => {
  it('go stale when the list shifts behind our back, even among identical buttons', async () => {
    await rig.open(LIST);
    const snapshot = await rig.user.ok('element', 'inspect');
    rig.simulator.act({ action: 'click', app: LIST, target: 'Delete 2' });
    for (const ref of [refOf(snapshot, 'Delete 3'), refOf(snapshot, 'Open', 2)]) {
      await rig.user.fails('ELEMENT_REFERENCE_STALE', 'element', 'click', ref);
    }
    expect(rig.simulator.log()).toEqual([]);
  });

  it('do not hit a neighbour when the list shifts between the check and the click', async () => {
    await rig.open(LIST);
    const ref = refOf(await rig.user.ok('element', 'inspect'), 'Open', 2);
    rig.simulator.clear();
    rig.simulator.inject({ kind: 'late-reply', on: '/source', ms: 60_000 });
    // With an XPath beside it, the ref is judged on a new tree, and its handle is a second request.
    const click = rig.user.fails('ELEMENT_REFERENCE_STALE', 'element', 'click', ref, '--xpath', '//*');
    await expect.poll(() => rig.simulator.counts().treeReads, { timeout: 30_000 }).toBe(1);
    rig.simulator.act({ action: 'click', app: LIST, target: 'Delete 1' });
    await rig.simulator.heal();
    await click;
    expect(rig.simulator.log()).toEqual([]);
  });

  it('carry over through the map of a diff, after a click that removes its own target', async () => {
    await rig.open(LIST);
    const before = await rig.user.ok('element', 'inspect');
    const { snapshot } = await rig.user.ok('element', 'click', refOf(before, 'Delete 2'), '--snapshot', 'diff');
    const number = (ref: string) => Number(ref.slice(1));
    const old = refOf(before, 'Open', 4);
    const range = snapshot.ref_map.findLast(({ from }) => number(from) <= number(old));
    await rig.user.fails('ELEMENT_REFERENCE_STALE', 'element', 'click', old);
    await rig.user.ok('element', 'click', `e${number(range.to) + number(old) - number(range.from)}`);
    expect(rig.appState(LIST).opened).toEqual(['Item 5']);
  });
});

it('never clicks blind: a row out of view is refused, and one half in view is hit where it shows', async () => {
  await rig.open(LIST);
  const ref = refOf(await rig.user.ok('element', 'inspect'), 'Delete 22');
  await rig.user.fails('ELEMENT_NOT_ACTIONABLE', 'element', 'click', ref);
  await rig.user.ok('element', 'scroll', '--role', 'AXScrollArea');
  await rig.user.ok('element', 'click', '--name', 'Delete 10');
  expect(rig.done('missed')).toEqual([]);
  expect(rig.appState(LIST).rows).not.toContain('Item 10');
});

it('serves two sessions from one backend session, and leaves their apps alone', async () => {
  await rig.open(CALCULATOR);
  const first = (await rig.user.mac('element', 'click', '7')).session_id;
  await rig.user.ok('session', 'start');
  await rig.user.fails('BACKEND_UNAVAILABLE', 'input', 'key', 'a');
  await rig.user.ok('app', 'launch', LIST);
  await rig.user.ok('--session', first, 'input', 'key', '1');
  await rig.user.ok('element', 'click', '--id', 'count');
  await rig.user.ok('session', 'end');
  await rig.user.ok('assert', 'text', '71', '--id', 'display', '--session', first);
  expect(rig.appState(LIST).count).toBe(1);
});

it('lets another client act during a wait', async () => {
  await rig.open(LIST);
  const waiting = rig.user.ok('wait', 'element', 'loaded');
  await expect.poll(() => rig.simulator.counts().treeReads, { timeout: 30_000 }).toBeGreaterThan(0);
  await rig.user.ok('element', 'click', '--id', 'load');
  expect(await waiting).toEqual({ found: true });
});

describe('typing', () => {
  it('pastes what the keyboard lacks, reads long text whole, and puts the clipboard back', async () => {
    await rig.open(EDITOR);
    rig.simulator.act({ action: 'copy', text: 'mine' });
    const text = `"Grüße" <日本語> it's\n${'long '.repeat(200)}end`;
    const { typed_value } = await rig.user.ok('element', 'type', 'document', text, '--input-method', 'keys');
    expect(typed_value).toBe(text);
    expect(rig.appState(EDITOR).documents.Untitled).toBe(text);
    expect(rig.done('clipboard').at(-1)?.text).toBe('mine');
    await rig.user.ok('assert', 'value', text, '--id', 'document');
    await rig.user.fails('ASSERTION_FAILED', 'assert', 'value', text.slice(0, 512), '--id', 'document');
  });

  it('does not report keys that the agent swallowed as done', async () => {
    await rig.open(SIGN_IN);
    for (const id of ['username', 'password']) {
      rig.simulator.inject({ kind: 'ignore', on: '/keys' });
      await rig.user.fails('TYPE_VERIFICATION_FAILED', 'element', 'type', '--id', id, 'text');
    }
  });

  it('sends no text when the target cannot take it', async () => {
    await rig.open(SIGN_IN);
    await rig.user.fails('ELEMENT_NOT_ACTIONABLE', 'element', 'type', '--id', 'help', 'text');
    await rig.user.fails('ELEMENT_NOT_ACTIONABLE', 'element', 'type', '--id', 'status', 'text');
    expect(rig.appState(SIGN_IN)).toMatchObject({ username: '', status: 'Signed out' });
  });
});

it('crops and annotates in points on a Retina display', async () => {
  await rig.open(CALCULATOR);
  rig.simulator.configure({ screenScale: 2 });
  const read = (name: string) => PNG.sync.read(readFileSync(join(rig.user.cwd, name)));
  await rig.user.ok('capture', 'screenshot', 'part.png', '--rect', '10,20,30,40');
  expect(read('part.png')).toMatchObject({ width: 60, height: 80 });

  const { annotations } = await rig.user.ok('capture', 'screenshot', 'marked.png', '--annotate');
  const { ref, frame } = annotations.find(({ name }) => name === '9');
  const { data, width } = read('marked.png');
  const corner = 4 * (2 * frame.y * width + 2 * frame.x);
  expect([...data.subarray(corner, corner + 3)]).toEqual([200, 0, 90]);
  await rig.user.ok('element', 'click', ref);
  expect(rig.done('click')).toMatchObject([{ target: '9' }]);
});

it('refuses a click that would only close an open menu', async () => {
  await rig.open(LIST);
  const { snapshot } = await rig.user.ok('element', 'right-click', '--name', 'Item 1');
  await rig.user.fails('ELEMENT_NOT_ACTIONABLE', 'element', 'click', refOf(snapshot, 'Count'));
  await rig.user.ok('element', 'click', refOf(snapshot, 'Reveal'));
  expect(rig.done('click')).toMatchObject([{ target: 'Reveal' }]);
});

it('pastes a key that the keyboard lacks', async () => {
  await rig.open(SIGN_IN);
  await rig.user.ok('input', 'key', 'é');
  expect(rig.appState(SIGN_IN).username).toBe('é');
});

it('takes the root by an XPath, or the first of more matches than the agent has handles for', async () => {
  await rig.open('dev.portproof.medium');
  expect((await rig.user.ok('element', 'find', '--xpath', '.')).elements).toMatchObject([{ role: 'Application' }]);
  await rig.user.ok('element', 'click', '--xpath', '//XCUIElementTypeTableRow/*', '--first-match');
  expect(rig.done('click')).toMatchObject([{ row: 'Item 1' }]);
});

it('refuses an empty title or trace folder, as from an unset variable', async () => {
  await rig.user.fails('INVALID_ARGUMENT', 'wait', 'window', '');
  await rig.user.fails('INVALID_ARGUMENT', 'trace', 'start', '');
});

it('verifies a secret that is longer than a snapshot keeps', async () => {
  await rig.open(SIGN_IN);
  const token = 'x'.repeat(900);
  expect(await rig.user.ok('element', 'type', '--id', 'password', token)).toMatchObject({ verified: true });
  expect(rig.appState(SIGN_IN).password).toBe(token);
});
