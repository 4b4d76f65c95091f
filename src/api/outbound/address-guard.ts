import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';

const ALLOW_IT = 'unless its host is in WEBHOOK_ALLOWED_HOSTS';
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export const NOT_PUBLIC = `must lead to a public address, ${ALLOW_IT}`;

/** Loopback, private, link-local, shared, translated, reserved and multicast addresses are not. */
export function isPublic(text: string): boolean {
  const address = ipaddr.parse(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

/** What is wrong with a URL, as far as can be told without looking up its host. */
export function faultOfUrl(
  { protocol, hostname, username, password }: URL,
  allowedHosts: string[],
): string | null {
  if (!['https:', 'http:'].includes(protocol)) return 'must begin with https://';
  if (username || password) return 'must hold no user name or password';
  if (allowedHosts.includes(hostname)) return null;
  const bare = hostname.replace(/^\[|\]$/g, '');
  if (ipaddr.isValid(bare) && !isPublic(bare)) return NOT_PUBLIC;
  return protocol === 'http:' ? `must begin with https://, ${ALLOW_IT}` : null;
}

export class NotPublicError extends Error {
  constructor() {
    super(`the URL ${NOT_PUBLIC}`);
  }
}

const findAll = (hostname: string): Promise<LookupAddress[]> => lookup(hostname, { all: true });

/** For a socket: it connects to the very addresses that were checked, so a name cannot change in between. */
export function guardedLookup(allowedHosts: string[], find = findAll): LookupFunction {
  // Look-ups share a few threads and cannot be cancelled, so a name that stalls may have only one.
  const underWay = new Map<string, Promise<LookupAddress[]>>();
  return (hostname, { all }, done) => {
    const finding = underWay.get(hostname) ?? find(hostname).finally(() => underWay.delete(hostname));
    underWay.set(hostname, finding);
    finding.then(
      (found) => {
        if (!allowedHosts.includes(hostname) && !found.every(({ address }) => isPublic(address)))
          return done(new NotPublicError(), []);
        return all ? done(null, found) : done(null, found[0].address, found[0].family);
      },
      (error: Error) => done(error, []),
    );
  };
}
