import { isObject } from '../../hardwire/format/values.js';
import { inline } from '../../platform/terminal.js';
import type { Command } from '../commands/definition.js';
import type { Envelope } from '../contract/envelope.js';
import type { Fields } from '../contract/error.js';

const scalar = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** The fields that have lines of our own making. In any other, a line break is the app's, and is shown escaped. */
const LINE_BREAKS: Record<string, RegExp> = { text: /\n/, ui_tree: /(?<=>)\r?\n(?=\s*<)/ };

/** An item of a list, on one line. Text is quoted, so that an app's never starts the line. An element shows only what tells it apart. */
function item(value: unknown): string {
  if (!isObject(value)) return JSON.stringify(value);
  if ('element_id' in value) {
    const { ref, role, name, value: content, enabled, visible } = value;
    const words = [name && JSON.stringify(name), content && `=${JSON.stringify(content)}`];
    return [ref, role, ...words, !enabled && 'disabled', !visible && 'hidden'].filter(Boolean).join(' ');
  }
  return fieldLines(value, '').join(', ');
}

function fieldLines(fields: Fields, indent: string): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const heading = `${indent}${key}:`;
    const deeper = `${indent}  `;
    if (value === undefined || value === null) return [];
    if (Array.isArray(value)) return value.length > 0 ? [heading, ...value.map((entry) => deeper + item(entry))] : [];
    if (isObject(value) && Object.values(value).some(Array.isArray)) return [heading, ...fieldLines(value, deeper)];
    const lines = Object.hasOwn(LINE_BREAKS, key) ? scalar(value).split(LINE_BREAKS[key] as RegExp) : [scalar(value)];
    return lines.length > 1 ? [heading, ...lines.map((line) => deeper + line)] : [`${heading} ${lines[0]}`];
  });
}

function prettyLines({ command, data, error, meta: { timing } }: Envelope): string[] {
  const advice = { next: error?.suggested_next_action, hint: error?.doctor_hint, timing };
  const headline = error ? `ERROR [${error.code}]: ${error.message}` : `OK  ${command}`;
  return [headline, ...fieldLines({ ...data, ...error?.details, ...advice }, '  ')];
}

/** What the command line prints for an envelope. */
export function render(envelope: Envelope, { pretty, command }: { pretty: boolean; command?: Command }): string {
  if (command?.plain && envelope.ok) return command.plain(envelope.data ?? {});
  return `${pretty ? prettyLines(envelope).map(inline).join('\n') : JSON.stringify(envelope)}\n`;
}
