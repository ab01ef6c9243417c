import { type Desktop, FINDER } from '../ui/desktop.js';
import type { UiElement } from '../ui/element.js';
import type { Session } from './session.js';

/** What the agent's process holds, and so what a crash loses. */
export class Agent {
  session: Session | undefined = undefined;
  fetchFullText: boolean = false;
  recording: Record<string, unknown> | undefined = undefined;
  /** The sizes of the trees that the request in hand has read. */
  reads: number[] = [];
  /** How long XCTest holds up the request in hand. */
  stallMs: number = 0;
  private readonly kept = new Map<string, string>();
  private keptRevision: number = -1;

  constructor(readonly desktop: Desktop) {}

  readTree(root: UiElement): UiElement {
    const nextFrame = this.desktop.ownerOf(root)?.nextFrame;
    if (nextFrame) this.desktop.revision++;
    nextFrame?.();
    this.reads.push(root.subtree().length);
    return root;
  }

  /** Keeps a source or screenshot until the desktop changes, so that the simulator adds little to a measurement. */
  rendered(key: string, render: () => string): string {
    if (this.keptRevision !== this.desktop.revision) this.kept.clear();
    this.keptRevision = this.desktop.revision;
    const text = this.kept.get(key) ?? render();
    this.kept.set(key, text);
    return text;
  }

  endSession(): void {
    const { bundleId, skipAppKill } = this.session ?? {};
    if (bundleId && bundleId !== FINDER && !skipAppKill) this.desktop.terminate(bundleId);
    this.session = undefined;
    this.recording = undefined;
  }
}
