import { fitsAddress, relativeTo } from '../../bindings/address.js';
import { findControls, labelTest } from '../../bindings/find.js';
import { saysSignOut } from '../../bindings/looks.js';
import type { SeenControl } from '../../bindings/seen.js';
import type { Values } from '../../bindings/template.js';
import type { Binding } from '../../bindings/types.js';
import { attribute } from '../../infer/page/element.js';
import type { Landing } from '../../site/landing.js';
import type { ServedPage } from '../../site/served-page.js';
import { noticesOn } from './notices.js';

const SIGN_IN_PATH = /\b(\w*_)?(user)?(log|sign)[-_]?(in|on)(?![\w-])|sessions?\/new|\/auth\/?( |$)/i;
/** A page that is little more than its form has at most so many runs of text. */
const BARE_PAGE = 60;
const MAX_LINES = 10;
const INVALID_CLASS = /(^|\s)(is-|input-(validation-)?|field-)?(invalid|error)(\s|$)/;
const SUCCESS = /saved|success|added|created|updated|deleted|removed|sent|done|thank/i;
const COMPLAINT =
  /\b(errors?|invalid|incorrect|wrong|failed|required|missing|must|may not|(is|are) (blank|empty|taken)|unable|sorry|cannot|can’t|can't|could ?not|couldn't|not (allowed|valid|saved|permitted)|(does|do)( not|n't) match|too (long|short|many|large|small)|already|expired|denied|please (enter|fill|choose|select|correct|provide)|fehler|ungültig|erforderlich|erreur|invalide|obligatoire|obligatorio|inválido|ошибка)\b/i;

/** An address's path, and the action that its query selects. */
const routeOf = (address: string): string => address.replace(/\?.*?(do|action)=|\?.*/, ' ');

/** Whether a page asks the user to sign in, where `page` was asked for. */
export function isSignIn({ url, redirected, page }: Landing, asked: string, signIn: string | undefined): boolean {
  const address = relativeTo(url.origin, url.href);
  const expected = fitsAddress(asked, {}, address);
  const offersSignOut = (): boolean => page?.controls().some(({ control }) => saysSignOut(control)) ?? false;
  const led = redirected && !expected && SIGN_IN_PATH.test(routeOf(address));
  const boxes = page?.scan.controls.filter(({ type }) => type === 'password') ?? [];
  if (led && (boxes.length === 1 || !offersSignOut())) return true;
  if (!page || boxes.length !== 1 || offersSignOut()) return false;
  const known = signIn !== undefined && address.replace(/\?[^#]*/, '') === signIn;
  return (
    (known && (redirected || !SIGN_IN_PATH.test(asked))) ||
    (page.scan.text.runs.filter((run) => run.trim()).length < BARE_PAGE && !SIGN_IN_PATH.test(asked))
  );
}

/** Whether a page is as guests see it: it offers a way in, and none out. */
export function isGuestView({ page }: Landing): boolean {
  const controls = page?.controls().map(({ control }) => control) ?? [];
  const leadsIn = ({ label, url = '' }: SeenControl): boolean =>
    /^(log|sign) ?in$/i.test(label) || SIGN_IN_PATH.test(routeOf(url.replace(/^\w+:\/\/[^/]*/, '')));
  return controls.some(leadsIn) && !controls.some(saysSignOut);
}

const linesOf = (page: ServedPage | undefined): string[] =>
  page?.scan.text.runs.map((run) => run.trim()).filter(Boolean) ?? [];

const invalidFields = (page: ServedPage | undefined): number =>
  page?.scan.controls.filter(
    ({ element }) =>
      attribute(element, 'aria-invalid') === 'true' || INVALID_CLASS.test(attribute(element, 'class') ?? ''),
  ).length ?? 0;

/** The page's own words for why it did not accept a form, if it did not. What it said before the press is no answer. */
export function complaintOn(
  { page, redirected, url }: Landing,
  before: ServedPage | undefined,
  { steps, kind }: Binding,
  args: Values,
): string | undefined {
  const step = steps.at(-1);
  if (!page || !step || (kind === 'read' && step.type !== 'form')) return undefined;
  const hasForm = (): boolean =>
    findControls(
      step,
      args,
      page.controls(labelTest(step)).map(({ control }) => control),
      url.origin,
    ).length > 0;
  const cameBack = (): boolean => !redirected && hasForm();
  const typed = Object.values(args)
    .flat()
    .filter((value) => typeof value === 'string')
    .map((text) => text.trim())
    .filter((text) => COMPLAINT.test(text));
  const complains = (text: string): boolean =>
    COMPLAINT.test(typed.reduce((rest, own) => rest.replaceAll(own, ''), text));

  const notices = noticesOn(page);
  const old = new Set(before && notices.length > 0 ? noticesOn(before).map(({ text }) => text) : []);
  // A page that is read without its scripts may say that it needs them.
  const fresh = notices.filter(({ text }) => !old.has(text) && !(step.type === 'link' && /javascript/i.test(text)));
  const errors = fresh.filter(({ tone, text }) => {
    const says = tone === 'error' || (tone !== 'field' && complains(text) && !/success/i.test(text));
    return says
      ? kind !== 'read' || cameBack()
      : (tone === 'field' || (tone === 'alert' && !SUCCESS.test(text))) && cameBack();
  });
  if (errors.length > 0) return errors.map(({ text }) => text).join('\n');
  // A link may lead to another page, all of whose text is new.
  const left = step.type === 'link' && url.href !== before?.address.url.href;
  if (kind === 'read' || left) return undefined;
  const marked = invalidFields(page) > invalidFields(before);
  // A site that keeps its message in the session leads back to the form's own page.
  const stayed = !redirected || url.href === before?.address.url.href;
  if (!marked && (fresh.length > 0 || !stayed)) return undefined;
  const seen = new Set(linesOf(before));
  const said = linesOf(page).filter((line) => line.length < 200 && !seen.has(line) && (marked || complains(line)));
  if ((said.length === 0 && !marked) || !hasForm()) return undefined;
  return said.slice(0, MAX_LINES).join('\n') || 'A field is marked as invalid.';
}
