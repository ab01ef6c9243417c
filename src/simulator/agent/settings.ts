export interface Settings {
  /** A modelled cost of tree reads: this many milliseconds for each element read. Default: 0. */
  elementDelayMs: number;
  /** Pixels to the point in screenshots; 2 is a Retina display. Default: 1. */
  screenScale: number;
  /** The host's answer about the Accessibility permission. Default: true. */
  accessibility: boolean;
  /** Whether `fetchFullText` fails on an element with no placeholder, as the agent's source suggests. Default: true. */
  fullTextNeedsPlaceholder: boolean;
}
