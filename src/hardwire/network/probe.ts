import { JsonError, parseJson } from '../../platform/json-text.js';
import { withoutTokens } from '../../platform/url-tokens.js';
import { HardwireError } from '../format/error.js';
import { normalizePanel } from '../format/panel.js';
import { isObject } from '../format/values.js';
import { download, type FetchedPage, type NetworkOptions } from './download.js';
import { assertPublicOrigin } from './guard.js';
import { blocksEveryAgent, fetchRobots } from './robots.js';
import { type PageFlags, pageFlags, ROBOTS, ROBOTS_CAP, ROOT, SIGNALS, type Signal, WEBMCP } from './signals.js';

const MAX_BODY_BYTES = 512 * 1024;
const JSON_TYPE = /[/+]json$/;

export interface ProbeEntry extends Signal {
  status: number;
  ok: boolean;
  error?: FetchedPage['error'];
  redirect?: string;
  note?: string;
  gate?: true;
  confidence?: 'weak';
  panel?:
    | { valid: true; ports: number; origin: string; revision?: string }
    | { valid: false; code: string; reason: string; origin?: string };
}

export interface ProbeReport {
  probe: 'hardwire.probe/1';
  origin: string;
  checkedAt: string;
  score: number;
  /** Present if robots.txt lowered the score. */
  cappedByRobots?: true;
  signals: string[];
  missing: string[];
  blockedByRobots: boolean;
  page: PageFlags;
  probes: ProbeEntry[];
  note: string;
}

type Verdict = Pick<ProbeEntry, 'ok' | 'note' | 'panel' | 'gate' | 'confidence'>;

function verdict(ok: boolean, otherwise: string): Verdict {
  return ok ? { ok } : { ok, note: otherwise };
}

function judgeJsonObject({ contentType, body }: FetchedPage): Verdict {
  try {
    return verdict(JSON_TYPE.test(contentType) && isObject(JSON.parse(body)), 'not a JSON object served as JSON');
  } catch {
    return verdict(false, 'not valid JSON');
  }
}

function judgePanel({ contentType, body }: FetchedPage, probed: string): Verdict {
  if (!JSON_TYPE.test(contentType)) return verdict(false, 'not served as JSON');
  try {
    const { origin, ports, revision } = normalizePanel(parseJson(body, 'panel'));
    if (origin === probed)
      return { ok: true, panel: { valid: true, ports: ports.length, origin, ...(revision && { revision }) } };
    const reason = `the panel describes ${origin}`;
    return { ok: false, panel: { valid: false, code: 'hardwire_origin_mismatch', reason, origin } };
  } catch (cause) {
    const error =
      cause instanceof JsonError ? new HardwireError('hardwire_json_invalid', 'panel', cause.detail) : cause;
    if (!(error instanceof HardwireError)) throw error;
    return { ok: false, panel: { valid: false, code: error.code, reason: error.message } };
  }
}

/** What a 200 must hold to count, for the signals that need something else than a JSON object. */
const JUDGES: Record<string, (page: FetchedPage, origin: string) => Verdict> = {
  hardwire: judgePanel,
  llms: ({ contentType, body }) =>
    verdict(contentType === 'text/plain' && body.trim() !== '', 'blank, or not plain text'),
};

function entry(signal: Signal, { status, error, cause, redirect }: FetchedPage, judged: Verdict): ProbeEntry {
  return {
    ...signal,
    status,
    ...judged,
    ...(error && { error }),
    ...(cause && { note: cause }),
    ...(redirect && { redirect: withoutTokens(redirect) }),
  };
}

/** Scores, from 0 to 100, what a site declares to agents. It follows no redirect but those of robots.txt. */
export async function probeOrigin(input: string, options: NetworkOptions = {}): Promise<ProbeReport> {
  const origin = assertPublicOrigin(input, options);
  const get = ({ path }: Signal): Promise<FetchedPage> => download(origin + path, MAX_BODY_BYTES, options);
  const check = async (signal: Signal): Promise<ProbeEntry> => {
    const page = await get(signal);
    const judge = JUDGES[signal.id] ?? judgeJsonObject;
    return entry(signal, page, page.status === 200 ? judge(page, origin) : { ok: false });
  };
  const [robots, root, ...declared] = await Promise.all([
    fetchRobots(origin, options),
    get(ROOT),
    ...SIGNALS.map(check),
  ]);

  const page = pageFlags(root.body);
  const blockedByRobots = await blocksEveryAgent(robots, origin);
  const hints = Object.values(page).includes(true) ? [entry(WEBMCP, root, { ok: true, confidence: 'weak' })] : [];
  const found = [...declared, ...hints].filter(({ ok }) => ok);
  const earned = found.reduce((sum, { weight }) => sum + weight, 0);
  const capped = blockedByRobots && earned > ROBOTS_CAP;
  const probes = [
    ...declared,
    ...hints,
    entry(ROBOTS, robots, { ok: robots.status >= 200 && robots.status < 300 && !blockedByRobots, gate: true }),
    entry(ROOT, root, { ok: root.status === 200 }),
  ];
  return {
    probe: 'hardwire.probe/1',
    origin,
    checkedAt: new Date().toISOString(),
    score: capped ? ROBOTS_CAP : earned,
    ...(capped && { cappedByRobots: true }),
    signals: found.map(({ id }) => id).sort(),
    missing: declared.flatMap(({ id, ok }) => (ok ? [] : id)).sort(),
    blockedByRobots,
    page,
    probes: probes.sort((a, b) => (`${a.path} ${a.id}` < `${b.path} ${b.id}` ? -1 : 1)),
    note: 'The score counts what the site declares. It does not show that any of it works or is safe to call.',
  };
}
