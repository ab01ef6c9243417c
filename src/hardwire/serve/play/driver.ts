import type { Filling } from '../../bindings/filling.js';
import type { SeenControl } from '../../bindings/seen.js';
import type { Step } from '../../bindings/types.js';
import type { Landing } from '../../site/landing.js';

/** Opens pages and presses their controls, for one call. */
export interface Driver {
  open(path: string): Promise<Landing>;
  /** The open page's controls that `step` may mean. */
  controls(step: Step): Promise<SeenControl[]>;
  /** `last` marks the operation itself. Resolves to nothing if the control turned out to be another record's. */
  press(control: SeenControl, filling: Filling, last: boolean): Promise<Landing | undefined>;
}
