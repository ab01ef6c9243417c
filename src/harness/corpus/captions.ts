import type { Port } from '../../hardwire/format/types.js';
import { withoutTokens } from '../../platform/url-tokens.js';
import { CLOSENESS, closeness, toTarget } from '../score/operation.js';
import type { Page } from './case.js';
import { isButton, type Tag, typeOf, visitMarkup } from './markup.js';

const MAX_CONTROLS = 4096;

interface Control {
  address: string;
  caption: string;
}

function controlsOf(html: string): { controls: Control[]; base: string } {
  const controls: Control[] = [];
  let [base, action, reading]: [string?, string?, Control?] = [];
  const addressOf = (tag: Tag): string | undefined => {
    if (tag.name === 'a') return /^[^#]/.exec(tag.attributes.get('href') ?? '')?.input;
    return isButton(tag) && !/button|reset/.test(typeOf(tag))
      ? (tag.attributes.get('formaction') ?? action)
      : undefined;
  };
  visitMarkup(html, {
    open(tag) {
      const { name, attributes } = tag;
      if (name === 'base') base ??= attributes.get('href');
      if (name === 'form') action = attributes.get('action') ?? '';
      const address = addressOf(tag);
      if (address === undefined || controls.length === MAX_CONTROLS) return;
      const own =
        attributes.get('aria-label') ??
        (name === 'input' ? (attributes.get('alt') ?? attributes.get('value')) : undefined);
      const control = { address, caption: own ?? '' };
      controls.push(control);
      reading = own === undefined && name !== 'input' ? control : undefined;
    },
    text(text) {
      if (reading) reading.caption += text;
    },
    close(name) {
      if (name === 'form') action = undefined;
      if (['a', 'button', 'form'].includes(name)) reading = undefined;
    },
  });
  return { controls, base: base ?? '' };
}

/**
 * By port id, the words on the buttons and links that lead to its endpoint, if no other port has that endpoint.
 * An inferrer names things as the page does, which the truth need not.
 */
export function captionsOf(ports: readonly Port[], { html, origin, url }: Page): Map<string, string[]> {
  const { controls, base } = controlsOf(html);
  const placed = controls.flatMap(({ address, caption }) => {
    const absolute = address.trim() === '' ? URL.parse(url) : URL.parse(address, URL.parse(base, url)?.href ?? url);
    return absolute && caption.trim() ? { target: toTarget(withoutTokens(absolute.href), origin), caption } : [];
  });
  const targets = ports.map(({ endpoint }) => (endpoint === undefined ? undefined : toTarget(endpoint, origin)));
  const captions = new Map(ports.map(({ id }): [string, string[]] => [id, []]));
  for (const { target, caption } of placed) {
    const nearness = targets.map((own) => closeness(own, target));
    const nearest = Math.max(CLOSENESS.narrower, ...nearness);
    const [port, rival] = ports.filter((_, index) => nearness[index] === nearest);
    if (port && !rival) captions.get(port.id)?.push(caption);
  }
  return captions;
}
