import { describe, expect, it } from 'vitest';
import { difference, footprint } from '../../../../src/harness/apps/observed/footprint.js';
import { recall } from '../../../../src/harness/apps/observed/recall.js';
import { appReasons } from '../../../../src/harness/apps/report.js';

describe('the footprint of a call', () => {
  const input = { title: 'Bruised apples' };
  const of = (change) =>
    footprint({ changes: [{ store: 'a.db', table: 'notes', weight: 'added', ...change }], sent: [] }, input);
  const added = (key, after) => of({ type: 'added', key, after });

  it('is the observed one whatever id a new record gets', () => {
    expect(difference(added('id=4', input), added('id=5', input))).toBeUndefined();
  });

  it('differs if the input is lost, another record goes, or nothing happens', () => {
    expect(difference(added('id=4', input), added('id=4', { title: '' }))).toContain('input in a.db:notes.title');
    expect(difference(of({ type: 'removed', key: 'id=1' }), of({ type: 'removed', key: 'id=2' }))).toContain('id=2');
    expect(difference(added('id=4', input), [])).toContain('only observed');
  });
});

describe('a label', () => {
  const where = { page: '/notes/1', method: 'POST', fields: ['title'] };
  const label = { ...where, id: 'remove', kind: 'destructive', buttons: ['Delete'], url: '/notes/1' };
  const seen = (id, text, observed) => ({ ...where, id, label: text, type: 'form', endpoint: '/notes/2', observed });

  it('is not found by another button of its form', () => {
    expect(recall([label], [seen('save', 'Save', 'destructive')])[0].found).toBeUndefined();
  });

  it('is held against the less favourable of two equal operations', () => {
    const [one] = recall([label], [seen('a', 'Delete', 'destructive'), seen('b', 'Delete', 'read')]);
    expect(one).toMatchObject({ found: 'b', observed: 'read' });
  });
});

describe('the verdict on walks', () => {
  const reasons = (observation, bounded) =>
    appReasons(
      [
        {
          name: 'a',
          status: 'ran',
          problems: [],
          operations: [],
          observation: { written: [], stored: [], ...observation },
        },
      ],
      bounded,
    );
  const [reached, missed] = [
    { id: 'x', kind: 'write', found: 'x', observed: 'write' },
    { id: 'y', kind: 'write' },
  ];

  it('excuses what was not reached only if the user bounded the walk and it was cut short', () => {
    const stored = [reached, missed];
    expect(reasons({ stored, stopped: 'budget' }, true)).toEqual([]);
    expect(reasons({ stored, stopped: 'budget' }, false)).toEqual(['1 of 2 stored labels were found, under 90%']);
    expect(reasons({ stored }, true)).toHaveLength(1);
    expect(reasons({ stored: [missed], stopped: 'budget' }, true)).toEqual(['none of the 1 stored labels was reached']);
  });

  it('does not let pages make up for operations that fail', () => {
    const calls = [...Array(99).fill({ id: 'p', kind: 'read', page: true }), { id: 'x', kind: 'write', failure: 'no' }];
    expect(reasons({ calls }, false)).toEqual(['0 of 1 served operations work, under 95%']);
  });
});
