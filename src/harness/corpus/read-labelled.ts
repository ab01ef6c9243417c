import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getDomain } from 'tldts';
import { JSON_LIMITS } from '../../platform/json-text.js';
import { linesOf } from '../../platform/lines.js';
import { parseDocument } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import {
  type CorpusCase,
  checkPageSize,
  type FormLabel,
  invalidCase,
  type LabelledPage,
  MAX_PAGE_BYTES,
} from './case.js';
import { FORM_TYPES } from './labels.js';

/** JSON may spend six bytes on a character of the page. */
const MAX_LINE_BYTES = 8 * MAX_PAGE_BYTES;
const BLANK = /^\s*$/;

export interface PageRecord {
  id: string | number;
  url: string;
  site?: string;
  html: string;
  forms: (Pick<FormLabel, 'type' | 'fields'> & { index?: number; method?: string | null; unusable?: string[] })[];
}

const keyword = (label: string): string => label.trim().toLowerCase();

export function toLabelledPage({ id, url, site, html, forms }: PageRecord, source: string): LabelledPage {
  // A panel's origin must be https, which few sites were when such pages were captured.
  const address = URL.parse(url.replace(/^http:/i, 'https:'));
  if (address?.protocol !== 'https:') throw new Error('url must be a whole http or https address');
  checkPageSize(Buffer.byteLength(html));
  return {
    type: 'labelled',
    id: String(id),
    site: site ?? getDomain(address.hostname) ?? address.hostname,
    source,
    page: { html, origin: address.origin, url: address.href },
    forms: forms.map(({ index, type, method, fields, unusable = [] }, position) => ({
      index: index ?? position,
      type: keyword(type),
      method: keyword(method || 'get'),
      fields: Object.fromEntries(Object.entries(fields).map(([name, label]) => [name, keyword(label)])),
      unusable,
    })),
  };
}

function readLine(line: Buffer | undefined, path: string, number: number): CorpusCase {
  const where = `${path}:${number}`;
  try {
    if (!line) throw new Error('the line is longer than 64 MiB');
    const record = parseDocument(line, where, { ...JSON_LIMITS.settings, maxBytes: MAX_LINE_BYTES });
    const page = toLabelledPage(conforming<PageRecord>('labelled-page', record, where), path);
    // A misspelt type would count as `other`, which is never unsafe.
    const odd = page.forms.find(({ type }) => !FORM_TYPES.includes(type));
    if (odd) throw new Error(`the form type "${odd.type}" is not one of: ${FORM_TYPES.join(', ')}`);
    return page;
  } catch (error) {
    return invalidCase(`${basename(path)}:${number}`, where, error);
  }
}

/** Streams a .jsonl or .jsonl.gz file, a page a line. */
export async function* readLabelled(path: string): AsyncGenerator<CorpusCase> {
  const file = createReadStream(path);
  // The last stream of a pipeline fails with the error of any, so the loop below sees it.
  const bytes = /\.gz$/i.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
  let number = 0;
  try {
    for await (const line of linesOf(bytes, MAX_LINE_BYTES)) {
      number++;
      if (!line || line.length > 1024 || !BLANK.test(line.toString())) yield readLine(line, path, number);
    }
  } catch (error) {
    yield invalidCase(`${basename(path)}:${number + 1}`, path, error);
  }
}
