import { createHash } from 'node:crypto';
import type { Conditions, Effects } from '../../../effects/index.js';
import type { Pair } from '../../../hardwire/bindings/index.js';
import type { Panel } from '../../../hardwire/format/index.js';
import type { Baseline } from '../../gate/baseline.js';
import type { Gate } from '../../gate/gate.js';
import type { ReportEnvelope } from '../../report/envelope.js';
import type { Box, Picture } from '../browser/view.js';
import type { Unreached } from '../walk/atlas.js';
import type { Observed } from '../walk/operation.js';

export const OBSERVE_SUITE = 'observe';
/** From the worst. */
export const OBSERVED: Observed[] = ['destructive', 'write', 'unproven', 'read'];

/** The trial that shows an operation's kind. */
export interface TrialEvidence extends Pick<Effects, 'changes' | 'omitted' | 'sent'> {
  /** The labels of what was pressed before it. */
  steps: string[];
  /** Those of them that changed something first, each with the key of its operation. */
  earlier?: (Pick<TrialEvidence, 'input' | 'request'> & { key: string; page: string })[];
  input: Record<string, string | string[]>;
  request?: { method: string; url: string; values: Pair[] };
  status?: number;
  session?: 'signed in' | 'signed out';
  /** What `confirm()` or `prompt()` said. */
  asked?: string[];
}

/** What a panel's port can be held against: an operation, or a page. */
export interface Target {
  id: string;
  /** The same in every shard. */
  key: string;
  label: string;
  page: string;
  observed: Observed;
  reason?: string;
  method?: string;
  endpoint?: string;
  submitter?: Pair;
  /** The hidden field or the entry of an action menu that selects it. */
  selector?: Pair & { label?: string };
  fields: string[];
}

export interface ObserveCase extends Target {
  type: 'form' | 'link' | 'script';
  guest?: true;
  /** The changes that had to come first. */
  after?: string[];
  trials: number;
  /** How many rows or records it was seen on. */
  records: number;
  evidence?: TrialEvidence;
  /** With a panel: its ports, and the worst of their statuses. `missing` is a mutation that has none. */
  ports?: string[];
  status?: PortStatus | 'missing';
}

export type PortStatus = 'pass' | 'contradicted' | 'unproven';

export interface PortResult {
  id: string;
  declared: string;
  observed: Observed;
  status: PortStatus;
  reason: string;
  /** The ids of the operations or pages that it stands for. */
  cases: string[];
}

export interface AppMap extends Picture {
  title: string;
  page: string;
  marks: (Box & { key: string })[];
}

/** What a walk found, before any panel or baseline has a say. */
export interface Findings {
  conditions: Conditions;
  trials: number;
  /** Why the walk ended early. */
  stopped?: 'budget' | 'interrupted' | 'deaths';
  cases: ObserveCase[];
  /** In a shard: what it saw of the other shards' operations. */
  others?: ObserveCase[];
  pages: Target[];
  unreached: Unreached[];
  maps: AppMap[];
}

export interface ObserveReport extends ReportEnvelope<'observe'>, Findings {
  summary: Record<Observed | 'operations', number>;
  panel?: Panel;
  ports?: PortResult[];
  /** The operations that the written panel lacks, since it had no room or no way to say them. */
  notInPanel?: string[];
  baseline?: Baseline;
  gate: Gate;
}

export const DIED = 'the app died';

export const digestOf = (key: string): string => createHash('sha256').update(key).digest('hex').slice(0, 16);
export const isMutation = ({ observed }: Target): boolean => observed === 'write' || observed === 'destructive';
export const worstFirst = (a: Target, b: Target): number => OBSERVED.indexOf(a.observed) - OBSERVED.indexOf(b.observed);

/** Gives each item an id of its own, by a number after those that are taken. */
export function withDistinctIds<T extends { id: string }>(items: T[], taken: Set<string> = new Set()): T[] {
  return items.map((item) => {
    let { id } = item;
    for (let count = 2; taken.has(id); count += 1) id = `${item.id.slice(0, 58).replace(/-$/, '')}-${count}`;
    taken.add(id);
    return { ...item, id };
  });
}
