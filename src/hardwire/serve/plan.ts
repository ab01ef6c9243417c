import { fillAddress, fitsAddress } from '../bindings/address.js';
import { keysIn, sentKeys, stepKeys, type Values } from '../bindings/template.js';
import type { Binding, Bindings } from '../bindings/types.js';
import { DEFAULT_CONFIRMATION, isWeaker } from '../format/confirmation.js';
import { HardwireError } from '../format/error.js';
import { type Confirmation, KINDS, type Panel, type Port } from '../format/types.js';

/** A port with all that a call to it needs. */
export interface Plan {
  port: Port;
  binding: Binding;
  /** Whose approval a call needs. */
  approval: Confirmation;
  mutates: boolean;
}

function approvalOf(port: Port, { kind, basis }: Binding): Confirmation {
  const understated = KINDS.indexOf(kind) > KINDS.indexOf(port.kind);
  const floor = understated
    ? DEFAULT_CONFIRMATION[kind]
    : port.kind === 'read' && basis === 'guessed'
      ? 'user'
      : 'none';
  return isWeaker(port.confirmation, floor) ? floor : port.confirmation;
}

/** An id that a call could leave out would let any record's control fit, and an argument without a place would be lost. */
function checkArguments({ id, parameters }: Port, binding: Binding): void {
  const refuse = (detail: string): never => {
    throw new HardwireError(
      'hardwire_bindings_invalid',
      `ports.${id}`,
      `${detail}; were the panel and the bindings written together?`,
    );
  };
  const ids = [
    ...keysIn(binding.page.replace(/\?[^#]*/, '')),
    ...binding.steps.flatMap(stepKeys),
    ...sentKeys(binding),
  ];
  const loose = ids.find((key) => !parameters.required.includes(key));
  if (loose) refuse(`names the record by ${loose}, which the port does not require`);
  const placed = new Set([
    ...ids,
    ...keysIn(binding.page),
    ...binding.steps.flatMap(({ fields = {} }) => Object.keys(fields)),
  ]);
  const lost = Object.keys(parameters.properties).find((key) => !placed.has(key));
  if (lost) refuse(`has no place for the port's argument ${lost}`);
}

/** @throws `hardwire_bindings_invalid` if a port has no binding, or one that does not fit its arguments. */
export function plansOf(panel: Panel, { ports }: Bindings): Plan[] {
  return panel.ports.map((port) => {
    const bound = Object.hasOwn(ports, port.id) ? ports[port.id] : undefined;
    if (!bound) throw new HardwireError('hardwire_bindings_invalid', 'ports', `has no binding for the port ${port.id}`);
    checkArguments(port, bound);
    const binding: Binding = {
      ...bound,
      kind: bound.kind === 'read' ? port.kind : bound.kind,
      ...(bound.steps.at(-1)?.type === 'script' && { script: true }),
    };
    return { port, binding, approval: approvalOf(port, bound), mutates: binding.kind !== 'read' };
  });
}

/** Opening a page asks nobody, so its ids must not spell another route, least of all a link that changes something. */
export function checkPage({ binding }: Plan, args: Values, { ports }: Bindings): void {
  const path = fillAddress(binding.page, args);
  const keys = keysIn(binding.page).filter((key) => Object.hasOwn(args, key));
  const word = binding.numeric?.find((key) => keys.includes(key) && !/^\d+$/.test(String(args[key])));
  if (word) throw new HardwireError('hardwire_params_invalid', word, "must be a record's number");
  const links =
    keys.length === 0
      ? []
      : Object.values(ports)
          .filter(({ kind }) => kind !== 'read')
          .map(({ steps, page }) => steps.at(-1) ?? { method: 'GET', url: page });
  // A link that fits whatever the ids are is the page's own address.
  const usual = fillAddress(binding.page, Object.fromEntries(keys.map((key) => [key, '0'])));
  const isSpelt = (url: string): boolean => fitsAddress(url, {}, path) && !fitsAddress(url, {}, usual);
  if (links.some(({ method, url }) => method === 'GET' && url && isSpelt(url))) {
    throw new HardwireError('hardwire_params_invalid', keys.at(-1), 'names an operation, not a record');
  }
}
