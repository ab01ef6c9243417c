import { join } from 'node:path';
import { groupBy } from '../../../hardwire/bindings/group.js';
import { bindOperations } from '../../../hardwire/bindings/index.js';
import { isToken } from '../../../hardwire/bindings/looks.js';
import { formatJson, writeTextFile } from '../../../platform/files.js';
import { splitTokens, withoutTokens } from '../../../platform/url-tokens.js';
import { ORIGIN } from '../browser/view.js';
import type { Page } from '../walk/atlas.js';
import { shownAddress } from './evidence.js';
import { operationOf } from './panel.js';
import { type ObserveCase, withDistinctIds } from './report.js';
import { type Bindable, unpacked } from './sightings.js';

const STAND_IN = '0f8e2a6c4b1d9e7f3a5c8b2d6e4f1a90';

/** A page as it was seen, with a stand-in for each of the session's tokens. */
function htmlOf({ place, found }: Page): string {
  const tokens = found.flatMap(({ control: { hidden = [], url = '' } }) => [
    ...hidden.filter(({ name, value }) => isToken(name, value)).map(({ value }) => value),
    ...splitTokens(url).tokens.values(),
  ]);
  const html = unpacked(place.capture?.html ?? '');
  return [...new Set(tokens)]
    .filter(({ length }) => length >= 8)
    .reduce((rest, token) => rest.replaceAll(token, STAND_IN), html);
}

/** Saves each page that shows an operation which no earlier one does. Resolves to how many there are. */
export async function writeFixtures(
  folder: string,
  captured: Page[],
  cases: Bindable<ObserveCase>[],
  payments: ReadonlySet<string>,
): Promise<number> {
  const byCourse = new Map(cases.flatMap((one) => one.courses.map((key) => [key, one] as const)));
  const saved = new Set<Bindable>();
  const names = new Set<string>();
  for (const page of captured) {
    const { place } = page;
    // A fixture is read without scripts, and a link that changes nothing is no port of it.
    const inMarkup = page.found.flatMap(({ key, control }) => {
      const one = byCourse.get(key);
      return one?.operation && (control.type === 'form' || (control.type === 'link' && one.target.observed !== 'read'))
        ? [{ one, control }]
        : [];
    });
    const rows = groupBy(inMarkup, ({ one }) => one.target.id);
    const own = rows.map(([first]) => first as (typeof inMarkup)[number]);
    if (own.every(({ one }) => saved.has(one) || one.target.observed === 'unproven')) continue;
    const operations = own.flatMap(({ one }, at) =>
      operationOf(one, payments).map((operation) => ({
        ...operation,
        script: false,
        sightings: (rows[at] ?? []).map(({ control }) => ({ page: place.page, steps: [control] })),
      })),
    );
    const { panel } = bindOperations(ORIGIN, operations);
    const controls = new Map(own.map((entry) => [entry.one.target.id, entry]));
    const ports = panel.ports.map((port) => {
      const { url = ORIGIN } = controls.get(port.id)?.control ?? {};
      const names = new Set(
        controls.get(port.id)?.control.fields.map(({ name }) => name.replace(/\W+/g, '_').replace(/_$/, '')),
      );
      const properties = Object.fromEntries(
        Object.entries(port.parameters.properties).filter(
          ([key]) => names.has(key) || !(port.endpoint?.includes(`{${key}}`) || /id$/.test(key)),
        ),
      );
      const parameters = {
        ...port.parameters,
        properties,
        required: port.parameters.required.filter((key) => key in properties),
      };
      return { ...port, parameters, ...(port.endpoint && url.startsWith(ORIGIN) && { endpoint: shownAddress(url) }) };
    });
    const labels = ports.map(({ id }) => {
      const { one, control } = controls.get(id) as (typeof own)[number];
      const { observed, reason, selector } = one.target;
      const submitter = { label: control.label, ...control.submitter };
      return [
        id,
        {
          submitter,
          selector: selector && { name: selector.name, value: selector.value },
          reason: reason ? `Unproven, so taken for a write: ${reason}.` : `Observed as ${observed}.`,
        },
      ];
    });
    const slug =
      shownAddress(place.page)
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join('-')
        .slice(0, 56) ?? 'front';
    const [{ id }] = withDistinctIds([{ id: slug }], names) as [{ id: string }];
    const tags = own.some(({ one }) => one.target.observed === 'unproven') ? ['observed', 'unproven'] : ['observed'];
    const provenance = "The app's own page, labelled by portproof observe from what each control did.";
    await writeTextFile(join(folder, id, 'page.html'), htmlOf(page));
    await writeTextFile(join(folder, id, 'expected.json'), formatJson({ ...panel, ports }));
    await writeTextFile(
      join(folder, id, 'case.json'),
      formatJson({
        case: 'portproof.case/1',
        url: withoutTokens(place.page),
        tags,
        provenance,
        ports: Object.fromEntries(labels),
      }),
    );
    for (const { one } of own) saved.add(one);
  }
  return names.size;
}
