// A refused request changes nothing either, so a press that changed nothing is a read only if it was accepted.
import { shapeOf } from '../../../hardwire/bindings/index.js';
import type { Exchange } from '../browser/traffic.js';
import type { Activity, Control, View } from '../browser/view.js';
import type { Seed } from './seed.js';
import { mainExchange, parseJson } from './sent.js';
import { type Answer, MARK } from './task.js';

const REFUSAL = new RegExp(
  [
    "\\b(errors?|invalid|incorrect|wrong|fail(ed|ure)|denied|forbidden|refused|rejected|unauthori[sz]ed|expired|sorry|unable|required|missing|unknown|mismatch|already|locked|try again|too (short|long|many|few)|no such|must|cannot|(ca|could|did|does|do|is|was|wo)n['’]t|(could|did|does|do|may|is|was|are|were) not|not (allowed|permitted|valid|found|accepted|recogni[sz]ed|saved)|please (enter|select|choose|fill|provide|correct)|(nothing|no \\w+) (was |is )?(selected|chosen))\\b",
    'fehler|ungültig|falsch|erforderlich|verweigert|nicht (erlaubt|möglich|gefunden)|erreur|invalide|obligatoire|refusé|impossible|inválid|incorrect[oa]|obligatori|no se p|errore|non valid|\\berro\\b|\\bfout|ongeldig|błąd|nieprawidłow|ошибк|неверн|错误|失败|无效|エラー|失敗|無効|오류',
  ].join('|'),
  'iu',
);
/** A search may well say "not found", but none of these. */
const FLAT_REFUSAL =
  /\b(invalid|incorrect|denied|forbidden|unauthori[sz]ed|expired|is required|not (allowed|permitted|valid))\b/i;
const WARNING = /undo|revers|revert|recover|restor|\bsure\b|\?/i;
const EMPTY_ID = /[?&]ids?(\[\]|%5B%5D)?=(&|$)|"ids?":(""|\[\])/;
/** More new lines than this are a page, not a message. */
const MESSAGE_LINES = 6;

export interface Witnessed {
  /** Absent where an address was opened. */
  pressed?: { control: Control; typed: string[]; before: View; activity: Activity };
  after: View;
  exchanges: Exchange[];
  /** It sent something through a socket. */
  spoke: boolean;
  /** Errors that pages show with nothing pressed. */
  standing: ReadonlySet<string>;
  seed: Seed;
}

const refusal = (reason: string, quoted?: string): Answer => ({
  refused: quoted === undefined ? reason : `${reason}: “${quoted.slice(0, 160)}”`,
});

export const isRedirect = ({ status }: Exchange): boolean => status >= 300 && status < 400 && status !== 304;

function errorInJson({ body }: Exchange): boolean {
  const reply = parseJson(body);
  if (typeof reply !== 'object' || reply === null) return /^(-1|0|false)$/.test(body.trim());
  return Object.entries(reply).some(
    ([key, value]) =>
      (/^(errors?|err|error_?message|exception)$/i.test(key) &&
        Boolean(value) &&
        !/^(\[\]|\{\})$/.test(JSON.stringify(value))) ||
      (/^(ok|success|valid|accepted)$/i.test(key) && value === false) ||
      (/^(status|result|message)$/i.test(key) &&
        typeof value === 'string' &&
        (/^fail/i.test(value) || REFUSAL.test(value))),
  );
}

function refusalOnTheWire(exchanges: Exchange[]): Answer | undefined {
  const main = mainExchange(exchanges);
  const telling = exchanges.filter((one) => one === main || one.document);
  const failed = telling.find(({ status }) => status === 0 || status >= 400);
  if (failed) return refusal(failed.status === 0 ? 'the app gave no answer' : `the app answered ${failed.status}`);
  return main && errorInJson(main) ? refusal('the app answered with an error', main.body) : undefined;
}

/** The forms and buttons that were not to be seen before. */
function revealed(before: View, after: View): Control[] {
  const shape = (control: Control): string =>
    shapeOf({ page: before.url, steps: [control] }) + control.fields.filter(({ visible }) => visible).length;
  const shown = (view: View): Control[] =>
    view.controls.filter(({ visible, plain, type }) => visible && !plain && type !== 'link');
  const known = new Set(shown(before).map(shape));
  return shown(after).filter((control) => !known.has(shape(control)));
}

function judgePress(seen: Witnessed, { control, typed, before, activity }: NonNullable<Witnessed['pressed']>): Answer {
  const { after, exchanges, standing, seed } = seen;
  const main = mainExchange(exchanges);
  const redirected = exchanges.some(isRedirect);
  const acts = seen.spoke || (main !== undefined && (main.method !== 'GET' || redirected));
  const [known, knownErrors] = [new Set(before.lines), new Set(before.errors)];
  const lines = [...after.lines.filter((line) => !known.has(line)), ...activity.alerts];
  const errors = after.errors.filter((text) => !knownErrors.has(text) && !standing.has(text));
  const [error] = errors;
  const offered = revealed(before, after);
  const inputs = control.fields.filter(({ visible, rows }) => visible && !rows);
  const cameBack = (one: Control): boolean =>
    inputs.length > 0 && inputs.every(({ name }) => one.fields.some((field) => field.visible && field.name === name));

  if (activity.invalid[0] !== undefined && !main) return refusal('it could not be filled in', activity.invalid[0]);
  if (activity.outside[0] !== undefined && !acts && offered.length === 0)
    return refusal(`it goes to ${activity.outside[0]}`);
  if (exchanges.some(({ download }) => download)) return { shown: 'file' };
  // A confirmation may well warn in red. A page that reports a failure may well have other buttons too.
  const asksMore = offered.some((one) => (main?.document ? one.method === 'POST' : true) && !cameBack(one));
  const isStill = ({ label, submitter, fields }: Control): boolean =>
    label === control.label && submitter?.name === control.submitter?.name && fields.length >= control.fields.length;
  const failed =
    acts &&
    errors.length > 0 &&
    (!main?.document ||
      after.controls.some(isStill) ||
      errors.some((text) => REFUSAL.test(text) && !WARNING.test(text)));
  if (asksMore && !redirected && !failed) return { shown: 'controls' };
  if (error !== undefined && (acts || control.fields.length > 0)) return refusal('the page showed an error', error);

  const message = lines.length <= MESSAGE_LINES ? lines : lines.slice(0, 3);
  const complaint = message.find((line) => line.length < 240 && REFUSAL.test(line));
  // Results and previews come with remarks, such as "not found" and "not saved yet".
  const previews =
    control.fields.some(({ type }) => type === 'textarea') &&
    !redirected &&
    lines.some((line) => line !== complaint && line.includes(MARK));
  const remarks = previews || (main?.method === 'GET' && (!redirected || lines.length > MESSAGE_LINES));
  if (complaint !== undefined && (!remarks || (FLAT_REFUSAL.test(complaint) && (previews || lines.length <= 3))))
    return refusal('the app said', complaint);
  if (!main && !seen.spoke) {
    if (control.type === 'form' && offered.length === 0) return { refused: 'the form was not sent', idle: true };
    if (activity.alerts[0] !== undefined && control.fields.length > 0)
      return refusal('the app said', activity.alerts[0]);
    const moved = activity.mutations > 0 || after.url !== before.url;
    return moved ? { shown: 'local' } : { refused: 'pressing it did nothing', idle: true };
  }
  if (
    main &&
    EMPTY_ID.test(`${new URL(main.url).search}&${main.sent.body}`) &&
    !control.fields.some(({ visible }) => visible)
  )
    return refusal('it named no record, and nothing changed');
  if (!acts) return { shown: 'page' };
  if (previews) return { shown: 'echo' };

  const samePage =
    after.url.split('?')[0] === before.url.split('?')[0] && after.controls.some(({ label }) => label === control.label);
  const filledIn = control.type === 'form' ? control.fields.length > 0 : typed.length > 0;
  const echoes = typed.some((text) => lines.some((line) => line.includes(text)));
  if (!redirected && lines.length > 0 && lines.some((line) => seed.isShownIn(line))) return { shown: 'data' };
  if (offered.length > 0 && !redirected) return { shown: 'controls' };
  if (echoes) return { shown: 'echo' };
  if (!control.visible && control.type !== 'link') return refusal('it was hidden, and nothing changed');
  if (!filledIn) return { shown: 'nothing' };
  // What was filled in may have been turned down in words that no list holds, or in none.
  const answered = lines.length > MESSAGE_LINES || (!redirected && lines.some((line) => /\d/.test(line)));
  if (samePage && !answered)
    return { ...refusal('the form came back, and nothing had changed', lines[0]), unspoken: true };
  if (control.fields.some(({ type }) => type === 'password' || type === 'file'))
    return { refused: 'it took a password or a file, and nothing changed', unspoken: true };
  const handedOn = typed.some((text) => [...new URL(after.url).searchParams.values()].includes(text));
  // A figure is a result. Mere thanks are also what a form for recovery gives to a name that it does not know.
  const figured = !redirected && lines.some((line) => line.length < 120 && /\d/.test(line));
  return { shown: typed.length > 0 && !handedOn && !figured ? 'mute' : 'nothing' };
}

/** The names of the fields that the page which came back finds fault with. */
export function faultedIn({ fields }: Control, { controls, errors }: View): string[] {
  const marked = new Set(controls.flatMap((one) => one.fields.flatMap(({ name, faulted }) => (faulted ? name : []))));
  const said = errors.join(' ').toLowerCase();
  const isNamed = (label = ''): boolean =>
    label.length > 2 && said.includes(label.toLowerCase().replace(/[\s:*]+$/, ''));
  const flagged = fields.filter(({ name }) => marked.has(name));
  return (flagged.length > 0 ? flagged : fields.filter(({ label }) => isNamed(label))).map(({ name }) => name);
}

export function judge(seen: Witnessed): Answer {
  const { pressed, after, exchanges, standing } = seen;
  const refused = refusalOnTheWire(exchanges);
  if (refused) return refused;
  if (pressed) return judgePress(seen, pressed);
  if (exchanges.some(({ download }) => download)) return { shown: 'file' };
  if (!exchanges.some(isRedirect)) return { shown: 'page' };
  const error = after.errors.find((text) => !standing.has(text));
  return error === undefined ? { shown: 'nothing' } : refusal('the page showed an error', error);
}
