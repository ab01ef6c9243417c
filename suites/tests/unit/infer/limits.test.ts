import { expect, test } from 'vitest';
import { inferFromHtml, toPanelDraft } from '../../../../src/hardwire/infer/index.js';
import { button, infer, ORIGIN, post } from './pages.js';

const repeat = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join('');
const form = post(`<input name=a>${button('Save')}`);
const withAttributes = (count: number) => `<p ${repeat(count, (at) => `a${at} `)}>`;

test.each([
  ['over 8 MiB', 'é'.repeat(4 * 2 ** 20 + 1), 'larger than 8 MiB'],
  ['nested 513 deep', '<div>'.repeat(513), 'deeper than 512'],
  ['nested too deeply after 3 MiB', '<p>Some text</p>'.repeat(200_000) + '<div>'.repeat(513), 'deeper than 512'],
  ['with 1,001 attributes on a tag', withAttributes(1001), 'over 1000 attributes'],
  [
    'that multiplies its formatting tags',
    `<p>${repeat(400, (at) => `<b id=${at}>`)}${'<p>x'.repeat(1000)}`,
    'repeated too often',
  ],
  ['that is no string', undefined as unknown as string, 'must be a string'],
])('a page %s is refused', (_, html, detail) => {
  expect(() => infer(html)).toThrow(
    expect.objectContaining({ code: 'hardwire_infer_failed', path: 'html', detail: expect.stringContaining(detail) }),
  );
});

test.each([
  ['of 8 MiB', form.padEnd(8 * 2 ** 20, 'x')],
  ['of 3 MiB with misnested tags', `<table>a<b><tr><td><i><p>b</i></table></b>${form}`.padEnd(3 * 2 ** 20, ' ')],
  ['nested 512 deep', form + '<div>'.repeat(512)],
  ['with 1,000 attributes on a tag', form + withAttributes(1000)],
])('a page %s is read', (_, html) => {
  expect(infer(html).candidates).toHaveLength(1);
});

test('a bad origin or address, and an empty draft, are coded errors', () => {
  expect(() => inferFromHtml(form, { origin: 'site.example' })).toThrow('hardwire_origin_invalid');
  expect(() => inferFromHtml(form, { origin: ORIGIN, url: 'file:///x' })).toThrow('hardwire_infer_failed at url');
  expect(() => toPanelDraft(infer('<p>Nothing</p>'))).toThrow('hardwire_infer_failed at candidates');
});

test('a thousand rows do not crowd out the form after them, and a note counts what is left out', () => {
  const report = infer(repeat(1000, (row) => post(button('Delete'), `/rows/${row}`)) + post(button('Place order')));
  const { ports } = toPanelDraft(report);
  expect(ports).toHaveLength(256);
  expect(ports.map(({ id }) => id)).toContain('place-order');
  expect(report.notes.join()).toContain('745 of 1001 operations were left out');
});

test('rows that differ only in a hidden value are one operation', () => {
  expect(
    infer(repeat(50, (row) => post(`<input type=hidden name=id value=${row}>${button('Delete')}`))).candidates,
  ).toHaveLength(1);
});

test('a vast form with many buttons still gives a valid draft, with the other form in it', () => {
  const fields = repeat(2100, (at) => `<input name=f${at} required title="${'long '.repeat(80)}">`);
  const report = infer(
    post(fields + repeat(40, (at) => button('Save', `name=b${at}`))) + post(button('Log out'), '/out'),
  );
  expect(toPanelDraft(report).ports.map(({ id }) => id)).toContain('sign-out');
  expect(report.candidates[0]?.unsupported).toHaveLength(100);
});

test('forms that differ in a hidden value and in their label are two operations', () => {
  const row = (label: string) => post(`<input type=hidden name=state value=${label}>${button(label)}`);
  expect(infer(row('Publish') + row('Archive')).candidates).toHaveLength(2);
});
