import { HardwireError } from '../../format/error.js';

/** What inference refuses to read. parse5 is quadratic in nesting and in a tag's attributes. */
export const PAGE_LIMITS = { bytes: 8 * 1024 * 1024, depth: 512, attributes: 1000 } as const;

export function refusePage(detail: string): never {
  throw new HardwireError('hardwire_infer_failed', 'html', detail);
}

export function refuseNesting(): never {
  refusePage(`elements are nested deeper than ${PAGE_LIMITS.depth}`);
}
