import { isObject } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import type { Reply } from '../adapter/protocol.js';
import { schemaViolation } from '../documents/schemas.js';
import { type Submission, submissionOf } from '../score/submission.js';
import { uncoveredLabels } from '../score/uncovered.js';
import type { Page } from './case.js';
import { type Quote, quoterFor } from './quoting.js';

/** What an adapter said about one page. */
export interface Answer {
  /** Only if it has a valid panel or valid tools. */
  submission?: Submission;
  /** Why there is none. */
  problem: string;
  /** The labels of the controls that it has left out, which it may list without a panel too. */
  uncovered: string[];
  /** What is wrong with the optional parts of the answer. */
  notes: string[];
  /** The adapter broke down, as opposed to refusing the page with a code. */
  crashed: boolean;
  quote: Quote;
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

function readResult(result: Record<string, unknown>, page: Page): Submission | string {
  const { draftError } = result;
  const [panel, tools] = [result.panel ?? undefined, result.tools ?? undefined];
  if (isObject(draftError)) return `no valid panel: ${describeError(draftError)}`;
  if (panel !== undefined && tools !== undefined) return 'the result has both a panel and tools: give one';
  if (typeof panel === 'string' && 'ports' in result) return 'the result is a bare panel: give {"panel": {...}}';
  if (panel === undefined && tools === undefined) {
    return `the result needs a panel or tools, and has ${Object.keys(result).join(', ') || 'nothing'}`;
  }
  try {
    return submissionOf({ ...result, tools }, page);
  } catch (error) {
    return `no valid ${tools === undefined ? 'panel' : 'tools'}: ${messageOf(error)}`;
  }
}

function readReply(reply: Reply, page: Page): Submission | string {
  if (reply.status === 'unsupported') return 'the adapter does not support infer';
  if (reply.status === 'error') return describeError(reply.error) || 'an error without a code';
  return reply.status === 'result' ? readResult(reply.result, page) : `${reply.status}: ${reply.detail}`;
}

function notesOn(reply: Reply): string[] {
  if (reply.status !== 'result') return [];
  return ['candidates', 'uncovered'].flatMap((part) => {
    const violation = schemaViolation('infer-answer', { [part]: reply.result[part] });
    return violation ? `the answer's ${part} are malformed: ${violation}` : [];
  });
}

export function toAnswer(reply: Reply, page: Page): Answer {
  const [read, quote] = [readReply(reply, page), quoterFor(page.html)];
  const uncovered = reply.status === 'result' ? uncoveredLabels(reply.result) : [];
  const common = { uncovered, notes: notesOn(reply).map((note) => quote(note, 300)), crashed: isCrash(reply), quote };
  if (typeof read !== 'string') return { ...common, submission: read, problem: '' };
  const line = quote(read, 3000).replace(/\s+/g, ' ');
  // Python names the error at the end of its traceback, and Node near the start.
  return { ...common, problem: line.length > 900 ? `${line.slice(0, 550)}… ${line.slice(-350)}` : line };
}
