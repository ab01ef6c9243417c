import { Parser } from 'htmlparser2';
import { PortproofError } from '../../platform/error.js';
import { UiElement } from '../ui/element.js';
import { ELEMENT_TYPES, type ElementType } from '../ui/element-types.js';
import { NOWHERE, rect } from '../ui/geometry.js';

const MAX_DEPTH = 512;
const TYPES = new Map(ELEMENT_TYPES.map((type) => [`XCUIElementType${type}`, type]));

function elementOf(type: ElementType, attributes: Record<string, string>): UiElement {
  const { identifier = '', label = '', title = '', value, placeholderValue: placeholder } = attributes;
  const { x = 0, y = 0, width = 0, height = 0 } = attributes;
  // The agent prints the null rectangle's origin as it is.
  const isNowhere = [x, y, width, height].some((number) => /^-?(inf|nan)$/.test(String(number)));
  const frame = isNowhere ? NOWHERE : rect(Number(x), Number(y), Number(width), Number(height));
  const state = { enabled: attributes.enabled !== 'false', selected: attributes.selected === 'true' };
  return new UiElement(type, frame, { identifier, label, title, value, placeholder, ...state });
}

/** Reads Mac2's XML, strictly: an app made from half a file would mislead. `name` is for messages. */
export function parsePageSource(xml: string, name: string): UiElement {
  const open: UiElement[] = [];
  let root: UiElement | undefined;
  const refuse = (problem: string): never => {
    const line = xml.slice(0, parser.startIndex).split('\n').length;
    throw new PortproofError('portproof_file_invalid', `${name}, line ${line}: ${problem}`, {
      hint: 'Save a page source with: mac capture ui-tree source.xml',
    });
  };
  const onopentag = (tag: string, attributes: Record<string, string>): void => {
    const type = TYPES.get(tag) ?? refuse(`<${tag.slice(0, 60)}> is no element of a Mac2 page source`);
    if (open.length === 0 && (root || type !== 'Application'))
      refuse('the one root must be XCUIElementTypeApplication');
    if (open.length === MAX_DEPTH) refuse(`elements nest deeper than ${MAX_DEPTH}`);
    const element = elementOf(type, attributes);
    if (!Object.values(element.frame).every(Number.isFinite)) refuse('x, y, width and height must be numbers');
    open.at(-1)?.insert(element);
    open.push(element);
    root ??= element;
  };
  const onclosetag = (tag: string, implied: boolean): void => {
    const closesItself = xml.startsWith('/>', parser.endIndex - 1) && parser.startIndex < parser.endIndex;
    if (implied && !(closesItself && open.at(-1)?.children.length === 0))
      refuse(`<${tag}> is not closed. Is the file cut short?`);
    open.pop();
  };
  const parser = new Parser({ onopentag, onclosetag }, { xmlMode: true });
  parser.end(xml);
  return root ?? refuse('there is no XML here');
}
