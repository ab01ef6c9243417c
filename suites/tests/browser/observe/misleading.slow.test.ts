// The truth is what each app's routes do.
import { expect, test, vi } from 'vitest';
import { findChromium } from '../../../../src/platform/chromium.js';
import { app, kindsOf, listed, observe } from './run.js';

vi.setConfig({ testTimeout: 900_000 });

async function walk(flags, options = {}) {
  const { status, stderr, report } = await observe(flags, options);
  expect(status, stderr).toBe(0);
  return report;
}

const caseOf = ({ cases }, label) => cases.find((one) => one.label === label);

test.concurrent('every kind is right in a server-rendered app whose words mislead', async () => {
  const report = await walk(app('depot'));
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
  expect(caseOf(report, 'View').endpoint).toBe('/crates/{id}/view');
  expect(caseOf(report, 'Refresh').after).toEqual(['Keep']);
  expect(caseOf(report, 'Refresh').evidence.earlier).toMatchObject([{ key: caseOf(report, 'Keep').key }]);
  expect(caseOf(report, 'Help').evidence.session).toBe('signed out');
  expect(caseOf(report, 'Keep to myself').evidence.sent).toEqual([{ type: 'mail', to: 'b@example.com' }]);
  expect(report.conditions.masks.join()).toContain('access.log');
  expect(report.stopped).toBeUndefined();
  expect(report.unreached.map(({ address }) => address).join()).toContain('/days?on=');
});

test.concurrent('every kind is right in an htmx app whose words mislead', async () => {
  const report = await walk(app('board'));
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
  // The others take the headless shell, where it is installed.
  const report = await walk(app('desk', '', '/app'), { env: { CHROMIUM: findChromium()[0] } });
  expect(kindsOf(report)).toEqual(
    listed({
      read: ['Erase', 'Wipe the disk'],
      write: ['Goodbye', 'Stay', 'Open', 'Sort', 'Find', 'Work offline', 'Take the tour', 'About'],
      destructive: ['Copy', 'Restore all', 'Read on'],
    }),
  );
  expect(caseOf(report, 'Work offline').evidence.sent[0].to).toContain('tracker.example');
});
