/** The current app of a new backend session, and of one whose app was terminated. */
export const FINDER = 'com.apple.finder';

/** In screen points. */
export interface Point {
  x: number;
  y: number;
}

export interface Frame extends Point {
  width: number;
  height: number;
}

/** An element's centre, an offset from its top left corner, or a point of the screen. */
export type Spot = { handle: string; x?: number; y?: number } | Point;

export type Gesture = 'click' | 'rightClick' | 'doubleClick' | 'hover';

/** `key` is a character or an `XCUIKeyboardKey` name. */
export interface Keystroke {
  key: string;
  modifierFlags: number;
}

export type ClipboardType = 'plaintext' | 'url' | 'image';

/**
 * What `mac` needs of WebDriverAgentMac. Reads and keys go to the app last launched or activated.
 * A method sends its request once, and fails with a `MacError`; BACKEND_UNAVAILABLE means that the session is gone.
 * Time limits are the caller's job.
 */
export interface Backend {
  /** Opens the one session, unless it is open. It must not start, restart or quit an app. */
  connect(): Promise<void>;
  close(): Promise<void>;
  /** The accessibility tree, as Mac2's XML. */
  source(): Promise<string>;
  /** Handles, in tree order. */
  find(strategy: 'xpath' | 'predicate string', query: string): Promise<string[]>;
  focused(): Promise<string | undefined>;
  attribute(handle: string, name: string): Promise<string | null>;
  frame(handle: string): Promise<Frame>;
  /** The whole text, however long. INTERNAL_ERROR or ELEMENT_NOT_ACTIONABLE means that the agent cannot give it. */
  text(handle: string): Promise<string>;
  pointer(gesture: Gesture, spot: Spot): Promise<void>;
  /** Negative deltas move towards the end of the content. */
  scroll(spot: Spot, deltaX: number, deltaY: number): Promise<void>;
  /** Between two handles or two points. */
  drag(from: Spot, to: Spot): Promise<void>;
  keys(strokes: Keystroke[]): Promise<void>;
  getClipboard(type: ClipboardType): Promise<Buffer>;
  setClipboard(type: ClipboardType, content: Buffer): Promise<void>;
  /** Only activates an app that already runs. After either, no gesture may answer a permission prompt. */
  launch(bundleId: string): Promise<void>;
  activate(bundleId: string): Promise<void>;
  /** Whether it was running. */
  terminate(bundleId: string): Promise<boolean>;
  appState(bundleId: string): Promise<'stopped' | 'background' | 'foreground'>;
  /** A PNG of the element, or of the main display. */
  screenshot(handle?: string): Promise<Buffer>;
  /** The main display. */
  screen(): Promise<Frame>;
}
