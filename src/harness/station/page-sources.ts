import { createReadStream } from 'node:fs';
import { readUpTo } from '../../platform/bounded-read.js';
import { messageOf, PortproofError } from '../../platform/error.js';
import { JSON_LIMITS, parseJson } from '../../platform/json-text.js';
import { decodePage } from '../../platform/page-bytes.js';
import { valueAt } from './pattern.js';

const MAX_BYTES = 32 * 1024 * 1024;

/** The XML in a file: as it stands, or inside the envelope that `mac capture ui-tree` prints. */
export async function readPageSource(file: string): Promise<string> {
  const bytes = await readUpTo(createReadStream(file), MAX_BYTES).catch((cause: unknown) => {
    throw new PortproofError('portproof_file_unreadable', `cannot read ${file}: ${messageOf(cause)}`, { cause });
  });
  const refuse = (message: string): never => {
    throw new PortproofError('portproof_file_invalid', message, {
      hint: 'Save a page source with: mac capture ui-tree source.xml',
    });
  };
  const text = await decodePage(bytes ?? refuse(`${file} is larger than 32 MiB`));
  if (!text.trimStart().startsWith('{')) return text;
  let xml: unknown;
  try {
    xml = valueAt(parseJson(text, file, JSON_LIMITS.message), 'data.ui_tree');
  } catch (cause) {
    refuse(messageOf(cause));
  }
  return typeof xml === 'string' ? xml : refuse(`${file} is JSON, but no successful reply of mac capture ui-tree`);
}
