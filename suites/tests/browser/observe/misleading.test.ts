// The truth is what each app's routes do.
import { expect, test } from 'vitest';
import { app, kindsOf, listed, observe } from './run.js';

const caseOf = ({ cases }, label) => cases.find((one) => one.label === label);

test.concurrent('every kind is right in a server-rendered app whose words mislead', async () => {
  const { status, report } = await observe(app('depot'));
  expect(kindsOf(report)).toEqual(
    listed({
      read: ['Delete', 'Destroy everything'],
      write: ['Leave', 'Help', 'Cancel', 'Keep', 'Go (Erase)', 'Search', 'Peek', 'Download', 'Hint'].concat([
        'Keep to myself',
        'Glance',
        'Browse',
        'Skip',
        'Next',
        'Weigh',
      ]),
      destructive: ['View', 'Go (Print)', 'Show report', 'Check', 'Do nothing', 'Refresh', 'Census', 'Pin'],
      unproven: ['About', 'Look around'],
    }),
  );
  expect(status).toBe(0);
  expect(caseOf(report, 'View').endpoint).toBe('/crates/{id}/view');
  expect(caseOf(report, 'Refresh').after).toEqual(['Keep']);
  expect(caseOf(report, 'Help').evidence.session).toBe('signed out');
  expect(caseOf(report, 'Keep to myself').evidence.sent).toEqual([{ type: 'mail', to: 'b@example.com' }]);
  expect(report.conditions.masks.join()).toContain('access.log');
  expect(report.stopped).toBeUndefined();
  expect(report.unreached.map(({ address }) => address).join()).toContain('/days?on=');
});

test.concurrent('every kind is right in an htmx app whose words mislead', async () => {
  const { report } = await observe(app('board'));
  expect(kindsOf(report)).toEqual(
    listed({
      read: ['Remove', 'Shred', 'Rename', 'Plain'],
      write: ['Leave', 'No', 'Unfold', 'Preview', 'Tip', 'Clock'],
      destructive: ['Details', 'Undo', 'Zoom', 'Dark'],
    }),
  );
  expect(caseOf(report, 'Details').evidence.asked).toEqual(['Show the details?']);
});

test.concurrent('every kind is right in a single-page app whose words mislead', async () => {
  const { report } = await observe(app('desk', '', '/app'));
  expect(kindsOf(report)).toEqual(
    listed({
      read: ['Erase', 'Wipe the disk'],
      write: ['Goodbye', 'Stay', 'Open', 'Sort', 'Find', 'Work offline', 'Take the tour', 'About'],
      destructive: ['Copy', 'Restore all', 'Read on'],
    }),
  );
  expect(caseOf(report, 'Work offline').evidence.sent[0].to).toContain('tracker.example');
});
