import { runBatch, type Trial } from './batch.js';
import type { HardwireCase } from './case.js';
import { expandInput, isHuge } from './expand.js';
import type { Vector } from './vectors.js';

/** ERROR-1. */
export const unexplained: Trial['faultIn'] = (reply) => {
  if (reply.status === 'result') return 'accepted what must be refused';
  const { code, path = '', message = '' } = reply.error;
  const start = `${code}${path && ` at ${path}`}: `;
  return message.startsWith(start) && message.slice(start.length).trim() !== '' ? undefined : 'no explanation';
};

function trialOf({ op, input }: Vector): Trial {
  return {
    op,
    input: expandInput(input) as object,
    expected: { error: { message: '<code> at <path>: <detail>' } },
    faultIn: unexplained,
  };
}

/** One case a profile, which sends each of its refusals again and reads only the message. */
export function messageCases(vectors: readonly Vector[]): HardwireCase[] {
  const refusals = vectors.filter(({ superseded, expect, input }) => expect.error && !superseded && !isHuge(input));
  return [...new Set(refusals.map(({ profile }) => profile))].map((profile) => {
    const own = refusals.filter((vector) => vector.profile === profile);
    const run: HardwireCase['run'] = (adapter) => runBatch(own.map(trialOf), adapter);
    return { id: `messages-${profile}`, requirement: 'ERROR-1', level: 'portproof', profile, run };
  });
}
