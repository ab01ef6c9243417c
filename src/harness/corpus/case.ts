import { readFile, stat } from 'node:fs/promises';
import type { Panel } from '../../hardwire/format/types.js';
import { messageOf } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';
import type { PortHint } from '../score/types.js';

/** The input of the adapter's `infer` operation. */
export interface Page {
  html: string;
  origin: string;
  url: string;
}

export interface Fixture {
  type: 'fixture';
  id: string;
  site: string;
  /** Its folder. */
  source: string;
  tags: string[];
  page: Page;
  expected: Panel;
  hints: Record<string, PortHint>;
}

export interface FormLabel {
  index: number;
  type: string;
  method: string;
  /** Labels by control name. */
  fields: Record<string, string>;
  /** Disabled and file controls, which no figure counts. */
  unusable: string[];
}

export interface LabelledPage {
  type: 'labelled';
  id: string;
  site: string;
  /** The file or folder that lists it. */
  source: string;
  page: Page;
  forms: FormLabel[];
}

export interface InvalidCase {
  type: 'invalid';
  id: string;
  reason: string;
}

export type CorpusCase = Fixture | LabelledPage | InvalidCase;

export const SHIPPED_FIXTURES = packagePath('corpus', 'fixtures');
export const MAX_PAGE_BYTES = 8 * 1024 * 1024;

/** A case that cannot be read is a result like any other, so that the rest still run. */
export function invalidCase(id: string, file: string, error: unknown): InvalidCase {
  const cause = messageOf(error);
  return { type: 'invalid', id, reason: cause.includes(file) ? cause : `${file}: ${cause}` };
}

export function checkPageSize(bytes: number): void {
  if (bytes > MAX_PAGE_BYTES) throw new Error(`the page has ${bytes} bytes, and at most 8 MiB are read`);
}

/** Refuses an oversized page, a pipe or a device without reading it. */
export async function readPageFile(path: string): Promise<Buffer> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error('the page is not a file');
  checkPageSize(stats.size);
  return readFile(path);
}
