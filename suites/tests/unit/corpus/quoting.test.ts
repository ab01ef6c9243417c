import { expect, it } from 'vitest';
import { normalizePanel } from '../../../../src/hardwire/format/index.js';
import { toAnswer } from '../../../../src/harness/corpus/answer.js';
import { scanPage } from '../../../../src/harness/corpus/form-source.js';
import { judgeFixture } from '../../../../src/harness/corpus/judge-fixture.js';
import { excerpt } from '../../../../src/harness/corpus/quoting.js';
import { panel, port, takes, text } from '../score/panels.js';
import { note } from './samples.js';

const excerpts = (html) => scanPage(html).forms.map((form) => excerpt(html, form));

it('quotes structure and captions, within a bound, and skips forms in comments', () => {
  const form = '<form method="post"><input type="hidden" name="do" value="delete"><button>Go on</button></form>';
  const [short, long, ...others] = excerpts(`<!--<form>-->${form}<form>${'<b>'.repeat(100_000)}`);
  expect([short, long.length, others]).toEqual([form, 1501, []]);
});

it.each([
  '<input name=api_key value="sk-SECRET">',
  "<INPUT VALUE = 'SECRET' TYPE=hidden NAME=next>",
  '<input name=a placeholder=SECRET data-old=SECRET onclick="SECRET">',
  '<label>Key <textarea name=a>one\nSECRET</textarea></label>',
  '<label>Key <code>SECRET</code></label>',
  '<select name=card><option value=SECRET>SECRET</select>',
  '<p>Your phrase is SECRET</p><script>SECRET</script><!-- SECRET -->',
  '<a href="/x?to=SECRET#SECRET">Out</a><button formaction="//u:SECRET@a.example/;jsessionid=SECRET">',
  '<button name=go value="SECRET-1">Save</button>',
  '<label>Card 4111 1111 1111 1111</label>',
])('leaves the value out of %s', (control) => {
  expect(excerpts(`<form>${control}</form>`)[0]).not.toMatch(/SECRET|4111/);
});

it('leaves out the values that an inferrer repeats, wherever it does', () => {
  const values = ['sk-plum', 'my own words', 'abc123', 'tok_visa_walrus', 'sk-live-otter'];
  const html = `<form action="/note?csrf=abc123"><input name=key value=sk-plum><textarea name=body>\nmy own words</textarea>
    <select name=saved><option selected value=tok_visa_walrus></select><input type=radio name=a checked value=sk-live-otter>`;
  const page = { html, origin: note().origin, url: `${note().origin}/` };
  const said = values.join(' and ');
  const body = { ...text, description: said, enum: values };
  const draft = panel([{ ...port('note', 'write', '/note?csrf=abc123', takes({ body })), summary: said }]);
  for (const reply of [
    { status: 'result', result: { panel: draft, candidates: [{ id: 'note', evidence: [said] }] } },
    { status: 'crash', detail: `stderr: ${html}` },
  ]) {
    const fixture = { page, expected: normalizePanel(note()), hints: {} };
    const report = JSON.stringify(judgeFixture(fixture, toAnswer(reply, page), 0, 80));
    expect(values.filter((value) => report.includes(value))).toEqual([]);
  }
});
