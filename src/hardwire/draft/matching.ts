import { withoutTokens } from '../../platform/url-tokens.js';
import type { Candidate, Submitter } from '../bindings/candidate.js';
import { tickName } from '../bindings/fields.js';
import { groupBy, withoutDigits } from '../bindings/group.js';
import { HTMX } from '../bindings/looks.js';
import type { SeenControl, SeenField, Sighting } from '../bindings/seen.js';

const routeOf = (method = '', url = ''): string => `${method} ${withoutTokens(url).split('#')[0]}`;

/** The request that htmx sends for a control, if that is not the one that it would send without. */
export function sentByScript(control: SeenControl, page: string): Sighting['sent'] {
  // The nearest element's attributes come last.
  const [name = '', address = ''] = Object.entries(control.attributes ?? {}).findLast(([key]) => HTMX.test(key)) ?? [];
  const [method, url] = [HTMX.exec(name)?.[1]?.toUpperCase(), URL.parse(address, page)?.href];
  if (!method || !url || (method === 'GET' && control.url !== undefined)) return undefined;
  return routeOf(method, url) === routeOf(control.method, control.url) ? undefined : { method, url };
}

/** The control with a candidate's menu entry chosen, if the candidate has one and the control offers it. */
export function withChoice(control: SeenControl, { request: { selector } }: Candidate): SeenControl | undefined {
  const menus = control.fields?.filter(({ name, options }) => name === selector?.name && options) ?? [];
  const option = menus[0]?.options?.find(({ value }) => value === selector?.value);
  if (!selector || !option) return undefined;
  return {
    ...control,
    choice: { ...selector, label: option.label },
    fields: control.fields?.filter((field) => !menus.includes(field)),
  };
}

function selects(control: SeenControl, candidate: Candidate): boolean {
  const { selector } = candidate.request;
  if (!selector || control.type === 'link' || withChoice(control, candidate)) return true;
  const sent = [...(control.hidden ?? []), ...(control.submitter ? [control.submitter] : [])];
  return (
    sent.some(({ name, value }) => name === selector.name && value === selector.value) ||
    !sent.some(({ name }) => name === selector.name)
  );
}

/** For each candidate, the controls of its page that it stands for. */
export function controlsBehind(
  candidates: Candidate[],
  controls: SeenControl[],
  page: string,
): Map<Candidate, SeenControl[]> {
  const byRoute = new Map<string, SeenControl[]>();
  for (const control of controls) {
    for (const sent of [control, sentByScript(control, page)]) {
      const route = routeOf(sent?.method, sent?.url);
      if (sent?.url !== undefined && !byRoute.get(route)?.push(control)) byRoute.set(route, [control]);
    }
  }
  const pressedBy = (candidate: Candidate, button: Partial<Submitter> & { url?: string }): SeenControl[] => {
    const { method, url, fields } = candidate.request;
    const same = (byRoute.get(routeOf(method, button.url ?? url)) ?? []).filter((control) => {
      const names = new Set(control.fields?.map(({ name }) => name));
      const pressed =
        control.submitter?.name === button.name &&
        (button.name === undefined || control.submitter?.value === button.value);
      return pressed && selects(control, candidate) && Object.values(fields).every(({ name }) => names.has(name));
    });
    const labelled = same.filter(({ label }) => label === (button.label ?? ''));
    return labelled.length > 0 ? labelled : same;
  };
  return new Map(
    candidates.map((one) => [
      one,
      [one.request.submitter ?? {}, ...(one.request.rows ?? [])].flatMap((button) => pressedBy(one, button)),
    ]),
  );
}

/** A control's fields as a candidate has them: with its keys and schemas, and without those that only catch robots. */
export function withArguments(control: SeenControl, { request, parameters }: Candidate): SeenControl {
  const own = groupBy(Object.entries(request.fields), ([, { name }]) => name);
  const keysOf = new Map(own.map((same) => [same[0]?.[1].name, same.map(([key]) => key)]));
  const sorts = new Set(Object.values(request.fields).map(({ name }) => withoutDigits(name)));
  const fields = (control.fields ?? []).flatMap((field): SeenField[] => {
    const keys = keysOf.get(field.name);
    if (field.type === 'file') return [field];
    if (!keys || tickName(field)) return sorts.has(withoutDigits(field.name)) ? [field] : [];
    const key = (keys.length > 1 ? keys.shift() : keys[0]) as string;
    const schema = parameters.properties[key];
    return schema ? [{ ...field, required: parameters.required.includes(key), argument: { key, schema } }] : [];
  });
  return { ...control, fields };
}
