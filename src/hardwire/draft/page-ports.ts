import { fitsAddress, relativeTo } from '../bindings/address.js';
import { keysIn } from '../bindings/template.js';
import type { Panel } from '../format/types.js';
import { attribute } from '../infer/page/element.js';
import { ServedPage } from '../site/served-page.js';

/** The ids of the ports that only open this page, or one that it links to. Inference lists no such operation. */
export function pagePortsOn({ ports, origin }: Panel, html: string, url: string): Set<string> {
  const openers = ports.filter(({ kind, endpoint, parameters }) => {
    const keys = keysIn(endpoint ?? '');
    return (
      kind === 'read' && endpoint !== undefined && Object.keys(parameters.properties).every((key) => keys.includes(key))
    );
  });
  if (openers.length === 0) return new Set();
  const { scan, address } = new ServedPage(html, new URL(url));
  const links = scan.pressables.flatMap(
    ({ element }) => URL.parse(attribute(element, 'href') ?? '', address.base.href)?.href ?? [],
  );
  const reached = [...new Set([url, ...links])].map((href) => relativeTo(origin, href));
  return new Set(
    openers.filter(({ endpoint = '' }) => reached.some((one) => fitsAddress(endpoint, {}, one))).map(({ id }) => id),
  );
}
