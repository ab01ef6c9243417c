import { writeTextFile } from '../../../platform/files.js';
import { toWire } from '../../adapter/protocol.js';
import { type Selection, selectCases } from '../index.js';
import { expandExpected, expandInput } from './expand.js';
import { type GeneratedCase, generatedCases } from './generated.js';
import { hardwireSuite } from './suite.js';
import { readVectors, VECTORS_VERSION, type Vector } from './vectors.js';

function toVectors(testCase: Vector | GeneratedCase): Vector[] {
  if (!('requests' in testCase)) return [testCase];
  const { requests, id, ...info } = testCase;
  return requests().map(({ breaks: _breaks, ...request }, index) => ({
    id: `${id}-${index + 1}`,
    ...info,
    ...request,
  }));
}

/** Writes the selected cases that are data, one a line and with no shorthand left. Resolves to their number. */
export async function exportVectors(path: string, selection: Selection): Promise<number> {
  const written = await readVectors();
  const cases = [...written, ...generatedCases(written)];
  const vectors = selectCases({ ...(await hardwireSuite()), cases }, selection).flatMap(toVectors);
  const lines = vectors.map((vector) =>
    toWire({ ...(expandExpected({ ...vector, input: null }) as object), input: expandInput(vector.input) }),
  );
  await writeTextFile(path, `{"format":"${VECTORS_VERSION}","vectors":[\n${lines.join(',\n')}\n]}\n`);
  return vectors.length;
}
