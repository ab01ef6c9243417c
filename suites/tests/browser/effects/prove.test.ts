import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { normalizePanel } from '../../../../src/hardwire/index.js';
import { scratchFolder } from '../../support/effects/subject.js';

import { prove, server } from './prove.js';

test('one lie of each sort is caught, shrunk and shown, and no honest tool is accused', () => {
  const panel = join(scratchFolder(), 'panel.json');
  const { status, verdicts, cases } = prove(...server('liar.mjs'), '--write-panel', panel);
  expect(verdicts).toEqual({
    list_notes: 'pass',
    get_note: 'pass',
    add_note: 'pass',
    set_title: 'pass',
    count_notes: 'pass',
    delete_note: 'pass',
    export_notes: 'readOnlyHint',
    peek_note: 'readOnlyHint',
    glance: 'readOnlyHint',
    get_index: 'readOnlyHint',
    get_inbox: 'readOnlyHint',
    copy_title: 'destructiveHint',
    tag_note: 'idempotentHint',
    spell_check: 'openWorldHint',
    unlock: 'unproven',
  });
  expect(status).toBe(1);
  const [{ setup, arguments: least, changes }] = cases.export_notes.contradictions;
  expect([setup, least, changes[0].store]).toEqual([[], { format: 'pdf' }, 'export.pdf']);
  expect(cases.count_notes.suggested).toMatchObject({ readOnlyHint: true, openWorldHint: false });
  expect(cases.delete_note.suggested).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  const written = JSON.parse(readFileSync(panel, 'utf8'));
  expect(() => normalizePanel(written)).not.toThrow();
  const kinds = Object.fromEntries(written.ports.map(({ id, kind }) => [id, kind]));
  expect(kinds).toMatchObject({
    'count-notes': 'read',
    'get-index': 'write',
    'delete-note': 'destructive',
    unlock: 'write',
  });
}, 900_000);
