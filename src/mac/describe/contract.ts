import { readFileSync } from 'node:fs';
import { COMMANDS } from '../commands/table.js';
import { ERROR_CODES, type Fields } from '../contract/error.js';
import type { Params } from '../contract/signature.js';
import { flagOf, wordsOf } from '../contract/signature.js';
import wire from '../state/wire.cjs';
import { GLOBAL_FLAGS } from '../syntax/help.js';
import { TOOLS } from '../syntax/tools.js';

export function envelopeSchema(): Fields {
  return JSON.parse(readFileSync(new URL('../../../schemas/mac-envelope.schema.json', import.meta.url), 'utf8'));
}

function describeParams(params: Params): Fields[] {
  return Object.entries(params).map(([key, param]) => ({
    key,
    type: param.type,
    flag: param.positional ? null : flagOf(key, param),
    required: param.required ?? false,
    choices: param.choices,
    description: param.description,
  }));
}

/** All that an agent must know to call `mac`. Arguments without a flag are positional, in this order. */
export function describeContract(): Fields {
  return {
    contract: 'portproof.mac-contract/1',
    version: wire.VERSION,
    exit_codes: { 0: 'ok', 1: 'failed: see error in the envelope', 2: 'usage error: text on stderr, no envelope' },
    global_flags: describeParams(GLOBAL_FLAGS),
    commands: COMMANDS.map((command) => ({
      name: command.name,
      argv: wordsOf(command),
      safety: command.safety,
      summary: command.summary,
      arguments: describeParams(command.params),
      returns: command.returns,
    })),
    client_commands: Object.entries(TOOLS).map(([name, summary]) => ({ name, argv: name.split('.'), summary })),
    error_codes: Object.entries(ERROR_CODES).map(([code, kind]) => ({
      code,
      retryable: kind.retryable,
      meaning: kind.meaning,
      suggested_next_action: 'next' in kind ? kind.next : null,
    })),
    envelope: envelopeSchema(),
  };
}
