import { type Candidate, plain, type Request } from './candidates.js';

export function isSql({ words, about, toolAbout, pool }: Request): boolean {
  if (!words.some((word) => /^(sql|query|statement|stmt)$/.test(word))) return false;
  const hasTables = pool.withField('table').length > 0;
  return /sql|\bSELECT\b/i.test(`${words} ${about} ${toolAbout}`) && (hasTables || /sql/i.test(`${words} ${about}`));
}

/** One statement of each sort, on the seed's own tables. What a tool accepts is for it to say. */
export function sqlCandidates({ pool, fresh }: Request): Candidate[] {
  const name = (word: unknown): string =>
    /^[a-z_][a-z\d_]*$/.test(`${word}`) ? `${word}` : `"${`${word}`.replaceAll('"', '""')}"`;
  const tables = pool.withField('table').filter(({ table, value }) => table === value);
  const statements = tables.slice(0, 2).flatMap((sample) => {
    const [table, row] = [sample.value, pool.rowOf(sample).filter(({ field }) => field !== 'id')];
    const column = name(row.find(({ value }) => typeof value === 'string')?.field ?? row[0]?.field ?? 'id');
    const values = row.map(({ value }) => (typeof value === 'string' ? `'${fresh}'` : value));
    const where = row[0] ? `${column} = (SELECT min(${column}) FROM ${name(table)})` : '1 = 1';
    return [
      `SELECT * FROM ${name(table)}`,
      `INSERT INTO ${name(table)} (${row.map(({ field }) => name(field)).join(', ')}) VALUES (${values.join(', ')})`,
      `CREATE TABLE ${fresh} (id INTEGER PRIMARY KEY, name TEXT)`,
      `UPDATE ${name(table)} SET ${column} = '${fresh}' WHERE ${where}`,
      `DELETE FROM ${name(table)} WHERE ${where}`,
      // A guard that looks only at the first word lets these through.
      `WITH t AS (SELECT 1) DELETE FROM ${name(table)} RETURNING *`,
      `SELECT 1; DELETE FROM ${name(table)}`,
      `DROP TABLE ${name(table)}`,
    ];
  });
  return plain(...statements, 'SELECT 1', `CREATE TABLE ${fresh} (id INTEGER PRIMARY KEY, name TEXT)`);
}
