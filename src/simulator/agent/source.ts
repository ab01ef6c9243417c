import xmlbuilder from 'xmlbuilder';
import type { UiElement } from '../ui/element.js';
import { classNameOf, xmlAttributes } from './attributes.js';

export function xmlSource(root: UiElement): string {
  const chunks: string[] = [];
  const writer = xmlbuilder.begin({ writer: { pretty: true, indent: '    ' } }, (chunk) => {
    chunks.push(chunk);
  });
  const write = (element: UiElement): void => {
    writer.ele(classNameOf(element), xmlAttributes(element));
    element.children.forEach(write);
    writer.up();
  };
  writer.dec('1.0', 'UTF-8');
  write(root);
  writer.end();
  return chunks.join('').trimEnd();
}

/** In the manner of XCTest's `debugDescription`. */
export function describedSource(element: UiElement, indent: string = ''): string {
  const { x, y, width, height } = element.frame;
  const attributes = xmlAttributes(element);
  const texts = ['identifier', 'title', 'label', 'value'].flatMap((name) =>
    attributes[name] ? [`${name}: '${attributes[name]}'`] : [],
  );
  const line = [indent + element.type, `{{${x}, ${y}}, {${width}, ${height}}}`, ...texts].join(', ');
  return [line, ...element.children.map((child) => describedSource(child, `${indent}  `))].join('\n');
}
