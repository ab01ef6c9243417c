/** From worst to harmless. */
const SEVERITIES = ['weakening', 'breaking', 'safe'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Change {
  severity: Severity;
  /** A stable name for the sort of change, such as `enum-narrowed`. */
  code: string;
  /** The port's id, the old one if it was renamed. Absent for a change to the panel itself. */
  port?: string;
  /** The field, as in `parameters.crew[].age`. Empty for a whole port. */
  path: string;
  message: string;
}

export interface PanelDiff {
  diff: 'hardwire.diff/1';
  /** Whether every change is safe. */
  pass: boolean;
  counts: Record<Severity, number>;
  /** The worst come first. */
  changes: Change[];
}

export function change(severity: Severity, code: string, path: string, message: string): Change {
  return { severity, code, path, message };
}

export function inPort(port: string, changes: Change[]): Change[] {
  return changes.map(({ severity, code, ...rest }) => ({ severity, code, port, ...rest }));
}

export function summarize(changes: Change[]): PanelDiff {
  const [weakening = [], breaking = [], safe = []] = SEVERITIES.map((level) =>
    changes.filter(({ severity }) => severity === level),
  );
  return {
    diff: 'hardwire.diff/1',
    pass: safe.length === changes.length,
    counts: { weakening: weakening.length, breaking: breaking.length, safe: safe.length },
    changes: [...weakening, ...breaking, ...safe],
  };
}
