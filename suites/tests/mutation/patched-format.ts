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
  ['json-value', 'maxDepth: 64', 'maxDepth: 32'],
  ['json-value', 'maxValues: 1_000_000', 'maxValues: 10_000'],
  ['json-value', 'maxBytes: 16 * 1024 * 1024', 'maxBytes: 65_536'],
  [
    'json-value',
    "new HardwireError(this.code ?? code, '', detail)",
    "this.code ? new HardwireError(this.code) : new RangeError(code.replace('hardwire_', ''))",
  ],
  [
    'canonical',
    'export function hashCanonical(canonical) {',
    'export function hashCanonical(canonical) { canonicalJson(JSON.parse(canonical));',
  ],
  ['panel', '    checkSize(panel, INVALID);\n', ''],
  ['params', 'new CheckedJson(params, PARAMS_LIMITS', 'new CheckedJson(params, CANONICAL_LIMITS'],
  ['params', 'if (isNearLimit)', 'if (false)'],
  ['rule', "writeOnly ? 'is not an allowed value' :", ''],
  ['verify', 'isDigest(trace.panelDigest)', 'isDigest(String(trace.panelDigest))'],
  ['address', '!isText(url.origin, PANEL_LIMITS.origin)', 'false'],
];
