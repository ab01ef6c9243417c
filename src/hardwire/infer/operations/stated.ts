import { isObject } from '../../format/values.js';
import { attribute, type Element, hasAttribute } from '../page/element.js';

/** A request that a framework's attributes spell out. */
export interface Stated {
  method: string;
  /** Empty for the page's own. */
  address: string;
  /** Sent in `_method`, by a form that the framework makes. */
  override?: string;
  /** What htmx sends besides the fields. */
  values: [string, string][];
}

const HTMX = /^(?:data-)?(?:hx-(get|post|put|patch|delete)|ic-(get|post|put|patch|delete)-(?:to|from))$/;
/** Rails, Phoenix, Yii, Turbo and Unpoly. */
const METHOD_ATTRIBUTE = /^(data-(turbo-)?method|up-method)$/;
export const MUTATING_METHOD = /^(post|put|patch|delete)$/i;
/** Handlers that run on the server, and so may change something whatever they are called. */
export const REMOTE_HANDLER =
  /^(phx-(click|submit|change)|wire:(click|submit)|data-(request|reflex|live-action-param))(\.|$)/;
export const LOCAL_HANDLER =
  /^((@|v-on:|x-on:|(data-)?ng-|\()(click|submit|ngsubmit)\b|(data-)?hx-on|data-on[-:](click|submit))/;

function htmxValues(element: Element): [string, string][] | undefined {
  try {
    const values: unknown = JSON.parse(attribute(element, 'hx-vals') ?? '{}');
    return isObject(values) ? Object.entries(values).map(([name, value]) => [name, String(value)]) : undefined;
  } catch {
    return undefined;
  }
}

/** Null where the attributes begin to state a request, but leave its values to a script or to a selector. */
export function statedRequest(element: Element): Stated | null | undefined {
  for (const { name, value } of element.attrs) {
    const [, htmx, method = htmx] = HTMX.exec(name) ?? [];
    if (method) {
      const values = hasAttribute(element, 'hx-include') ? undefined : htmxValues(element);
      return values ? { method: method.toUpperCase(), address: value, values } : null;
    }
    if (element.tagName !== 'form' && METHOD_ATTRIBUTE.test(name) && MUTATING_METHOD.test(value)) {
      const address =
        attribute(element, 'data-to') ?? attribute(element, 'data-url') ?? attribute(element, 'href') ?? '';
      const isUsable = !/^(#|javascript:|$)/i.test(address) && !hasAttribute(element, 'data-params');
      return isUsable ? { method: 'POST', address, override: value.toLowerCase(), values: [] } : null;
    }
  }
  return undefined;
}

/** The text of the handler by which a framework takes a press or a submission over. */
export function handlerOf({ attrs }: Element): string | undefined {
  const isStimulus = (name: string, value: string): boolean =>
    name === 'data-action' && /submit->|#\w+:prevent/.test(value);
  return attrs.find(
    ({ name, value }) => REMOTE_HANDLER.test(name) || LOCAL_HANDLER.test(name) || isStimulus(name, value),
  )?.value;
}
