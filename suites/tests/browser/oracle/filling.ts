import type { Candidate } from '../../../../src/hardwire/format/index.js';
import type { Control } from './in-page.js';

/** Required arguments only; all of them, with every box ticked; all of them, as empty as they can be. */
export const STYLES = ['defaults', 'full', 'sparse'] as const;
type Style = (typeof STYLES)[number];

const TEXT = 'a b&c=d+é/予約 "50%"*~';
const SAMPLES = {
  textarea: `${TEXT}\nsecond line`,
  email: 'someone+tag@mail.example',
  url: 'https://home.example/?a=1&b=2',
  date: '2031-02-03',
  month: '2031-02',
  week: '2031-W05',
  time: '04:05',
  'datetime-local': '2031-02-03T04:05',
  color: '#12ab9f',
};

const isButton = ({ type }: Control) => ['submit', 'image', 'reset', 'button'].includes(type);
export const isEditable = (control: Control) => !isButton(control) && !control.fixed && control.type !== 'file';

function valueFor(schema, controls: Control[], style: Style) {
  const sparse = style === 'sparse';
  if (schema.type === 'boolean') return !sparse;
  const choices = (schema.items ?? schema).enum ?? controls.flatMap((control) => control.choices ?? []);
  const typed = (control: Control, { type }) => {
    const sample = control.number ?? SAMPLES[control.type] ?? (sparse ? '' : `${TEXT}${control.index}`);
    return type === 'string' ? String(sample) : sample;
  };
  if (schema.type !== 'array') return choices.at(sparse ? 0 : -1) ?? typed(controls[0], schema);
  // Several controls that each hold one value take one item each.
  if (controls.every(({ type }) => type !== 'checkbox' && type !== 'select-multiple')) {
    return controls.map((control) => control.choices?.findLast(Boolean) ?? typed(control, schema.items));
  }
  return sparse ? [] : [...new Set(choices)].reverse();
}

/** The values that each control must take for an argument to have that value. */
function fillsFor(value: unknown, controls: Control[]): [number, string[]][] {
  const texts = [value].flat().map(String);
  for (const text of typeof value === 'boolean' ? [] : texts) {
    if (controls.every(({ choices }) => choices && !choices.includes(text))) {
      throw new Error(`Chromium offers no choice "${text}" for ${controls[0].name}`);
    }
  }
  return controls.map(({ index, type, choices }, position) => {
    if (typeof value === 'boolean') return [index, value ? choices : []];
    if (!choices || type === 'select-one') return [index, texts.slice(position, position + 1)];
    return [index, choices.filter((choice) => texts.includes(choice))];
  });
}

/** Arguments for a candidate, what a user would do to the form to say the same, and the form's hidden values. */
export function planFilling({ parameters, request }: Candidate, form: Control[], style: Style) {
  const args = {};
  const fills: [number, string[]][] = [];
  const taken = new Set<Control>();
  for (const [key, schema] of Object.entries(parameters.properties)) {
    const { name, control: type } = request.fields[key];
    const named = form.filter((control) => control.name === name && isEditable(control));
    const shared = Object.values(request.fields).filter((field) => field.name === name).length > 1;
    const controls = shared ? named.filter((control) => control.type.startsWith(type)) : named;
    if (controls.length === 0) throw new Error(`Chromium gives the form no editable control named ${name}`);
    for (const control of controls) taken.add(control);
    if (style === 'defaults' && !parameters.required.includes(key)) continue;
    // Only a script could give an empty list something to choose.
    if (controls.every(({ choices }) => choices?.length === 0)) continue;
    args[key] = valueFor(schema, controls, style);
    fills.push(...fillsFor(args[key], controls));
  }

  const { selector } = request;
  const menus = form.filter(({ name, choices }) => name === selector?.name && choices?.includes(selector.value));
  for (const { index } of menus) fills.push([index, [selector.value]]);

  const untouched = form.filter((control) => !isButton(control) && !taken.has(control));
  const liveValues = (name: string) => untouched.filter((c) => c.name === name).flatMap(({ sends }) => sends);
  return { args, fills, hidden: Object.fromEntries(request.hidden.map((name) => [name, liveValues(name)])) };
}
