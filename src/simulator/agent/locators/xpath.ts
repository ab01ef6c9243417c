import { selectByXPath, type XmlView } from '../../../platform/xpath.js';
import type { UiElement } from '../../ui/element.js';
import { classNameOf, xmlAttributes } from '../attributes.js';
import { AgentError } from '../error.js';

const SOURCE: XmlView<UiElement> = {
  name: classNameOf,
  attributes: xmlAttributes,
  children: ({ children }) => children,
};

/** A leading `/` starts at the search root, as in the agent, so `//*` omits the root itself. */
export function findByXPath(root: UiElement, xpath: string): UiElement[] {
  const query = xpath.replaceAll('XCUIElementTypeAny', '*').replace(/^(\(*)\//, '$1./');
  try {
    const matches = selectByXPath(root, query, SOURCE);
    return root.subtree().filter((element) => matches.has(element));
  } catch (error) {
    throw new AgentError('invalid selector', `Cannot evaluate the XPath expression "${xpath}": ${error}`);
  }
}
