import { getEncoding } from 'encoding-sniffer/sniffer';
import { canEncode, UTF_8 } from '../../bindings/request-body.js';
import { attribute, type Element } from './element.js';
import type { Page } from './scan.js';

const NO_BYTES = new Uint8Array();
const MAX_LABELS = 8;

/** The name of the first label that is an encoding's. Forms of UTF-16 pages are sent in UTF-8. */
function firstKnown(labels: string[], otherwise: string): string {
  if (/^utf-?8$/i.test(labels[0] ?? '')) return UTF_8;
  // The sniffer knows only encodings that can be written, and would pass this one over in silence.
  if (/^(cs)?iso-?2022-?jp$/i.test(labels[0] ?? '')) return 'ISO-2022-JP';
  const name = labels
    .slice(0, MAX_LABELS)
    .reduceRight(
      (defaultEncoding, label) => getEncoding(NO_BYTES, { transportLayerEncodingLabel: label, defaultEncoding }),
      otherwise,
    );
  return /^(UTF-16|replacement)/.test(name) ? UTF_8 : name;
}

/** Whether pages can be decoded by this label. An unknown one gives whichever default it is offered. */
export function isEncoding(label: string): boolean {
  const named = getEncoding(NO_BYTES, { transportLayerEncodingLabel: label, defaultEncoding: 'unknown' });
  return named !== 'unknown' && canEncode(named);
}

function declaredBy(meta: Element): string | undefined {
  if (attribute(meta, 'http-equiv')?.toLowerCase() !== 'content-type') return attribute(meta, 'charset');
  return /charset\s*=\s*["']?([\w:.-]+)/i.exec(attribute(meta, 'content')?.slice(0, 200) ?? '')?.[1];
}

/** The encoding that a page was served in, or else the one that it declares. */
export function pageCharset({ metas }: Page, served: string | undefined): string {
  return firstKnown(
    [served, ...metas.map(declaredBy)].filter((label) => label !== undefined),
    UTF_8,
  );
}

/** The encoding that a form is sent in. */
export function charsetOf(form: Element, ofPage: string): string {
  return firstKnown(attribute(form, 'accept-charset')?.match(/[^\s,]+/g) ?? [], ofPage);
}
