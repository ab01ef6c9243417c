import { CONFIRMATIONS, type Confirmation, type Kind } from './types.js';

export const DEFAULT_CONFIRMATION: Readonly<Record<Kind, Confirmation>> = {
  read: 'none',
  write: 'user',
  destructive: 'owner',
  payment: 'owner',
};

/** The weakest confirmation that a port may declare. */
export function confirmationFloor(kind: Kind, reversible: boolean): Confirmation {
  return kind === 'write' && reversible ? 'none' : DEFAULT_CONFIRMATION[kind];
}

export function isWeaker(confirmation: Confirmation, than: Confirmation): boolean {
  return CONFIRMATIONS.indexOf(confirmation) < CONFIRMATIONS.indexOf(than);
}
