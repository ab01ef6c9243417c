import { type Kind, normalizePanel, PANEL_VERSION, type Panel } from '../../hardwire/format/index.js';
import type { Command } from '../commands/definition.js';
import { COMMANDS } from '../commands/table.js';
import { GLOBAL } from '../contract/params.js';
import type { Params, Safety } from '../contract/signature.js';
import wire from '../state/wire.cjs';
import { argumentsSchema } from './arguments-schema.js';

const KINDS: Record<Safety, Kind> = { SAFE: 'read', GUARDED: 'write', DANGEROUS: 'destructive' };

export function portId({ name }: Command): string {
  return name.replace('.', '-');
}

/** A read runs unconfirmed, so no port lets its caller choose a path to write to, or grant itself permission. */
function portParams({ params }: Command): Params {
  const { session, timeout, strategy } = GLOBAL;
  const takesLocator = ['ref', 'locator', 'subtree'].some((key) => key in params);
  const own = Object.entries(params).filter(([, { output }]) => !output);
  return { ...Object.fromEntries(own), ...(takesLocator && { strategy }), session, timeout };
}

/** The command table as a Hardwire panel. */
export function describePanel(): Panel {
  return normalizePanel({
    panel: PANEL_VERSION,
    origin: 'http://localhost',
    title: 'mac: macOS automation',
    revision: wire.VERSION,
    ports: COMMANDS.map((command) => ({
      id: portId(command),
      kind: command.writes ? 'write' : KINDS[command.safety],
      summary: command.summary,
      parameters: argumentsSchema(portParams(command)),
      preconditions: 'onDesktop' in command ? ['session'] : [],
    })),
  });
}
