import { attribute, type Element, hasAttribute, isElement, rawText } from './element.js';

export interface Option {
  value: string;
  label: string;
  disabled: boolean;
  selected: boolean;
}

/** A select's options. `selected` is as a browser has it on loading the page. */
export function optionsOf(select: Element): Option[] {
  const options: Option[] = [];
  const collect = (parent: Element, disabled: boolean): void => {
    for (const child of parent.childNodes) {
      if (!isElement(child)) continue;
      const off = disabled || hasAttribute(child, 'disabled');
      if (child.tagName === 'optgroup') collect(child, off);
      if (child.tagName !== 'option') continue;
      const label = rawText(child);
      const value = attribute(child, 'value') ?? label.replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, '');
      options.push({ value, label, disabled: off, selected: hasAttribute(child, 'selected') });
    }
  };
  collect(select, false);
  if (hasAttribute(select, 'multiple')) return options;

  const dropsDown = !(Number.parseInt(attribute(select, 'size') ?? '', 10) > 1);
  const chosen =
    options.findLast(({ selected }) => selected) ?? (dropsDown ? options.find(({ disabled }) => !disabled) : undefined);
  for (const option of options) option.selected = option === chosen;
  return options;
}

/** The values that untouched options send. */
export function sentValues(options: Option[]): string[] {
  return options.filter(({ selected, disabled }) => selected && !disabled).map(({ value }) => value);
}
