import { runBatch, type Trial } from './batch.js';
import type { HardwireCase } from './case.js';
import { wrongAnswer } from './expectation.js';
import { unexplained } from './messages.js';
import { EXPORT_CHECKS } from './probes/exports.js';

/** The cases that only a module can be asked. */
export const LIBRARY_CASES: HardwireCase[] = Object.entries(EXPORT_CHECKS).map(([name, checks], index) => ({
  id: `library-${name}`,
  requirement: `LIB-${index + 1}`,
  level: 'portproof',
  profile: 'library',
  run: (adapter) =>
    runBatch(
      checks().map(
        ([input, expect, outline = (value: unknown) => value]): Trial => ({
          op: 'export',
          input,
          expected: expect,
          faultIn: (reply) =>
            reply.status === 'error'
              ? (wrongAnswer({ expect }, reply) ?? unexplained(reply))
              : wrongAnswer({ expect }, { ...reply, result: { ...reply.result, value: outline(reply.result.value) } }),
        }),
      ),
      adapter,
    ),
}));
