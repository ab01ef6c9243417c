import { digestOf } from '../judge/text.js';
import { callOf, sweep } from './calls.js';
import { objectSchema } from './positions.js';
import type { WrittenVector } from './vector.js';

type Time = [name: string, at: string, real: boolean];

const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

const monthEnds = DAYS_IN_MONTH.flatMap((days, index) => {
  const month = String(index + 1).padStart(2, '0');
  return [days, days + 1].map(
    (day): Time => [`month-${month}-day-${day}`, `2026-${month}-${day}T12:00:00Z`, day <= days],
  );
});

const leapDays = Object.entries({
  '0004': true,
  '0100': false,
  '0400': true,
  1500: false,
  1900: false,
  2024: true,
}).map(([year, leap]): Time => [`leap-day-${year}`, `${year}-02-29T12:00:00Z`, leap]);

const TIMES: Time[] = [
  ...monthEnds,
  ...leapDays,
  ['year-1', '0001-01-01T00:00:00Z', true],
  ['year-99', '0099-12-31T23:59:59.999Z', true],
  ['year-999', '0999-06-15T12:00:00Z', true],
  ['calendar-reform', '1582-10-10T12:00:00Z', true],
  ['epoch', '1970-01-01T00:00:00.000Z', true],
  ['past-32-bits', '2038-01-19T03:14:08.001Z', true],
  ['skipped-by-summer-time', '2026-03-29T02:30:00.100Z', true],
  ['year-of-3-digits', '999-06-15T12:00:00Z', false],
  ['year-of-5-digits', '10000-01-01T00:00:00Z', false],
  ['year-negative', '-0001-01-01T00:00:00Z', false],
  ['hour-24-with-fraction', '2026-06-15T24:00:00.000Z', false],
  ['hour-25', '2026-06-15T25:00:00Z', false],
  ['hour-of-1-digit', '2026-06-15T1:00:00Z', false],
  ['second-60-at-noon', '2026-06-15T12:00:60Z', false],
  ['second-61', '2026-06-30T23:59:61Z', false],
  ['fraction-empty', '2026-06-15T12:00:00.Z', false],
  ['fraction-of-4-digits', '2026-06-15T12:00:00.1234Z', false],
  ['lower-case-t', '2026-06-15t12:00:00Z', false],
  ['lower-case-z', '2026-06-15T12:00:00z', false],
  ['leading-space', ' 2026-06-15T12:00:00Z', false],
];

function casesOf([name, at, real]: Time): WrittenVector[] {
  const setting = { port: { kind: 'read', confirmation: 'none' }, outcome: { status: 'succeeded' } };
  const call = callOf(setting, objectSchema(), {});
  const { digest: _digest, ...body } = { digest: '', ...call.trace, at };
  const trace = { ...body, digest: digestOf(body) };
  const built = real ? { trace } : { error: { code: 'hardwire_trace_invalid', path: 'at' } };
  const verified = sweep(`time-${name}`, 'VERIFY-5', 'verifyTrace', { trace }, { valid: real });
  return [
    sweep(`time-${name}-build`, 'TRACE-4', 'buildTrace', { ...call.build, at }, built),
    { ...verified, id: `verify-${verified.id}` },
  ];
}

/** Both sides of the bounds of a time's fields, when a trace is built and when it is verified. */
export const TIME_SWEEPS: readonly WrittenVector[] = TIMES.flatMap(casesOf);
