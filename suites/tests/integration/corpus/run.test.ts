import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { resolveImplementation } from '../../../../src/harness/adapter/implementation.js';
import { runCorpus } from '../../../../src/harness/corpus/index.js';
import { Journal } from '../../../../src/harness/corpus/journal.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { mergeReports } from '../../../../src/harness/results/merge.js';
import { fixture, folderWith, labelledLine, note } from '../../unit/corpus/samples.js';

const impl = `node "${join(import.meta.dirname, 'parrot.mjs')}"`;
const statuses = ({ cases }) => cases.map(({ status }) => status);

it('charges a bad answer or a bad case to that case alone, and lets no baseline excuse it', async () => {
  const root = folderWith({
    ...fixture('a', { trouble: 'exit' }),
    ...fixture('b', { unsupported: true }),
    ...fixture('c', { error: { code: 'uncoded_exception' } }),
    'd/page.html': '',
    ...fixture('e', { error: { code: 'hardwire_infer_failed' } }),
    ...fixture('f', { result: {} }),
    ...fixture('g', { result: { panel: note(), candidates: [{ id: 'note', evidence: ['method is POST'] }] } }),
  });
  const failures = Object.fromEntries([...'abcdef'].map((id) => [id, { reason: 'accepted' }]));
  const report = await runCorpus({ paths: [root], impl, threshold: 0, baseline: { failures } });
  expect(statuses(report)).toEqual(['crash', 'crash', 'crash', 'invalid', 'fail', 'fail', 'pass']);
  expect(report.verdict.reasons).toEqual(['1 case could not be read: d', '3 cases got no answer: a, b, c']);
  expect(report.cases[6].ports).toMatchObject([
    { evidence: ['method is POST'], source: expect.stringMatching(/^<form.*form>$/) },
  ]);
});

it('gives up on an adapter that never answers', async () => {
  const report = await runCorpus({ impl: 'sleep 600', timeout: 50 });
  expect(report.cases).toMatchObject(Array(3).fill({ status: 'crash', reason: 'timeout: no reply in 50 ms' }));
  expect(report.verdict.reasons[0]).toContain(`${report.total - 3} of ${report.total} cases did not run`);
});

it('gives up on one that cannot start, and tells its traceback once', async () => {
  const report = await runCorpus({ impl: 'echo "No module named" bs$((2 + 2)) >&2; exit 1', jobs: 2 });
  expect(report.stopped).toContain('10 times in a row');
  expect(JSON.stringify(report).match(/bs4/g)).toHaveLength(1);
});

it('filters by id or tag, and fails when nothing matches', async () => {
  const tagged = { 'b/case.json': { case: 'portproof.case/1', tags: ['Rails'] } };
  const paths = [folderWith({ ...fixture('a'), ...fixture('b'), ...fixture('on-rails'), ...tagged })];
  expect((await runCorpus({ paths, impl, filter: 'RAILS' })).cases.map(({ id }) => id)).toEqual(['b', 'on-rails']);
  expect((await runCorpus({ paths, impl, filter: 'django' })).verdict).toEqual({
    pass: false,
    reasons: ['no case ran'],
  });
});

it('gives one report whether it runs alone, in jobs or in shards, and keeps the two kinds of figure apart', async () => {
  const line = (id, kind) =>
    labelledLine(
      id,
      [{ type: 'login', fields: { body: 'username' } }],
      `<!--${JSON.stringify({ result: { panel: note(kind) } })}-->`,
    );
  const root = folderWith({
    ...fixture('c/a'),
    ...fixture('c/b', { result: { panel: note('write', '/other') } }),
    'p.jsonl': [line('x', 'write'), line('y', 'read'), line('z', 'write')].join('\n'),
  });
  const run = (more) => runCorpus({ paths: [join(root, 'c'), join(root, 'p.jsonl')], impl, ...more });
  const timeless = (report) =>
    JSON.parse(JSON.stringify(report, (key, value) => (/^(ms|inferMs|createdAt)$/.test(key) ? 0 : value)));
  const single = await run();
  expect(single).toMatchObject({ fixtures: { cases: 2, strict: 87.5, unsafe: 0 }, labelled: { pages: 3, unsafe: 1 } });
  expect(schemaViolation('corpus-report', single)).toBeUndefined();
  expect(timeless(await run({ jobs: 2 }))).toEqual(timeless(single));

  const shards = await Promise.all(
    [3, 1, 2].map(async (index) => ({ name: `${index}`, report: await run({ shard: { index, count: 3 } }) })),
  );
  expect(timeless(mergeReports(shards))).toEqual(timeless(single));
});

it('refuses to merge the shards of two inferrers of one name, though they differ only in an import', async () => {
  const root = folderWith({ ...fixture('c/a'), ...fixture('c/b'), 'my inferrer.mjs': "import './prompt.mjs';" });
  const shard = async (index, prompt) => {
    writeFileSync(join(root, 'prompt.mjs'), prompt);
    const options = { paths: [join(root, 'c')], module: join(root, 'my inferrer.mjs'), shard: { index, count: 2 } };
    return { name: `${index}.json`, report: await runCorpus(options) };
  };
  const first = await shard(1, '// one\n');
  expect(mergeReports([first, await shard(2, '// one\r\n')]).cases).toHaveLength(2);
  const other = await shard(2, '// two\n');
  expect(() => mergeReports([first, other])).toThrow('ran different versions of');
});

describe('a resume file', () => {
  const timed = (answer) => async () => ({ reply: { status: 'result', result: { answer } }, ms: 1 });

  it('answers only for the same page, implementation and corpus', async () => {
    const root = folderWith({ 'mine.mjs': '// one' });
    const open = (corpus) =>
      Journal.open(join(root, 'answers'), resolveImplementation({ module: join(root, 'mine.mjs') }), corpus);
    await open('a mistyped path, so no answers');
    await (await open('c')).answer({ html: 'é' }, timed('old'));
    const again = await open('c');
    expect((await again.answer({ html: 'é' }, timed('new'))).reply.result.answer).toBe('old');
    expect((await again.answer({ html: 'edited' }, timed('new'))).reply.result.answer).toBe('new');
    await expect(open('another')).rejects.toMatchObject({ code: 'portproof_resume_mismatch' });
    writeFileSync(join(root, 'mine.mjs'), '// two');
    await expect(open('c')).rejects.toMatchObject({ code: 'portproof_resume_mismatch' });
  });

  it('outlives a change to a log that the command names, and not one to its prompt', async () => {
    const root = folderWith({ 'prompt.txt': 'one', 'old.log': '' });
    const [prompt, ...logs] = ['prompt.txt', 'old.log', 'new.log'].map((name) => join(root, name));
    const command = resolveImplementation({ impl: `ask --prompt=${prompt} --log ${logs.join(' 2>> ')}` });
    const ask = async (answer) =>
      (await Journal.open(join(root, 'answers'), command, [])).answer({ html: '' }, () => {
        for (const log of logs) writeFileSync(log, answer);
        return timed(answer)();
      });
    await ask('old');
    expect((await ask('new')).reply.result.answer).toBe('old');
    writeFileSync(prompt, 'two');
    await expect(ask('new')).rejects.toThrow(`another version of ${prompt}`);
  });

  it('is never a file that holds something else', async () => {
    const path = join(folderWith({ notes: 'mine' }), 'notes');
    await expect(Journal.open(path, resolveImplementation({ impl }), [])).rejects.toThrow(
      'is not a file that --resume wrote',
    );
    expect(readFileSync(path, 'utf8')).toBe('mine');
  });
});
