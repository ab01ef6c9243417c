import { expect, test } from 'vitest';
import { withoutBookkeeping } from '../../../../src/harness/observe/trial/bookkeeping.js';
import { NO_EFFECTS } from '../../../../src/harness/observe/trial/task.js';

const edit = (table, field, weight = 'upkeep') => ({
  store: 'app.db',
  table,
  type: 'edited',
  weight,
  before: { [field]: 1 },
  after: { [field]: 2 },
});

test.each([
  ['a flash message in our session', [edit('sessions', 'flash')], 'read'],
  ['the last use of a token', [edit('tokens', 'updated_on')], 'read'],
  ['a longer life for a token', [edit('tokens', 'expires_on')], 'write'],
  ['a counter alone', [edit('sqlite_sequence', 'seq')], 'read'],
  ['a basket in our session', [edit('sessions', 'flash'), edit('sessions', 'basket')], 'write'],
  ["a token in someone else's session", [edit('sessions', 'token', 'replaced')], 'write'],
  ['a stamp on a record', [edit('notes', 'last_time')], 'write'],
])('%s', (_, changes, kind) => {
  expect(withoutBookkeeping({ ...NO_EFFECTS, kind: 'write', changes }).kind).toBe(kind);
});
