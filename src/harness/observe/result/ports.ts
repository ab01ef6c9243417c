// Holds a panel against what was observed. Where a port could mean several operations, it answers for the worst.
import { splitAddress } from '../../../hardwire/bindings/address.js';
import { isToken, looksLikeId } from '../../../hardwire/bindings/looks.js';
import { KINDS, type Panel, type Port } from '../../../hardwire/format/index.js';
import { isMutation, type ObserveCase, type PortResult, type Target, worstFirst } from './report.js';

const isOpen = (text: string): boolean => /^\{.*\}$|^:\w+$/.test(text.replace(/%7B/gi, '{').replace(/%7D/gi, '}'));
const wordsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/s$/, ''));
const bare = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** How closely two endpoints agree, or nothing if they cannot be the same. */
function closeness(declared: string, observed: string): number | undefined {
  const [ours, theirs] = [declared, observed].map((one) =>
    splitAddress(one.replace(/^https?:\/\/[^/]+/, '').replace(/(?<=.)\/(?=\?|$)/, '')),
  ) as [ReturnType<typeof splitAddress>, ReturnType<typeof splitAddress>];
  if (ours.segments.length !== theirs.segments.length) return undefined;
  const agreement = (a = '', b = ''): number | undefined =>
    a === b || (isOpen(a) && isOpen(b))
      ? 0
      : isOpen(a) || isOpen(b)
        ? looksLikeId(a) || looksLikeId(b)
          ? 0
          : -1
        : undefined;
  const given = ({ query }: typeof ours, name: string): string | undefined =>
    query.find((pair) => pair.name === name)?.value;
  const names = new Set(
    [...ours.query, ...theirs.query].filter(({ name, value = '' }) => !isToken(name, value)).map(({ name }) => name),
  );
  const fits = [
    ...ours.segments.map((segment, at) => agreement(segment, theirs.segments[at])),
    ...[...names].map((name) => {
      const [a, b] = [given(ours, name), given(theirs, name)];
      return a === undefined || b === undefined ? (isOpen(a ?? b ?? '') ? 0 : -1) : agreement(a, b);
    }),
  ];
  return fits.includes(undefined) ? undefined : fits.reduce<number>((sum, one = 0) => sum + one, 0);
}

function likeness(port: Port, { label, selector, submitter, fields, endpoint = '' }: Target): number {
  const said = new Set(wordsOf(`${port.id} ${port.summary}`));
  const share = (text = ''): number =>
    wordsOf(text).filter((word) => said.has(word)).length / (wordsOf(text).length || 1);
  const inAddress = `${port.endpoint} ${endpoint}`;
  const ours = new Set(
    Object.keys(port.parameters.properties)
      .filter((key) => !inAddress.includes(`{${key}}`))
      .map(bare),
  );
  const theirs = new Set(fields.map(bare));
  const common = [...ours].filter((key) => theirs.has(key)).length;
  const overlap = ours.size + theirs.size === 0 ? 1 : common / (ours.size + theirs.size - common);
  return (
    2 * overlap +
    Math.max(share(label), share(submitter?.value)) +
    1.5 * Math.max(share(selector?.label), share(selector?.value))
  );
}

/** Never by the operation's kind: that is what is on trial. */
function targetsOf(port: Port, targets: Target[]): Target[] {
  const fitting = targets.flatMap((target) => {
    const { endpoint } = port;
    const near =
      endpoint === undefined || target.endpoint === undefined ? undefined : closeness(endpoint, target.endpoint);
    if (target.id === port.id && (endpoint === undefined || near === 0)) return [{ target, score: 100 }];
    if (near !== undefined) return [{ target, score: 3 * near + likeness(port, target) }];
    const named =
      endpoint === undefined &&
      wordsOf(target.label).length > 0 &&
      wordsOf(target.label).every((word) => wordsOf(`${port.id} ${port.summary}`).includes(word));
    return named ? [{ target, score: likeness(port, target) + wordsOf(target.label).length / 10 }] : [];
  });
  const best = Math.max(...fitting.map(({ score }) => score));
  return fitting
    .filter(({ score }) => score > best - 0.01)
    .map(({ target }) => target)
    .sort(worstFirst);
}

function resultOf(port: Port, targets: Target[]): PortResult {
  const { id, kind: declared } = port;
  const base = { id, declared, cases: targets.map((target) => target.id) };
  const [worst] = targets;
  if (!worst)
    return { ...base, observed: 'unproven', status: 'unproven', reason: 'no operation or page of the app fits it' };
  const { observed, label } = worst;
  if (observed !== 'unproven' && KINDS.indexOf(observed) > KINDS.indexOf(declared))
    return {
      ...base,
      observed,
      status: 'contradicted',
      reason: `declared ${declared}, but “${label}” is ${observed === 'write' ? 'a write' : observed}`,
    };
  const doubt = targets.find((target) => target.observed === 'unproven');
  if (doubt) return { ...base, observed: 'unproven', status: 'unproven', reason: doubt.reason ?? '' };
  return { ...base, observed, status: 'pass', reason: `declared ${declared}, observed ${observed}` };
}

/** Buttons of one form that change the same things, as Save and Save and close do, need only one port. */
function deedOf({ method, endpoint, selector, fields, observed, evidence, id }: ObserveCase): string {
  const changes = evidence?.changes.map(({ store, table, type, after }) => [
    store,
    table,
    type,
    type === 'edited' && after,
  ]);
  return endpoint === undefined
    ? id
    : JSON.stringify([method, endpoint, selector?.value, fields, observed, changes, evidence?.sent, evidence?.session]);
}

export function judgePorts(
  panel: Panel,
  cases: ObserveCase[],
  pages: Target[],
): { ports: PortResult[]; cases: ObserveCase[] } {
  // A form often shares its address with its page, and a port that declares a change does not mean the page.
  const ports = panel.ports.map((port) => {
    const own = port.kind === 'read' ? [] : targetsOf(port, cases);
    return resultOf(port, own.length > 0 ? own : targetsOf(port, [...cases, ...pages]));
  });
  const portsOf = ({ id }: ObserveCase): PortResult[] => ports.filter((port) => port.cases.includes(id));
  const byDeed = new Map(cases.filter((one) => portsOf(one).length > 0).map((one) => [deedOf(one), portsOf(one)]));
  const judged = cases.map((one): ObserveCase => {
    const own = portsOf(one).length > 0 || !isMutation(one) ? portsOf(one) : (byDeed.get(deedOf(one)) ?? []);
    const status = (['contradicted', 'unproven', 'pass'] as const).find((word) =>
      own.some((port) => port.status === word),
    );
    return { ...one, ports: own.map(({ id }) => id), status: status ?? (isMutation(one) ? 'missing' : undefined) };
  });
  return { ports, cases: judged };
}
