import { describe, expect, test } from 'vitest';
import { buildRequest, toPanelDraft } from '../../../../src/hardwire/infer/index.js';
import { button, hidden, infer, only, post, saving } from './pages.js';

const properties = (inner: string) => saving(inner).parameters.properties;
const keys = (inner: string) => Object.keys(properties(inner));

describe('faults reported of other form readers', () => {
  test('a multiple select offers values, not labels', () => {
    const { size } = properties('<select name=size multiple><option value=s>Small<option value=l>Large</select>');
    expect(size).toMatchObject({ type: 'array', items: { type: 'string', enum: ['s', 'l'] } });
  });

  test('a disabled fieldset drops its controls, but for those in its first legend', () => {
    expect(
      keys(
        '<fieldset disabled><legend><input name=a></legend><legend><input name=b></legend><input name=c></fieldset>',
      ),
    ).toEqual(['a']);
  });

  test('a checkbox without a value sends "on"', () => {
    expect(buildRequest(saving('<input type=checkbox name=a>'), { a: true }).body).toBe('a=on');
  });

  test('a button with formaction goes there', () => {
    expect(only(post(button('Save', 'formaction=/drafts'))).endpoint).toBe('/drafts');
  });

  test('a control outside the form belongs to the form that it names', () => {
    expect(
      only('<input name=a form=f><form id=f method=post><input name=b form=none></form>').request.fields,
    ).toHaveProperty('a');
    expect(keys('<input name=a><input name=b form=none>')).toEqual(['a']);
  });

  test('a name such as uids[] gets a key that clients accept, and goes back on the wire', () => {
    const found = saving('<input type=checkbox name="uids[]" value=1><input type=checkbox name="uids[]" value=2>');
    expect(buildRequest(found, { uids: ['2'] }).entries).toEqual([{ name: 'uids[]', value: '2' }]);
  });

  test('an enum holds neither the empty string nor numbers', () => {
    expect(properties('<select name=n><option value="">Pick<option>1<option>2</select>').n?.enum).toEqual(['1', '2']);
  });

  test('a form between table rows owns the controls that follow', () => {
    const html = '<table><form method=post><tr><td><input name=a></td></tr></form><tr><td><input name=b></table>';
    expect(Object.keys(only(html).parameters.properties)).toEqual(['a']);
  });

  test("Rails' hidden twin of a checkbox makes one boolean", () => {
    const found = saving(`${hidden('ok', '0')}<input type=checkbox name=ok value=1>`);
    expect(found.parameters.properties).toEqual({ ok: { type: 'boolean' } });
    expect(buildRequest(found, { ok: true }, { ok: '0' }).body).toBe('ok=0&ok=1');
  });

  test('a > inside a handler does not hide the method', () => {
    expect(only('<form onsubmit="return n > 0" method=post><input name=n></form>').request.method).toBe('POST');
  });
});

test.each([
  ['<input type=number name=a>', { type: 'integer' }],
  ['<input type=number name=a step=0.01>', { type: 'number' }],
  ['<input type=number name=a step=any>', { type: 'number' }],
  ['<input type=range name=a min=0.5>', { type: 'number' }],
  ['<input type=radio name=a value=x><input type=radio name=a value=y disabled>', { type: 'string', enum: ['x'] }],
  ['<input name=a><input name=a>', { type: 'array', items: { type: 'string' } }],
  ['<label for=i>Age *</label><input id=i name=a type=number min=18>', { description: 'Age. Minimum: 18.' }],
  ['<table><tr><td>Town:<td><input name=a></table>', { description: 'Town' }],
  ['<select name=a><option value=7>Red &amp; blue</select>', { description: 'Values: 7 (Red & blue).' }],
])('%s', (inner, schema) => {
  expect(properties(inner).a).toMatchObject(schema);
});

test('a list too long for an enum is a string, and the draft is valid', () => {
  const options = Array.from({ length: 65 }, (_, index) => `<option>v${index}`).join('');
  const [port] = toPanelDraft(infer(post(`<select name=a>${options}</select>`))).ports;
  expect(port?.parameters.properties.a).toEqual({ type: 'string', description: expect.stringContaining('65 values') });
});

test('keys are valid and distinct, and a valid name keeps its own', () => {
  const names = ['user[email]', 'user_email', '__proto__', 'constructor', '1st', 'имя', 'x'.repeat(70)];
  const { fields } = saving(names.map((name) => `<input name="${name}">`).join('')).request;
  expect(Object.values(fields).map(({ name }) => name)).toEqual(names);
  expect(fields.user_email?.name).toBe('user_email');
  for (const key of Object.keys(fields)) expect(key).toMatch(/^(?!__proto__$|constructor$)[A-Za-z_]\w{0,63}$/);
});

test.each([
  '<input type=password name=a>',
  '<input name=a placeholder=Contraseña>',
  '<input name=user_passwd>',
  '<input name=a autocomplete=new-password>',
  '<input type=number name=a autocomplete=one-time-code>',
  '<label>Card number <input name=a></label>',
  '<input name="card[cvc]">',
  '<input name="card[number]">',
  '<input name=api_key>',
])('%s is a secret', (inner) => {
  expect(Object.values(properties(inner))).toMatchObject([{ type: 'string', writeOnly: true }]);
});

test.each([
  '<input name="password_reset[email]">',
  '<label>Forgot your password? Enter your email <input name=a></label>',
  '<input name=passport>',
  '<input name=password_hint>',
  '<input type=checkbox name=show_password>',
])('%s is no secret', (inner) => {
  expect(Object.values(properties(inner)).map(({ writeOnly }) => writeOnly)).toEqual([undefined]);
});

test.each([
  '<input name=b style="display:none">',
  '<div style="position:absolute;left:-5000px" aria-hidden=true><input name=b tabindex=-1></div>',
  '<div hidden><input name=b tabindex=-1><input name=c tabindex=-1></div>',
  '<label>Leave this field blank <input name=b></label>',
  '<input name=honeypot>',
  '<input name=csrf_token value=abc>',
  '<input name=b readonly>',
  '<input name=b disabled>',
  '<template><input name=b></template><!-- <input name=c> --><script>"<input name=d>"</script>',
])('%s is no argument', (inner) => {
  expect(keys(`<input name=a>${inner}`)).toEqual(['a']);
});

test('a folded panel, a styled checkbox and noscript content stay arguments', () => {
  const inner =
    '<div hidden><input name=a><input name=b></div><input type=checkbox name=c class=sr-only><noscript><input name=d></noscript>';
  expect(keys(inner)).toEqual(['a', 'b', 'c', 'd']);
});

test('a file input is named in the candidate and in the notes', () => {
  const { candidates, notes } = infer(post('<input type=file name=photo><button>Upload</button>'));
  expect(candidates[0]?.unsupported).toEqual(['photo']);
  expect(notes.join()).toContain('photo');
});

test('no hidden value or password appears, but for the action', () => {
  const inner = `${hidden('csrf', 'SECRET1')}${hidden('id', 'SECRET2')}${hidden('action', 'rename')}<input type=password name=p value=SECRET3>`;
  const found = saving(inner);
  expect(JSON.stringify(found)).not.toContain('SECRET');
  expect(found.request).toMatchObject({
    hidden: ['csrf', 'id', 'action'],
    selector: { name: 'action', value: 'rename' },
  });
});
