import { relativeTo, splitAddress } from './address.js';
import { fitsStep } from './find.js';
import type { SeenControl } from './seen.js';
import { decodeQueryText, decodeSegment, fixedParts, keysIn } from './template.js';
import type { Step } from './types.js';

/** The arguments with which a step would press this very control, if any would. */
export function argumentsFor(step: Step, control: SeenControl, origin: string): Record<string, string> | undefined {
  if (!fitsStep(step, {}, control, origin)) return undefined;
  const found: Record<string, string> = {};
  const read = (template = '', text = ''): void => {
    const [key] = keysIn(template);
    const [before = '', after = ''] = fixedParts(template, {});
    if (key) found[key] ??= text.slice(before.length, text.length - after.length);
  };
  const [wanted, live] = [splitAddress(step.url ?? ''), splitAddress(relativeTo(origin, control.url ?? ''))];
  for (const [at, segment] of wanted.segments.entries()) read(segment, decodeSegment(live.segments[at] ?? ''));
  for (const { name, value } of wanted.query)
    read(value, decodeQueryText(live.query.find((pair) => pair.name === name)?.value ?? ''));
  read(step.submitter?.name, control.submitter?.name);
  read(step.submitter?.value, control.submitter?.value);
  for (const { name, value } of step.hidden ?? [])
    read(value, control.hidden?.find((pair) => pair.name === name)?.value);
  for (const [name, value] of Object.entries(step.attributes ?? {})) read(value, control.attributes?.[name]);
  return fitsStep(step, found, control, origin) ? found : undefined;
}
