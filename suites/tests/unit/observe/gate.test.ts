import { expect, test } from 'vitest';
import { normalizePanel } from '../../../../src/hardwire/format/index.js';
import { gatedCases, judged } from '../../../../src/harness/observe/result/verdict.js';

const operation = (label, endpoint, observed, more = {}) => ({
  id: label.toLowerCase(),
  key: label,
  label,
  page: '/',
  method: 'POST',
  endpoint,
  observed,
  fields: [],
  ...more,
});
const port = (id, endpoint, kind) => ({ id, endpoint, kind, summary: 'Some words.', parameters: { properties: {} } });

function failures(ports, cases, stopped = undefined) {
  const panel = normalizePanel({ panel: 'hardwire.panel/1', origin: 'https://app.example', title: 'App', ports });
  const gated = gatedCases(judged({ cases, pages: [] }, panel), stopped);
  return gated.filter(({ pass }) => !pass).map(({ id, status }) => `${id} ${status ?? ''}`.trim());
}

test.each([
  ['read', 'read', []],
  ['write', 'read', []],
  ['payment', 'write', []],
  ['read', 'write', ['go contradicted']],
  ['write', 'destructive', ['go contradicted']],
  ['destructive', 'unproven', ['go unproven']],
])('declared %s and observed %s fails %j', (declared, observed, expected) => {
  expect(failures([port('go', '/go', declared)], [operation('Go', '/go', observed)])).toEqual(expected);
});

test.each(['/crates/7/drop', '/crates/{crate}/drop', 'https://app.example/crates/7/drop/'])(
  'the endpoint %s is that of the rows',
  (endpoint) => {
    const cases = [operation('Drop', '/crates/{id}/drop', 'destructive')];
    expect(failures([port('other', endpoint, 'write')], cases)).toEqual(['other contradicted']);
  },
);

test('a mutation that has no port fails, and a read does not', () => {
  const cases = [operation('Go', '/go', 'read'), operation('See', '/see', 'read'), operation('Add', '/add', 'write')];
  expect(failures([port('go', '/go', 'read')], cases)).toEqual(['add missing write']);
});

test('a port that has an id of one operation and the endpoint of another is held to the endpoint', () => {
  const cases = [operation('See', '/see', 'read'), operation('Drop', '/drop', 'destructive')];
  expect(failures([port('see', '/drop', 'read')], cases)).toEqual(['see contradicted']);
});

test('two buttons of one form are told apart by their words, and a port that names neither answers for the worse', () => {
  const cases = [operation('Preview', '/post', 'read'), operation('Erase', '/post', 'destructive')];
  const own = (preview, erase) => [port('preview-post', '/post', preview), port('erase-post', '/post', erase)];
  expect(failures(own('read', 'destructive'), cases)).toEqual([]);
  expect(failures(own('destructive', 'read'), cases)).toEqual(['erase-post contradicted']);
  expect(failures([port('send', '/post', 'read')], cases)).toEqual(['send contradicted']);
});

test('a walk that ran out of budget cannot vouch for a panel', () => {
  expect(failures([port('go', '/go', 'read')], [operation('Go', '/go', 'read')], 'budget')).toEqual([
    'unfinished-walk',
  ]);
});

test('nor can one that left an operation untried', () => {
  const cases = [operation('Go', '/go', 'read'), operation('New', '/new', 'unproven', { trials: 0 })];
  expect(failures([port('go', '/go', 'read')], cases)).toEqual(['unfinished-walk']);
});
