import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { normalizeOrigin } from '../format/address.js';
import { HardwireError } from '../format/error.js';

const ORIGIN_PRIVATE = 'hardwire_origin_private';
const PRIVATE_NAME = /(^|\.)(localhost|local|internal)\.*$/i;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/** How names become addresses, and addresses a connection. */
export interface Network {
  resolve(hostname: string): Promise<string[]>;
  /** Connects to one of these IP addresses. The socket is destroyed when `signal` aborts. */
  connect(addresses: string[], port: number, signal: AbortSignal): Promise<Socket>;
}

export interface GuardOptions {
  /** Also reach loopback and private networks. Default: false. */
  allowPrivate?: boolean;
  /** Default: the system's resolver and TCP. */
  network?: Network;
}

const SYSTEM_NETWORK: Network = {
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  async connect(addresses, port, signal) {
    const pinned = addresses.map((address) => ({ address, family: isIP(address) }));
    // Node races several addresses only for a name, so it gets a name that only this lookup answers.
    const socket = connect({
      host: 'pinned.invalid',
      port,
      signal,
      autoSelectFamily: true,
      lookup: (_name, _options, answer) => process.nextTick(answer, null, pinned),
    });
    await once(socket, 'connect');
    return socket;
  },
};

function isPublicAddress(text: string): boolean {
  if (!isIP(text) || !ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

function refusal(what: string): HardwireError {
  return new HardwireError(
    ORIGIN_PRIVATE,
    'origin',
    `${what} is not public; --allow-private (allowPrivate) permits it`,
  );
}

function withoutBrackets(hostname: string): string {
  return hostname.replace(/^\[(.*)\]$/, '$1');
}

/** Refuses what the name alone shows to be private. */
export function screenHost(hostname: string, { allowPrivate }: GuardOptions): void {
  const host = withoutBrackets(hostname);
  if (!allowPrivate && (isIP(host) ? !isPublicAddress(host) : PRIVATE_NAME.test(host))) throw refusal(hostname);
}

/** Returns the normalized origin, unless its host is a private name or address. It looks nothing up. */
export function assertPublicOrigin(origin: string, options: Pick<GuardOptions, 'allowPrivate'> = {}): string {
  const normalized = normalizeOrigin(origin);
  screenHost(new URL(normalized).hostname, options);
  return normalized;
}

/** Looks a host up once, and connects to the very addresses that were checked, so a second answer cannot differ. */
export async function connectGuarded(
  hostname: string,
  port: number,
  signal: AbortSignal,
  { allowPrivate, network = SYSTEM_NETWORK }: GuardOptions,
): Promise<Socket> {
  screenHost(hostname, { allowPrivate });
  const host = withoutBrackets(hostname);
  const addresses = isIP(host) ? [host] : await network.resolve(host);
  const barred = addresses.find((address) => !isPublicAddress(address));
  if (barred !== undefined && !allowPrivate) throw refusal(`${hostname} (${barred})`);
  signal.throwIfAborted();
  return network.connect(addresses, port, signal);
}
