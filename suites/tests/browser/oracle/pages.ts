import fc from 'fast-check';

/** Becomes the token's position, so that no two buttons share a label and most controls differ in name. */
const N = '§';

const attribute = (name: string, ...values: string[]) => fc.constantFrom(...values).map((v) => ` ${name}="${v}"`);
const sometimes = (oneIn: number, text: fc.Arbitrary<string>) =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant('') }, text);
const flag = (oneIn: number, name: string) => sometimes(oneIn, fc.constant(` ${name}`));
const join = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const several = (part: fc.Arbitrary<string>, minLength: number, maxLength: number) =>
  fc.array(part, { minLength, maxLength, size: 'max' }).map((all) => all.join(''));

const ACTIONS = [
  '',
  '/x',
  'x/../y?kept=1&amp;b=2',
  '?only=query',
  '/x#part',
  ' /padded path/é ',
  '//other.example/x',
  'https://other.example:443/x?a=1',
  'http://plain.example/x',
];
const METHODS = ['post', 'POST', 'get', 'put', '', 'dialog'];
const ENCODINGS = ['multipart/form-data', 'MULTIPART/Form-Data', 'application/json'];

const enctype = sometimes(3, attribute('enctype', ...ENCODINGS));
const form = join(
  '<form',
  sometimes(2, attribute('id', 'f', 'g')),
  sometimes(2, attribute('action', ...ACTIONS)),
  fc.oneof(
    { weight: 3, arbitrary: join(attribute('method', ...METHODS), enctype) },
    { weight: 3, arbitrary: join(fc.constantFrom(' method=post', ''), enctype) },
    fc.constant(' method=post enctype=text/plain'),
  ),
  sometimes(6, attribute('accept-charset', 'UTF-8', 'bogus ISO-8859-1', 'Shift_JIS')),
  '>',
);

const common = join(sometimes(7, attribute('form', 'f', 'g', 'nowhere', '')), flag(12, 'disabled'));
const name = attribute('name', `n${N}`, `row[${N}][x]`, `é ${N}`, `${N}.&quot;`);
const value = sometimes(2, attribute('value', '', 'v', ' a &amp; b ', 'one&#10;two', 'ü'));
const option = join(
  '<option',
  sometimes(2, attribute('value', '', '1', '2', 'x y')),
  flag(4, 'selected'),
  flag(6, 'disabled'),
  '>',
  fc.constantFrom('Red', ' Pale \n green ', 'Blue'),
);
const options = several(
  fc.oneof(option, option, join('<optgroup', flag(2, 'disabled'), '>', option, '</optgroup>')),
  0,
  4,
);

const field = fc.oneof(
  join(
    '<input',
    sometimes(2, attribute('type', 'text', 'SEARCH', 'tel', 'bogus')),
    name,
    value,
    flag(8, 'readonly'),
    flag(8, 'required'),
    common,
    '>',
  ),
  join(
    '<input',
    attribute('type', 'email', 'url', 'number', 'range', 'date', 'color', 'file'),
    name,
    value,
    common,
    '>',
  ),
  join('<input type=hidden', fc.oneof(name, attribute('name', 'twice', '_charset_')), value, common, '>'),
  join('<input type=checkbox', name, value, flag(2, 'checked'), common, '>'),
  join(`<input type=checkbox name="box[]" value="b${N}"`, flag(2, 'checked'), common, '>'),
  join(`<input type=radio name=pick value="r${N}"`, flag(3, 'checked'), common, '>'),
  join(`<input type=hidden name=twin${N} value=0><input type=checkbox name=twin${N} value=1`, flag(2, 'checked'), '>'),
  join('<input name="line[]"', value, common, '>'),
  join('<input', sometimes(2, name), ` dirname=dir${N}`, common, '>'),
  join('<select', name, flag(3, 'multiple'), sometimes(6, attribute('size', '3')), common, '>', options, '</select>'),
  join('<textarea', name, common, '>', fc.constantFrom('', '\nfirst\r\nsecond', '<input name=inert>'), '</textarea>'),
);

const submitter = join(
  sometimes(2, attribute('name', `b${N}`, 'press')),
  sometimes(4, attribute('formaction', ...ACTIONS)),
  sometimes(4, attribute('formmethod', ...METHODS)),
  sometimes(6, attribute('formenctype', ...ENCODINGS)),
  common,
);
const button = fc.oneof(
  join(
    '<button',
    sometimes(3, attribute('type', 'submit', 'bogus', 'button', 'reset')),
    submitter,
    ` value=v${N}>Go ${N}</button>`,
  ),
  join(`<input type=submit value="Go ${N}"`, submitter, '>'),
  join(`<input type=image alt="Go ${N}"`, submitter, '>'),
);

const structure = fc.constantFrom(
  ...['div', 'p', 'b', 'a', 'label', 'table', 'tr', 'td', 'fieldset', 'legend', 'noscript'].flatMap((tag) => [
    `<${tag}>`,
    `</${tag}>`,
  ]),
  '</form>',
  '<table><tr><td>',
  '</td></tr></table>',
  '<fieldset disabled>',
  '<fieldset disabled><legend>',
  '<span id=f></span>',
  '<template><input name=inert></template>',
  '<!-- <input name=inert> -->',
);

const token = fc.oneof(
  { weight: 5, arbitrary: field },
  { weight: 2, arbitrary: button },
  { weight: 5, arbitrary: structure },
  { weight: 1, arbitrary: form },
);

/** Forms as real pages wrap them, some in ways that the parser cannot nest. */
const WRAPPINGS = [
  ['', '', '</form>'],
  ['<table>', '<tr><td>', '</td></tr></form></table>'],
  ['<table><tr>', '<td>', '</td></tr></table></form>'],
  ['<div>', '</div>', '</form>'],
  ['<b><div>', '', '</b></div>'],
];
const block = fc
  .tuple(fc.constantFrom(...WRAPPINGS), form, several(token, 1, 9), button, several(token, 0, 2))
  .map(
    ([[before, within, after], start, content, last, outside]) =>
      before + start + within + content + last + after + outside,
  );

export const pages = join(
  '<!DOCTYPE html><meta charset=utf-8>',
  sometimes(4, fc.constantFrom('<base href="/base/">', '<base href="https://base.example/b/?q">')),
  several(block, 1, 3),
).map((html) => {
  let position = 0;
  // A hidden field and the checkbox after it share their number.
  const numbered = html.replace(/(<input type=hidden name=twin[^>]*>)?<[^<]*/g, (tag) =>
    tag.replaceAll(N, String(++position)),
  );
  // Chromium departs from the standard here: it serialises text/plain by the form's method, and not the button's.
  return html.includes('text/plain') ? numbered.replace(/ formmethod="\w*"/g, '') : numbered;
});
