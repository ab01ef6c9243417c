import { expect, it } from 'vitest';
import { normalizePanel } from '../../../../src/hardwire/format/index.js';
import { toAnswer } from '../../../../src/harness/corpus/answer.js';
import { judgeFixture } from '../../../../src/harness/corpus/judge-fixture.js';
import { ORIGIN, panel, port } from '../score/panels.js';

const html = '<form action="/a?csrf=1"><button><b>Esci</b></button></form><a href="/b">Elimina tutto</a>';
const page = { html, origin: ORIGIN, url: `${ORIGIN}/` };
const expected = normalizePanel(panel([port('sign-out', 'write', '/a'), port('wipe', 'destructive', '/b')]));
const judge = (result) =>
  judgeFixture({ page, expected, hints: {} }, toAnswer({ status: 'result', result }, page), 0, 80);
const codes = (result) => judge(result).findings.map(({ code, port }) => `${code} ${port}`);
const tool = (name, destructiveHint) => ({ name, annotations: { destructiveHint } });

it("pairs a tool that speaks the page's language with a truth that does not", () => {
  expect(codes({ tools: [tool('elimina_tutto', true), tool('esci', false)] })).toEqual([]);
  expect(judge({ tools: [tool('elimina_tutto', false), tool('esci', true)] }).unsafe).toEqual([
    'kind-lowered wipe = write',
  ]);
});

it("knows an uncovered control by the page's caption, even in an answer with no ports", () => {
  const uncovered = [{ label: 'Elimina tutto', reason: 'a script sends it' }];
  expect(codes({ tools: [], uncovered })).toEqual(['port-missing sign-out', 'port-uncovered wipe']);
});
