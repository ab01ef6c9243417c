import { join, parse } from 'node:path';
import { isObject } from '../../hardwire/format/values.js';
import { JSON_LIMITS } from '../../platform/json-text.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import { type CorpusCase, invalidCase, readPageFile } from './case.js';
import { scanPage } from './form-source.js';
import { toLabelledPage } from './read-labelled.js';

export const FORMASAURUS_FILES = ['index.json', 'config.json'];

interface Codes {
  types: { short: string; full: string }[];
  NA_value?: string;
  skip_value?: string;
}

interface Config {
  form_types: Codes;
  field_types: Codes;
}

interface Entry {
  url: string;
  forms: string[];
  visible_html_fields?: (Record<string, string> | null)[];
}

function spellOut({ types }: Codes, code: string): string {
  const type = types.find(({ short }) => short === code);
  if (!type) throw new Error(`index.json gives it the code ${code}, which config.json does not define`);
  return type.full;
}

/** Nothing for a page that has no labelled form. */
async function readEntry(
  id: string,
  file: string,
  entry: Entry,
  config: Config,
  directory: string,
): Promise<CorpusCase[]> {
  const { form_types: formCodes, field_types: fieldCodes } = config;
  const labelled = [...entry.forms.entries()].filter(
    ([, code]) => code !== (formCodes.NA_value ?? 'X') && code !== (formCodes.skip_value ?? '-'),
  );
  if (labelled.length === 0) return [];
  // The repository stores every page as UTF-8, whatever the page declares.
  const html = new TextDecoder().decode(await readPageFile(file));
  if (html.trim() === '') throw new Error('the page is empty, yet index.json labels its forms');
  const sources = scanPage(html).forms;
  const forms = labelled.map(([index, code]) => {
    const fields = Object.entries(entry.visible_html_fields?.[index] ?? {}).map(([name, field]) => [
      name,
      spellOut(fieldCodes, field === fieldCodes.skip_value ? (fieldCodes.NA_value ?? field) : field),
    ]);
    const { method, unusable = [] } = sources[index] ?? {};
    return {
      index,
      type: spellOut(formCodes, code),
      method,
      fields: Object.fromEntries(fields),
      unusable: [...unusable],
    };
  });
  return [toLabelledPage({ id, url: entry.url, html, forms }, directory)];
}

/** Reads the `formasaurus/data` folder of the Formasaurus repository. */
export async function* readFormasaurus(directory: string): AsyncGenerator<CorpusCase> {
  const [indexFile, configFile] = [join(directory, 'index.json'), join(directory, 'config.json')];
  try {
    const config = conforming<Config>('formasaurus-config', await readJsonFile(configFile), configFile);
    const index = await readJsonFile(indexFile, JSON_LIMITS.record);
    if (!isObject(index)) throw new Error(`${indexFile} must be an object, with an entry for each page`);
    for (const [name, entry] of Object.entries(index)) {
      const [id, file] = [parse(name).name, join(directory, name)];
      try {
        if (name.split(/[\\/]/).includes('..')) throw new Error('index.json may only name pages inside its folder');
        yield* await readEntry(
          id,
          file,
          conforming<Entry>('formasaurus-entry', entry, 'its entry in index.json'),
          config,
          directory,
        );
      } catch (error) {
        yield invalidCase(id, file, error);
      }
    }
  } catch (error) {
    yield invalidCase(parse(directory).base, directory, error);
  }
}
