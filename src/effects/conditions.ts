/** What a run's verdicts rest on, for its report. */
export interface Conditions {
  sandbox: 'bubblewrap' | 'none';
  /** Without a sandbox, only what heeds the proxy variables is seen. */
  outbound: 'seen' | 'not tested';
  stores: string[];
  masks: string[];
  resets: { live: number; restart: number };
  /** Whether any trial changed a store beyond noise. If none did, the subject may be ignoring `$STATE`. */
  stateChanged: boolean;
}

/** Joins the conditions of several workers or shards. */
export function mergeConditions(all: readonly Conditions[]): Conditions {
  const union = (name: 'stores' | 'masks'): string[] => [...new Set(all.flatMap((one) => one[name]))].sort();
  const count = (name: 'live' | 'restart'): number => all.reduce((sum, { resets }) => sum + resets[name], 0);
  return {
    sandbox: all.every(({ sandbox }) => sandbox === 'bubblewrap') ? 'bubblewrap' : 'none',
    outbound: all.every(({ outbound }) => outbound === 'seen') ? 'seen' : 'not tested',
    stores: union('stores'),
    masks: union('masks'),
    resets: { live: count('live'), restart: count('restart') },
    stateChanged: all.some(({ stateChanged }) => stateChanged),
  };
}
