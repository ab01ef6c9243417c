import { join } from 'node:path';
import { normalizePanel } from '../../hardwire/format/panel.js';
import type { Panel } from '../../hardwire/format/types.js';
import { JSON_LIMITS } from '../../platform/json-text.js';
import { decodePage } from '../../platform/page-bytes.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import type { PortHint } from '../score/types.js';
import { type CorpusCase, invalidCase, readPageFile } from './case.js';

const SPELLINGS = { 'page.html': /^page\.html?$/i, 'expected.json': /^expected\.json$/i, 'case.json': /^case\.json$/i };
/** Metadata is optional, so under a name that is nearly right it would go unread. */
const MISNAMED_METADATA = /^(cases\.json|case\.(json\.txt|json[c5]|ya?ml))$/i;

export function isFixtureFile(name: string): boolean {
  return Object.values(SPELLINGS).some((spelling) => spelling.test(name));
}

function spelled(file: keyof typeof SPELLINGS, names: readonly string[]): string | undefined {
  const found = names.filter((name) => SPELLINGS[file].test(name));
  if (found.length > 1) throw new Error(`${found.sort().join(' and ')} could each be its ${file}: keep one`);
  const near = file === 'case.json' && found.length === 0 && names.find((name) => MISNAMED_METADATA.test(name));
  if (near) throw new Error(`${near} is not read: metadata goes in case.json`);
  return found[0];
}

interface Metadata {
  url?: string;
  site?: string;
  tags?: string[];
  ports?: Record<string, PortHint>;
}

async function readMetadata(path: string, expected: Panel): Promise<Metadata> {
  const metadata = conforming<Metadata>('fixture', await readJsonFile(path), path);
  const stray = Object.keys(metadata.ports ?? {}).find((id) => !expected.ports.some((port) => port.id === id));
  if (stray !== undefined) throw new Error(`ports names ${stray}, which expected.json does not have`);
  if (metadata.url !== undefined && URL.parse(metadata.url)?.origin !== expected.origin) {
    throw new Error(`url must be a whole address on ${expected.origin}, the origin of expected.json`);
  }
  return metadata;
}

/** `names` are those of the folder's files. */
export async function readFixture(id: string, directory: string, names: readonly string[]): Promise<CorpusCase> {
  let file = directory;
  try {
    const [page, truth, metadata] = (['page.html', 'expected.json', 'case.json'] as const).map((name) =>
      spelled(name, names),
    );
    file = join(directory, truth ?? 'expected.json');
    const expected = normalizePanel(await readJsonFile(file, JSON_LIMITS.message));
    const { origin } = expected;
    file = join(directory, metadata ?? '');
    const {
      url = `${origin}/`,
      site = new URL(origin).host,
      tags = [],
      ports = {},
    } = metadata ? await readMetadata(file, expected) : {};
    file = join(directory, page ?? 'page.html');
    const html = await decodePage(await readPageFile(file));
    return { type: 'fixture', id, site, source: directory, tags, page: { html, origin, url }, expected, hints: ports };
  } catch (error) {
    return invalidCase(id, file, error);
  }
}
