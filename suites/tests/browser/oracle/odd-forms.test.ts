import { expect, test } from 'vitest';
import { expectSameSubmission, loadPage, targetsOf } from './oracle.js';
import { useRecorder } from './recorder.js';

const posted = (controls: string) => `<meta charset=utf-8><form method=post>${controls}<button>Go</button></form>`;
const declared = (charset: string) => `<meta charset=${charset}><form><input name=a><button>Go</button></form>`;

/** What the generator does not make. */
const PAGES = {
  'ranges whose default is off their steps': posted(
    '<input type=range name=a min=3 max=10 step=4 value=9><input type=range name=b min=5 max=1>',
  ),
  'addresses with spaces round them': posted(
    '<input type=email multiple name=a value="a@b.example , c@d.example"><input type=url name=b value=" http://x.example/ ">',
  ),
  'one name on controls of several types': posted(
    '<input name=a><select name=a><option>1<option>2</select><input type=checkbox name=a value=c>',
  ),
  'one name on hidden and visible controls': posted(
    '<input type=hidden name=a value=1><input name=a value=2><input type=hidden name=a value=3>',
  ),
  'two lists of one name': posted(
    '<select name=a><option>1<option>2</select><select name=a><option>3<option>4</select>',
  ),
  'markup inside a list': posted(
    '<select name=a><div><option>1</option></div><hr><option label=x><b>2</b></option></select>',
  ),
  'names that objects and forms already have': posted(
    '<input name=__proto__><input name=action><input name=elements><input name=submit>',
  ),
  'a multipart body in a legacy encoding': posted('<input name="é予"><input type=hidden name=_charset_>').replace(
    '<form',
    '<form accept-charset=iso-8859-1 enctype=multipart/form-data',
  ),
  'radios of one name and value': posted('<input type=radio name=a value=1><input type=radio name=a value=1>'),
  'a control inside a datalist': posted('<datalist><input name=a value=1></datalist>'),
  'defaults that are no dates or times': posted(
    '<input type=date name=a value=2023-02-30><input type=time name=b value=25:00><input type=datetime-local name=c value="2020-01-01 10:00:00">',
  ),
  "text in the action's query, in a legacy encoding":
    '<meta charset=windows-1251><form method=post action="/x?q=&#1078;"><input name=a><button>Go</button></form>',
  'a page in EUC-KR': declared('euc-kr'),
  'a page in GB2312': declared('gb2312'),
};

const recorder = useRecorder();

test.each(Object.keys(PAGES))('Chromium sends what is built for %s', async (name) => {
  const { candidates, page } = await loadPage(recorder, 'https://forms.example/', Buffer.from(PAGES[name]));
  expect(candidates).toHaveLength(1);
  await expectSameSubmission(recorder, candidates[0], targetsOf(candidates[0], page));
});
