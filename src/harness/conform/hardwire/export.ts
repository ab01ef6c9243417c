import { writeTextFile } from '../../../platform/files.js';
import { toWire } from '../../adapter/protocol.js';
import { type Selection, selectCases } from '../index.js';
import { expandExpected, expandInput } from './expand.js';
import { hardwireSuite } from './suite.js';
import { readVectors, VECTORS_VERSION } from './vectors.js';

/** Writes the selected cases that are data, one a line and with no shorthand left. Resolves to their number. */
export async function exportVectors(path: string, selection: Selection): Promise<number> {
  const vectors = selectCases({ ...(await hardwireSuite()), cases: await readVectors() }, selection);
  const lines = vectors.map((vector) =>
    toWire({ ...(expandExpected({ ...vector, input: null }) as object), input: expandInput(vector.input) }),
  );
  await writeTextFile(path, `{"format":"${VECTORS_VERSION}","vectors":[\n${lines.join(',\n')}\n]}\n`);
  return vectors.length;
}
