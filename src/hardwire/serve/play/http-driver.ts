import type { Listed } from '../../bindings/controls.js';
import { DRIFTED } from '../../bindings/filling.js';
import { labelTest } from '../../bindings/find.js';
import { HardwireError } from '../../format/error.js';
import { type Element, hasAttribute } from '../../infer/page/element.js';
import type { SiteClient } from '../../site/client.js';
import { type Landing, land } from '../../site/landing.js';
import type { ServedPage } from '../../site/served-page.js';
import { submissionOf } from '../../site/submission.js';
import type { Driver } from './driver.js';

/** Plays a call with plain requests, as a browser with scripts off would. `mutates` holds for its last press. */
export function httpDriver(client: SiteClient, mutates: boolean): Driver {
  let page: ServedPage | undefined;
  let listed: Listed<Element>[] = [];
  const arrive = (landing: Landing): Landing => {
    page = landing.page;
    return landing;
  };
  return {
    open: async (path) => arrive(await land(client, { method: 'GET', url: new URL(client.origin + path) })),
    async controls(step) {
      listed = page?.controls(labelTest(step)) ?? [];
      return listed.map(({ control }) => control);
    },
    async press(control, filling, last) {
      const found = listed.find((one) => one.control === control) as Listed<Element>;
      if (control.disabled) throw new HardwireError(DRIFTED, '', 'the control is disabled');
      const { entries, ...request } = submissionOf(page as ServedPage, found, filling);
      const checked =
        found.form && !hasAttribute(found.form, 'novalidate') && !hasAttribute(found.element, 'formnovalidate');
      const filled = new Set(entries.filter(({ value }) => value !== '').map(({ name }) => name));
      const empty = control.fields?.find(({ name, required, unnamed }) => required && !unnamed && !filled.has(name));
      if (checked && empty) throw new HardwireError(DRIFTED, '', `the form requires ${empty.name}, which has no value`);
      return arrive(await land(client, request, request.method !== 'GET' || (last && mutates)));
    },
  };
}
