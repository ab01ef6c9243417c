const HIDDEN = '[redacted]';

/**
 * Takes secrets out of a text, also where they are escaped for an address or a page. One that is also a word of
 * `open`, as `admin` may be of `/admin/`, is left: it gives nothing away there, and the app's paths need it.
 */
export function hider(secrets: string[], open: string): (text: string) => string {
  const spellings = secrets
    .filter((secret) => secret.length >= 4 && !`${open} password`.includes(secret))
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      new URLSearchParams({ '': secret }).toString().slice(1),
      secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
      secret.replaceAll('&', '&amp;').replaceAll('"', '&quot;'),
    ]);
  return (text) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), text);
}

/** Puts the password back where it was taken out, since it may also be a word of an address or a label. */
export const revealIn = <T>(data: T, password: string): T =>
  hideIn(data, (text) => text.split(HIDDEN).join(password), '');

/** A copy with every string hidden. A whole `value` that is the password goes however common a word it is. */
export function hideIn<T>(data: T, hide: (text: string) => string, password: string): T {
  const copies = new Map<object, unknown>();
  const copy = (value: unknown, key: string): unknown => {
    if (typeof value === 'string') return key === 'value' && password && value === password ? HIDDEN : hide(value);
    if (typeof value !== 'object' || value === null || key === 'capture') return value;
    // The buttons of a form share one list of fields, and so do their copies.
    if (!copies.has(value)) {
      const members = Object.entries(value).map(([name, member]) => [name, copy(member, name)] as const);
      copies.set(value, Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members));
    }
    return copies.get(value);
  };
  return copy(data, '') as T;
}
