import { createHash } from 'node:crypto';
import { readFileSync, type Stats, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { packagePath } from '../../platform/package.js';

const MAX_FILES = 2000;
const SCRIPT_IMPORT = /\b(?:from|import|require|URL)\s*\(?\s*["'](\.{1,2}\/[^"'\n]+)["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+\.?([\w.]*)[ \t]+)?import[ \t]+([\w., \t]+)/gm;

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statsOf(path)?.isFile() === true;

function pythonFiles(module: string): string[] {
  return ['.py', '/__init__.py', '/__main__.py'].map((ending) => module.replaceAll('.', '/') + ending);
}

/** Paths, from the file's folder, of what it may import. Installed packages are not followed. */
function importsOf(path: string): string[] {
  if (extname(path) === '.py') {
    return [...readFileSync(path, 'utf8').matchAll(PYTHON_IMPORT)].flatMap(([, from = '', names = '']) =>
      [from, ...names.split(/[\s,]+/).map((name) => (from ? `${from}.${name}` : name))].flatMap(pythonFiles),
    );
  }
  if (!/\.[cm]?[jt]s$/.test(path)) return [];
  return [...readFileSync(path, 'utf8').matchAll(SCRIPT_IMPORT)].flatMap(([, name = '']) => [name, `${name}.js`]);
}

/** A program's file, and the JavaScript or Python files beside it that it imports, however indirectly. */
export function withImports(entry: string): string[] {
  const files = new Set([resolve(entry)]);
  for (const path of files) {
    const imported = importsOf(path).map((name) => join(dirname(path), name));
    for (const file of imported) if (files.size < MAX_FILES && isFile(file)) files.add(file);
  }
  return [...files];
}

/** The files that an implementation's name, as reports show it, refers to. */
export function namedFiles(name: string): string[] {
  if (name === 'reference') return [packagePath('dist/hardwire/index.js')];
  const quoted = [...name.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single ?? '');
  const modules = [...name.matchAll(/ -m ([\w.]+)/g)].flatMap(([, module = '']) => pythonFiles(module));
  const words = [name, ...quoted, ...name.split(/[\s"'=;<>]+/), ...modules];
  return [...new Set(words)].filter((word) => word !== process.execPath && isFile(word));
}

/** Free of where the files are, and of the line ends that a checkout gives them. */
function digestOf(entry: string): string {
  const hash = createHash('sha256');
  for (const path of withImports(entry)) hash.update(`${readFileSync(path, 'latin1').replaceAll('\r\n', '\n')}\0`);
  return `sha256:${hash.digest('hex')}`;
}

/**
 * Call it before a run, and what it returns after. That gives a digest of each file that the implementation is made of,
 * which tells two programs of one name apart. A file that the run wrote to is a log or a cache, and is left out.
 */
export function watchProgram(name: string): () => Record<string, string> {
  const files = namedFiles(name).map((path) => ({ path, digest: digestOf(path), written: statsOf(path)?.mtimeMs }));
  return () =>
    Object.fromEntries(
      files
        .filter(({ path, written }) => statsOf(path)?.mtimeMs === written)
        .map(({ path, digest }) => [name === 'reference' ? name : path, digest]),
    );
}
