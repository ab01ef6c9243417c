import { argumentsFor } from '../../bindings/capture.js';
import { labelTest } from '../../bindings/find.js';
import type { SeenControl } from '../../bindings/seen.js';
import { stepKeys } from '../../bindings/template.js';
import type { Bindings } from '../../bindings/types.js';
import { toolName } from '../../format/compile.js';

/** Says which tool a page's control stands for, and with which ids, as in `delete_note {"id":"7"}`. */
export class Notes {
  readonly #steps;

  constructor(
    ports: Bindings['ports'],
    private readonly origin: string,
  ) {
    this.#steps = Object.entries(ports).flatMap(([id, { steps }]) =>
      steps
        .slice(0, 1)
        .filter((step) => stepKeys(step).length > 0)
        .map((step) => ({ tool: toolName(id), step, fitsLabel: labelTest(step) })),
    );
  }

  /** Whether a control with this label may have a note. */
  readonly mayApply = (label: string): boolean => this.#steps.some(({ fitsLabel }) => fitsLabel(label));

  readonly of = (control: SeenControl): string | undefined => {
    for (const { tool, step } of this.#steps) {
      const args = argumentsFor(step, control, this.origin);
      if (args) return step.row ? tool : `${tool} ${JSON.stringify(args)}`;
    }
    return undefined;
  };
}
