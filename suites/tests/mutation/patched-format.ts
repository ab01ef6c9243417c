import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** In this module of the built format, this text becomes that. */
export type Patch = [module: string, text: string, replacement: string];

const BUILT = 'dist/hardwire/format';
const sources = readdirSync(BUILT)
  .filter((file) => file.endsWith('.js'))
  .map((file) => [file, readFileSync(join(BUILT, file), 'utf8')] as const);

/** Writes a changed copy of the format code under `scratch`, and returns the path of its entry point. */
export function writePatched(scratch: string, patches: Patch[]): string {
  const files = new Map(sources);
  for (const [module, text, replacement] of patches) {
    const parts = files.get(`${module}.js`)?.split(text) ?? [];
    if (parts.length !== 2) throw new Error(`${module}.js must hold this exactly once: ${text}`);
    files.set(`${module}.js`, parts.join(replacement));
  }
  mkdirSync(scratch, { recursive: true });
  const folder = mkdtempSync(join(scratch, 'format-'));
  writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
  for (const [file, source] of files) writeFileSync(join(folder, file), source);
  return join(folder, 'index.js');
}

/** Loads with `require`, which keeps vitest from transforming every copy. */
export function loadPatched(scratch: string, patches: Patch[]): unknown {
  return createRequire(import.meta.url)(writePatched(scratch, patches));
}

/** The limits and quirks that are described of the original, put back into the reference. */
export const AS_THE_ORIGINAL: Patch[] = [
  ['canonical', 'maxDepth: 64', 'maxDepth: 32'],
  ['canonical', 'maxValues: 1_000_000', 'maxValues: 10_000'],
  ['canonical', 'maxBytes: 16 * 1024 * 1024', 'maxBytes: 65_536'],
  ['canonical', "new HardwireError('hardwire_document_too_large', '', ", "new RangeError('document_too_large: ' + "],
  ['canonical', "new HardwireError('hardwire_document_too_deep', ", "new RangeError('document_too_deep', "],
  ['canonical', "new HardwireError('hardwire_document_number_invalid', ", "new RangeError('document_number_invalid', "],
  ['canonical', 'error instanceof HardwireError', 'error instanceof RangeError'],
  ['panel', 'import { canonicalOr,', 'import { canonicalJson, canonicalOr,'],
  ['panel', '    canonicalOr(INVALID, panel);\n', ''],
  ['panel', 'hashCanonical(canonicalOr(INVALID, panel))', 'hashCanonical(canonicalJson(panel))'],
  ['params', 'canonicalOr(INVALID, params, PARAMS_LIMITS)', 'canonicalOr(INVALID, params)'],
  ['params', 'canonicalOr(INVALID, redactParams(port.parameters, copy), PARAMS_LIMITS);', ''],
  ['params', "schema.writeOnly ? 'is not an allowed value' :", ''],
  ['verify', 'isDigest(trace.panelDigest)', 'isDigest(String(trace.panelDigest))'],
  ['address', '!isText(url.origin, PANEL_LIMITS.origin)', 'false'],
];
