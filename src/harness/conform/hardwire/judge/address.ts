import { type Findings, type Given, isStr } from './findings.js';

const hasForbidden = (text: string, marks: string): boolean =>
  [...text].some((char) => char <= ' ' || char === '\x7f' || marks.includes(char));

/** Editions of the URL Standard and of IDNA differ on other hosts, and an empty user name is a quirk. */
function parse(text: string, findings: Findings): URL | undefined {
  const [, authority = ''] = /^https?:\/\/([^/?]*)/.exec(text) ?? [];
  const url = URL.parse(text);
  if (url?.username || url?.password) return undefined;
  if (!/^[\w.:[\]à-öø-ÿ-]*$/.test(authority) || /xn--/i.test(authority)) findings.undecided = true;
  if (url && authority === '') findings.undecided = true;
  return url ?? undefined;
}

/** The normal form of an origin, or nothing if it breaks a rule. */
export function judgeOrigin(text: Given, findings: Findings): string | undefined {
  const need = (holds: boolean, requirement: string): boolean =>
    findings.need(holds, requirement, 'origin_invalid', 'origin');
  if (!need(isStr(text, 2048, /^https?:\/\//), 'ORIGIN-1') || typeof text !== 'string') return undefined;
  if (!need(!hasForbidden(text, '\\?#'), 'ORIGIN-2')) return undefined;
  const url = parse(text, findings);
  if (!need(url?.pathname === '/', 'ORIGIN-3') || !url) return undefined;
  const isPlain = url.protocol === 'http:';
  if (!need(!isPlain || ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname), 'ORIGIN-4')) return undefined;
  // ORIGIN-6 and ORIGIN-7.
  const passesOnceParsed = /^https?:\/\/[^/]*\/./.test(text) || (isPlain && !text.startsWith(`http://${url.hostname}`));
  if (passesOnceParsed || (isPlain && /\.(:|\/|$)/.test(text)) || url.origin.length > 2048) findings.undecided = true;
  return url.origin;
}

/** PORT-13. */
export function isEndpoint(text: string, findings: Findings): boolean {
  if (hasForbidden(text, '\\#')) return false;
  return /^\/(?!\/)/.test(text) || (text.startsWith('https://') && parse(text, findings) !== undefined);
}
