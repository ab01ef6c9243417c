import type { Measurement, Ratio } from './report.js';

export function figure(value: number | undefined): string {
  return value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';
}

export function count(value: number | undefined): string {
  return value?.toLocaleString('en') ?? '';
}

export function labelOf({ workload, subject }: Measurement): string {
  return `${workload} · ${subject}`;
}

export function ratioText({ value, low, high }: Ratio): string {
  return `${figure(value)}× (${figure(low)} to ${figure(high)})`;
}
