import { Seed } from '../../../../src/harness/observe/trial/seed.js';
import { NO_EFFECTS } from '../../../../src/harness/observe/trial/task.js';

export const ORIGIN = 'http://localhost';
export const seed = new Seed(
  ['Walnut oil', 'Copper wire'].map((value) => ({ store: 'app.db', table: 'crates', field: 'name', value })),
);
export const materials = () => ({ seed, account: [], repairs: new Map() });

export const field = (name, more = {}) => ({
  name,
  type: 'text',
  values: [],
  visible: true,
  rules: {},
  quoted: [],
  place: name,
  ...more,
});
export const menu = (name, values, more = {}) =>
  field(name, {
    type: 'select',
    options: values.map((value) => ({ value, label: value })),
    values: [values[0]],
    ...more,
  });
export const box = (name) => field(name, { type: 'checkbox', options: [{ value: 'on', label: name }] });

export const control = (label, path, more = {}) => ({
  type: 'form',
  method: 'POST',
  url: ORIGIN + path,
  label,
  place: 'body > button',
  fields: [],
  visible: true,
  tag: 'button',
  classes: '',
  region: 'content',
  cells: [],
  ...more,
});

export const view = (path, more = {}) => ({
  url: ORIGIN + path,
  title: '',
  controls: [],
  lines: [],
  errors: [],
  frames: [],
  ...more,
});

export const place = { guest: false, route: [], setup: [], after: [], page: `${ORIGIN}/`, openers: [], title: '' };

/** `result` is a mutation's kind, or the answer to a request that changed nothing. */
export const trial = (result, more = {}) => ({
  instance: { place, control: control('Go', '/go') },
  route: [],
  entries: [],
  variant: false,
  outcome: {
    effects: { ...NO_EFFECTS, ...(typeof result === 'string' && { kind: result }) },
    answer: typeof result === 'string' ? { shown: 'nothing' } : result,
    request: { method: 'POST', url: `${ORIGIN}/go`, values: [] },
  },
  ...more,
});
