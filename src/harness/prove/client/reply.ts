import type { CallToolResult } from '@modelcontextprotocol/client';
import { parseDocument } from '../../../effects/index.js';

export type Arguments = Record<string, unknown>;

export interface Call {
  tool: string;
  arguments: Arguments;
}

export interface Reply {
  /** `refused` is the tool's own answer. After `broken`, the server needs a restart. */
  outcome: 'accepted' | 'refused' | 'broken';
  /** What it said, or what went wrong. */
  text: string;
  /** It did not say `isError`, but its words are those of a refusal. */
  doubtful?: boolean;
}

const MAX_TEXT = 1024 ** 2;
const REFUSAL =
  /^\W{0,4}(error\b|failed\b|failure\b|invalid\b|unknown\b|cannot\b|can't\b|could not\b|unable to\b|no such\b|unauthori[sz]ed\b|forbidden\b|(access|permission) denied\b|\w+Error:)|^[^\n]{0,100}\b(not found|does not exist|is required|not (allowed|permitted|configured|implemented))\b[^\n]{0,100}$/i;

/** Many servers put an error in an ordinary result. */
function soundsRefused(text: string): boolean {
  const document = parseDocument(text);
  if (document === undefined) return REFUSAL.test(text.trim().slice(0, 1000));
  const { error, ok, success, status } = document as Record<string, unknown>;
  return Boolean(error) || ok === false || success === false || /^(error|fail|not.found)/i.test(String(status));
}

export function replyOf({ content = [], structuredContent, isError }: CallToolResult): Reply {
  const said = content.map((part) => (part.type === 'text' ? part.text : JSON.stringify(part))).join('\n');
  const structured = JSON.stringify(structuredContent ?? {});
  // Structured content often only wraps the text.
  const wraps = structured === '{}' || (said !== '' && structured.includes(JSON.stringify(said)));
  const text = (wraps || isError ? said || structured : structured).slice(0, MAX_TEXT);
  if (isError) return { outcome: 'refused', text };
  return soundsRefused(text) ? { outcome: 'refused', text, doubtful: true } : { outcome: 'accepted', text };
}
