import type { Adapter } from '../../adapter/adapter.js';
import type { Reply } from '../../adapter/protocol.js';
import type { CaseInfo, CaseOutcome } from '../index.js';
import type { Operation } from './judge/index.js';

export const PROFILE_OF_OPERATION = {
  normalize: 'panel',
  validateParams: 'params',
  canonical: 'canonical',
  buildTrace: 'trace',
  verifyTrace: 'trace',
  compile: 'compile',
  audit: 'compile',
  compare: 'score',
} as const satisfies Record<Operation, string>;

export type { Operation };

export interface HardwireCase extends CaseInfo {
  run(adapter: Adapter): Promise<CaseOutcome>;
}

/** A reply in which the implementation took a position. */
export type Answered = Extract<Reply, { status: 'result' | 'error' }>;

export function isAnswered(reply: Reply): reply is Answered {
  return reply.status === 'result' || reply.status === 'error';
}

/** In the form of a case's `expect`. */
export function shown(reply: Answered): object {
  return reply.status === 'result' ? reply.result : { error: reply.error };
}
