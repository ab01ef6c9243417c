import fc from 'fast-check';
import { parse, serialize } from 'parse5';
import { expect, test } from 'vitest';
import { panelDigest } from '../../../../src/hardwire/format/index.js';
import { toPanelDraft } from '../../../../src/hardwire/infer/index.js';
import { parseDocument } from '../../../../src/hardwire/infer/page/parse.js';
import { button, get, hidden, infer, only } from './pages.js';

const RUNS = { seed: 20, numRuns: Number(process.env.PROPERTY_RUNS ?? 400) };
const pick = (list: string) => fc.constantFrom(...list.split(' '));

const word = fc.oneof(
  pick(
    'Delete Search Save Cancel pay post get dialog action _method q a a[] __proto__ constructor toString password -1 any 0.5 // /x?y=1 https://[ javascript:x mailto:a 删除 utf-16 sjis open',
  ),
  pick('checkbox radio hidden submit image file number range password reset'),
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.constantFrom('', '\ud800', 'long-'.repeat(150), '😀'.repeat(300)),
);
const attribute = fc
  .tuple(
    pick(
      'name name type type value action method formaction formmethod form id for href data-method multiple required disabled checked step min pattern toolname tooldescription aria-labelledby accept-charset shadowrootmode title',
    ),
    word,
    pick('" \' '),
  )
  .map(([name, value, quote]) => ` ${name}=${quote}${value}${quote}`);
const tagName = pick(
  'form form form input input input input button button select option textarea label fieldset legend table tr td a b p div h1 base template svg noscript',
);
const piece = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.tuple(tagName, fc.array(attribute, { maxLength: 4 })).map(([tag, all]) => `<${tag}${all.join('')}>`),
  },
  { weight: 2, arbitrary: tagName.map((tag) => `</${tag}>`) },
  { weight: 2, arbitrary: word },
  fc.constantFrom(
    '\r\n',
    '\r',
    '\n',
    ' ',
    '\n \t\f',
    '\0',
    '&amp;',
    '&not',
    '<',
    '<!--',
    '-->',
    '<script>',
    '</script>',
    '<style>',
    '</style>',
    '<pre>',
    '<P Id="a\r\nb">',
  ),
);
const page = fc.array(piece, { maxLength: 50, size: 'max' }).map((pieces) => pieces.join(''));

test('any HTML gives a valid draft or a coded error, and the same one each time', () => {
  let drafted = 0;
  fc.assert(
    fc.property(page, (html) => {
      const report = infer(html);
      expect(infer(html)).toEqual(report);
      if (report.candidates.length === 0) {
        expect(() => toPanelDraft(report)).toThrow('hardwire_infer_failed');
        return;
      }
      drafted++;
      expect(panelDigest(toPanelDraft(report))).toMatch(/^sha256:/);
      for (const { parameters, request } of report.candidates) {
        expect(Object.keys(request.fields)).toEqual(Object.keys(parameters.properties));
        for (const key of Object.keys(request.fields)) expect(key).toMatch(/^[A-Za-z_]\w{0,63}$/);
      }
    }),
    RUNS,
  );
  expect(drafted).toBeGreaterThan(RUNS.numRuns / 8);
});

test('the extended parser builds the tree that parse5 builds', () => {
  fc.assert(
    fc.property(page, (html) => {
      expect(serialize(parseDocument(`<p>${html}`))).toBe(serialize(parse(`<p>${html}`, { scriptingEnabled: false })));
    }),
    RUNS,
  );
});

test('a destructive or paying word in the submitter, action or selector is never a read', () => {
  const search = '<input type=search name=q>';
  const places = [
    (verb: string, label: string) => get(search + button(label, `name=do value=${verb}`)),
    (verb: string, label: string) => get(search + button(label), `/search/${verb}`),
    (verb: string, label: string) => get(search + button(label, `formaction=/items/${verb}.php`)),
    (verb: string, label: string) => get(search + hidden('action', verb) + button(label)),
    (verb: string, label: string) => get(search + button(`${label} and ${verb}`)),
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...places),
      pick('delete remove destroy purge deleteAll pay purchase place_order'),
      pick('Search Preview View Export Go'),
      (place, verb, label) => {
        expect(['destructive', 'payment']).toContain(only(place(verb, label)).kind);
      },
    ),
    { ...RUNS, numRuns: 200 },
  );
});
