function escaped(control: string): string {
  return `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

/** Keeps our own lines and tabs, and disarms every other control character. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, escaped);
}

/**
 * Someone else's text, for use inside one of our lines: it can neither start a line of its own, such as `PASS`,
 * nor steer the terminal, nor be read as a command by a CI runner.
 */
export function inline(text: string): string {
  return text
    .replace(/\p{Cc}/gu, escaped)
    .replace(/[\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)
    .replace(/(?<=^\s*):(?=:)|#(?=#(?:vso)?\[)/g, escaped);
}
