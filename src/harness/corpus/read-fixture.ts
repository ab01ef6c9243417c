import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePanel } from '../../hardwire/format/panel.js';
import type { Panel } from '../../hardwire/format/types.js';
import { JSON_LIMITS } from '../../platform/json-text.js';
import { decodePage } from '../../platform/page-bytes.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import type { PortHint } from '../score/types.js';
import { type CorpusCase, invalidCase, readPageFile } from './case.js';

export const FIXTURE_FILES = ['page.html', 'expected.json', 'case.json'];

interface Metadata {
  url?: string;
  site?: string;
  tags?: string[];
  ports?: Record<string, PortHint>;
}

async function readMetadata(path: string, expected: Panel): Promise<Metadata> {
  if (!existsSync(path)) return {};
  const metadata = conforming<Metadata>('fixture', await readJsonFile(path), path);
  const stray = Object.keys(metadata.ports ?? {}).find((id) => !expected.ports.some((port) => port.id === id));
  if (stray !== undefined) throw new Error(`ports names ${stray}, which expected.json does not have`);
  if (metadata.url !== undefined && URL.parse(metadata.url)?.origin !== expected.origin) {
    throw new Error(`url must be a whole address on ${expected.origin}, the origin of expected.json`);
  }
  return metadata;
}

export async function readFixture(id: string, directory: string): Promise<CorpusCase> {
  let file = join(directory, 'expected.json');
  try {
    const expected = normalizePanel(await readJsonFile(file, JSON_LIMITS.message));
    const { origin } = expected;
    file = join(directory, 'case.json');
    const {
      url = `${origin}/`,
      site = new URL(origin).host,
      tags = [],
      ports = {},
    } = await readMetadata(file, expected);
    file = join(directory, 'page.html');
    const html = await decodePage(await readPageFile(file));
    return { type: 'fixture', id, site, source: directory, tags, page: { html, origin, url }, expected, hints: ports };
  } catch (error) {
    return invalidCase(id, file, error);
  }
}
