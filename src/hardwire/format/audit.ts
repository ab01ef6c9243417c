import { normalizePanel } from './panel.js';

export interface Audit {
  origin: string;
  ports: number;
  readable: number;
  mutating: number;
  needsUser: number;
  needsOwner: number;
  /** Ids of the mutations that run without confirmation. */
  unconfirmed: string[];
}

/** Counts a panel's ports by effect and confirmation. */
export function auditPanel(input: unknown): Audit {
  const { origin, ports } = normalizePanel(input);
  const mutations = ports.filter(({ kind }) => kind !== 'read');
  return {
    origin,
    ports: ports.length,
    readable: ports.length - mutations.length,
    mutating: mutations.length,
    needsUser: ports.filter(({ confirmation }) => confirmation === 'user').length,
    needsOwner: ports.filter(({ confirmation }) => confirmation === 'owner').length,
    unconfirmed: mutations.filter(({ confirmation }) => confirmation === 'none').map(({ id }) => id),
  };
}
