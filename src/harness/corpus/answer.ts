import { normalizePanel } from '../../hardwire/format/panel.js';
import type { Panel } from '../../hardwire/format/types.js';
import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import type { Reply } from '../adapter/protocol.js';
import { clip } from './form-source.js';

/** What an adapter said about one page. */
export interface Answer {
  /** Only if it is valid. */
  panel?: Panel;
  candidates?: unknown;
  /** Why there is no panel. */
  problem: string;
  /** The adapter broke down, as opposed to refusing the page with a code. */
  crashed: boolean;
}

export interface TimedReply {
  reply: Reply;
  ms: number;
}

export function isCrash(reply: Reply): boolean {
  return reply.status === 'error' ? reply.error.code === 'uncoded_exception' : reply.status !== 'result';
}

function describeError({ code, message }: { code?: unknown; message?: unknown }): string {
  const [name = '', text = ''] = [code, message].map((part) => (typeof part === 'string' ? part : ''));
  return text.startsWith(name) ? text : [name, text].filter(Boolean).join(': ');
}

function readReply(reply: Reply): Omit<Answer, 'crashed'> {
  if (reply.status === 'unsupported') return { problem: 'the adapter does not support infer' };
  if (reply.status === 'error') return { problem: describeError(reply.error) || 'an error without a code' };
  if (reply.status !== 'result') return { problem: `${reply.status}: ${reply.detail}` };
  const { panel, candidates, draftError } = reply.result;
  try {
    return { panel: normalizePanel(panel), candidates, problem: '' };
  } catch (error) {
    return {
      candidates,
      problem: `no valid panel: ${isObject(draftError) ? describeError(draftError) : messageOf(error)}`,
    };
  }
}

export function toAnswer(reply: Reply): Answer {
  const answer = readReply(reply);
  const line = answer.problem.replace(/\s+/g, ' ');
  // Python names the error at the end of its traceback, and Node near the start.
  const problem = line.length > 900 ? `${clip(line, 550)} ${line.slice(-350)}` : line;
  return { ...answer, problem, crashed: isCrash(reply) };
}

export function boundedEvidence(evidence: readonly string[] = []): string[] {
  return evidence.slice(0, 12).map((line) => clip(line, 300));
}
