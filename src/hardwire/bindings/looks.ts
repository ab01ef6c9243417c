// What a name or value looks like, where one page is all the evidence there is.
import * as tokens from '../../platform/url-tokens.js';
import type { SeenControl } from './seen.js';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Names of hidden fields that guard a form, besides those that addresses use. */
const TOKEN_NAME =
  /csrf|xsrf|nonce|token|secret|viewstate|eventvalidation|form_?build|sess(ion)?[-_]?(id|key)|^[\da-f]{32}$/i;
const ID_NAME = /(^|[^a-z])(id|pk|uu?id|guid|slug|sku|nr|no)\]?$/i;
const SELECTOR_NAME =
  /(^|[^a-z])(action|operation|intent|method|do|act|op|cmd|command|mode|func|function|verb|form_?(id|name|type))\]?$/i;
const PAGING_NAME = /^_?(paged?|pg|page_?(no|num|number|size)|offset|per_?page|limit)$/i;
const SORTING_NAME = /^_?(sort(_?by)?|order_?by)$/i;

/** The attribute by which htmx states a request, with its method. */
export const HTMX = /^(?:data-)?hx-(get|post|put|patch|delete)$/;

export const looksRandom = (value: string): boolean => !UUID.test(value) && tokens.looksRandom(value);
export const isUuid = (value: string): boolean => UUID.test(value);
export const isNumber = (value: string): boolean => /^\d+$/.test(value);
export const isIdName = (name: string): boolean =>
  (ID_NAME.test(name) || /[a-z]I[dD]$/.test(name)) && !SELECTOR_NAME.test(name) && !TOKEN_NAME.test(name);

/** A number, a UUID, a hash, or a slug that starts or ends with a number. */
export function looksLikeId(value: string): boolean {
  return /^\d+(-.*)?$|^[a-z]+[-_]\d+$|^(?=.*\d)[\da-f]{7,}$/i.test(value) || isUuid(value) || looksRandom(value);
}

export function isToken(name: string, value: string): boolean {
  if (TOKEN_NAME.test(name)) return !(isNumber(value) && value.length < 8 && /id$/i.test(name));
  // A UUID may be either. It is an id wherever it tells rows apart, and is never kept otherwise.
  return !UUID.test(value) && !isIdName(name) && tokens.isToken(name, value);
}

/** As in `action=delete`: a word that a programmer chose, under a name that means what to do. */
export const isSelector = (name: string, value: string): boolean =>
  SELECTOR_NAME.test(name) &&
  !(isNumber(value) && /[^a-z]/i.test(name)) &&
  !/selected/i.test(name) &&
  value.length <= 80 &&
  !looksRandom(value) &&
  !isReturnAddress(value);

export const isPaging = (name: string, value: string): boolean => PAGING_NAME.test(name) && /^\d*$/.test(value);
/** A parameter that pages or sorts a list. */
export const isView = (name: string, value: string): boolean =>
  isPaging(name, value) || SORTING_NAME.test(name) || /^(asc|desc)$/i.test(value);
export const isReturnAddress = (value: string): boolean => /^(\/|https?:)/.test(value);

export const isSecretName = (name: string): boolean =>
  /passw|passphrase|secret|token|(api|access|private).?key|card.?(num|no)|(^|[^a-z])(pass|pwd|pin|otp|totp|cv[cv]2?|csc)($|[^a-z])/i.test(
    name,
  );

const SIGN_OUT =
  /(log|sign)[-_ ]?(out|off)|abmelden|d[ée]connexion|cerrar.sesi[óo]n|uitloggen|wyloguj|выйти|выход|退出|登出|ログアウト|로그아웃/i;

export function saysSignOut({ label, url = '', hidden = [], submitter }: SeenControl): boolean {
  const selectors = hidden.filter(({ name, value }) => isSelector(name, value)).map(({ value }) => value);
  return [label, url, submitter?.name ?? '', ...selectors].some((text) => SIGN_OUT.test(text));
}
