import type { Candidate } from '../bindings/candidate.js';
import { attribute, type Element, isElement } from '../infer/page/element.js';
import { parseDocument } from '../infer/page/parse.js';
import { type Change, change } from './change.js';
import { isSecret } from './secrets.js';

const PASSWORD_KEY = /(pass(word|wd)?|pwd)\d*$/i;
const MASK = /^-webkit-text-security\s*:\s*(disc|circle|square)\s*(!important)?$/i;

function inputsIn(nodes: Element['childNodes']): Element[] {
  return nodes.filter(isElement).flatMap((node) => (node.tagName === 'input' ? node : inputsIn(node.childNodes)));
}

function isMaskedByStyle(input: Element): boolean {
  const style = attribute(input, 'style') ?? '';
  const rules = style.split(';').filter((rule) => /text-security/i.test(rule));
  return !style.includes('/*') && rules.length > 0 && rules.every((rule) => MASK.test(rule.trim()));
}

/** The names of the inputs that show what is typed. Style sheets are not read, so only an input's own style masks it. */
export function legibleNames(html: string): Set<string | undefined> {
  const legible = inputsIn(parseDocument(html).childNodes).filter(
    (input) => !/^(password|hidden)$/i.test(attribute(input, 'type') ?? '') && !isMaskedByStyle(input),
  );
  return new Set(legible.map((input) => attribute(input, 'name')));
}

/** Inference knows a password by its name too, so losing `type=password` leaves its schema as it was. */
export function maskingDrift({ parameters, request }: Candidate, legible: ReadonlySet<string | undefined>): Change[] {
  return Object.entries(request.fields)
    .filter(
      ([key, { name, control }]) =>
        control === 'text' && isSecret(parameters.properties[key]) && PASSWORD_KEY.test(key) && legible.has(name),
    )
    .map(([key]) =>
      change('weakening', 'secret-unmasked', `parameters.${key}`, 'is a password that the page shows in the clear'),
    );
}
