import ipaddr from 'ipaddr.js';

const WITH_PORT = /\[([^\]]+)\](?::\d+)?|(\d+(?:\.\d+){3}):\d+/g;

/** Some proxies write ports into `X-Forwarded-For`. With one, an address is neither trusted nor counted as itself. */
export function withoutPorts(forwardedFor: string): string {
  return forwardedFor.replace(WITH_PORT, '$1$2');
}

/** What the limits count as one address. One subscriber has a whole IPv6 /64, and all that is no address is one. */
export function networkOf(text: string): string {
  if (!ipaddr.isValid(text)) return 'unknown';
  const address = ipaddr.process(text);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
}
