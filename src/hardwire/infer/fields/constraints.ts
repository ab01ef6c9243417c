import type { RequestField } from '../../bindings/candidate.js';
import { attribute, type Element, hasAttribute, rawText } from '../page/element.js';
import type { Control } from '../page/scan.js';

export type Constraints = Pick<RequestField, 'format' | 'pattern' | 'min' | 'max' | 'step' | 'minLength' | 'maxLength'>;

const FORMATS: Readonly<Record<string, string>> = {
  email: 'email',
  url: 'uri',
  date: 'YYYY-MM-DD',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  time: 'HH:MM',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  color: '#rrggbb',
};
const RANGED = new Set(['number', 'range', 'date', 'month', 'week', 'time', 'datetime-local']);
const FLOAT = /^-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i;

const PHRASES: Readonly<Record<keyof Constraints, string>> = {
  format: 'Format',
  pattern: 'Pattern',
  min: 'Minimum',
  max: 'Maximum',
  step: 'Step',
  minLength: 'Minimum length',
  maxLength: 'Maximum length',
};

function numberAttribute(element: Element, name: string): number | undefined {
  const text = attribute(element, name);
  return text !== undefined && FLOAT.test(text) ? Number(text) : undefined;
}

/** The rules of a control that a panel's schema cannot hold. */
export function constraintsOf({ element, type }: Control): Constraints {
  const constraints: Constraints = {};
  if (FORMATS[type]) constraints.format = FORMATS[type];
  const ranged = RANGED.has(type);
  if (type === 'range') Object.assign(constraints, { min: '0', max: '100' });
  for (const { name, value } of element.attrs) {
    if (value === '') continue;
    if (ranged ? name === 'min' || name === 'max' || name === 'step' : name === 'pattern') {
      constraints[name as 'min' | 'max' | 'step' | 'pattern'] = value;
    } else if (!ranged && (name === 'minlength' || name === 'maxlength') && /^\d{1,9}$/.test(value)) {
      constraints[name === 'minlength' ? 'minLength' : 'maxLength'] = Number(value);
    }
  }
  return constraints;
}

export function describeConstraints(constraints: Constraints): string[] {
  return Object.entries(constraints).map(([key, value]) => `${PHRASES[key as keyof Constraints]}: ${value}.`);
}

const stepOf = (element: Element): number => Math.max(numberAttribute(element, 'step') ?? 0, 0) || 1;
const stepBase = (element: Element): number =>
  numberAttribute(element, 'min') ?? numberAttribute(element, 'value') ?? 0;
const hasAnyStep = (element: Element): boolean => attribute(element, 'step')?.toLowerCase() === 'any';

export function allowsFractions(element: Element): boolean {
  return hasAnyStep(element) || !Number.isInteger(stepOf(element)) || !Number.isInteger(stepBase(element));
}

/** A slider always has a value: the nearest allowed one to its own, or to its middle. */
function sliderValue(element: Element): string {
  const min = numberAttribute(element, 'min') ?? 0;
  const max = Math.max(min, numberAttribute(element, 'max') ?? 100);
  const wanted = Math.min(max, Math.max(min, numberAttribute(element, 'value') ?? (min + max) / 2));
  if (hasAnyStep(element)) return String(wanted);
  const [base, step] = [stepBase(element), stepOf(element)];
  const nearest = base + Math.round((wanted - base) / step) * step;
  const allowed = nearest > max ? nearest - step : nearest < min ? nearest + step : nearest;
  return String(Number(allowed.toPrecision(15)));
}

const oneLine = (value: string): string => value.replace(/[\r\n]/g, '');
const only =
  (pattern: RegExp) =>
  (value: string): string =>
    pattern.test(value) ? value : '';

const timeOf = only(/^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?$/);
/** `Date` rolls 30 February over into March, which is how it shows that there is no such day. */
const dateOf = (value: string): string =>
  /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value) ? value : '';

/** HTML's value sanitization, by input type. */
const SANITIZERS: Readonly<Record<string, (value: string, element: Element) => string>> = {
  email: (value, element) =>
    (hasAttribute(element, 'multiple') ? value.split(',') : [value]).map((one) => oneLine(one).trim()).join(),
  url: (value) => oneLine(value).trim(),
  number: only(FLOAT),
  range: (_, element) => sliderValue(element),
  color: (value) => (/^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : '#000000'),
  date: dateOf,
  month: only(/^\d{4,}-(0[1-9]|1[0-2])$/),
  week: only(/^\d{4,}-W(0[1-9]|[1-4]\d|5[0-3])$/),
  time: timeOf,
  'datetime-local': (value) => {
    const [date = '', time = ''] = value.split(/[T ]/);
    return dateOf(date) && timeOf(time) && `${date}T${time.replace(/(?<=:\d\d):00(\.0+)?$/, '')}`;
  },
  textarea: (_, element) => rawText(element),
};

/** What a box sends if nobody touches it. */
export function initialValue({ element, type }: Control): string {
  return (SANITIZERS[type] ?? oneLine)(attribute(element, 'value') ?? '', element);
}
