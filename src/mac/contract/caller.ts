/** Who is asking. */
export interface Caller {
  /** Relative paths start here. */
  cwd: string;
  /** The caller's `MAC_SECRET_*` variables. */
  secrets: Record<string, string | undefined>;
  /** May not choose where files are written: images come back inline, and a viewer goes to the state folder. */
  confined?: boolean;
  /** No command may take longer, whatever its own timeout. */
  limitMs?: number;
  /** Aborts when the caller has gone. */
  signal?: AbortSignal;
}
