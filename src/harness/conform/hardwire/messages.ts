import type { Adapter } from '../../adapter/adapter.js';
import type { CaseOutcome } from '../index.js';
import { type HardwireCase, isAnswered, shown } from './case.js';
import { expandInput } from './expand.js';
import type { Vector } from './vectors.js';

async function checkMessages(refusals: Vector[], adapter: Adapter): Promise<CaseOutcome> {
  for (const { op, input } of refusals) {
    const reply = await adapter.call(op, expandInput(input));
    if (!isAnswered(reply)) return { ...reply, input: { op, input } };
    const { code = '<code>', path = '', message = '' } = reply.status === 'error' ? reply.error : {};
    const start = `${code}${path && ` at ${path}`}: `;
    if (!message.startsWith(start) || message.slice(start.length).trim() === '') {
      const expected = { error: { message: `${start}<detail>` } };
      return { status: 'fail', detail: 'no explanation', input: { op, input }, expected, actual: shown(reply) };
    }
  }
  return { status: 'pass' };
}

/** One case a profile, which sends each of its required refusals again and reads only the message. */
export function messageCases(vectors: readonly Vector[]): HardwireCase[] {
  const refusals = vectors.filter(({ level, expect }) => level === 'required' && expect.error);
  return [...new Set(refusals.map(({ profile }) => profile))].map((profile) => {
    const own = refusals.filter((vector) => vector.profile === profile);
    const id = `messages-${profile}`;
    return { id, requirement: 'ERROR-1', level: 'portproof', profile, run: (adapter) => checkMessages(own, adapter) };
  });
}
