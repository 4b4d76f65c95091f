// The entries of FRAME_ANCESTORS, as the service gives them.

const ENTRY = /^(https?:)\/\/(\*\.)?([^:]+)(?::(\d+|\*))?$/;
const portOf = (protocol: string, port = ''): string => port || (protocol === 'https:' ? '443' : '80');

function fits(entry: string, { protocol, hostname, port }: URL): boolean {
  if (entry === '*') return true;
  const [, scheme, anySubdomain, name, allowedPort] = ENTRY.exec(entry.toLowerCase()) ?? [];
  return (
    scheme === protocol &&
    (anySubdomain ? hostname.endsWith(`.${name}`) : hostname === name) &&
    (allowedPort === '*' || portOf(scheme, allowedPort) === portOf(protocol, port))
  );
}

/** Those that name one origin, and so can be written to without knowing which of them is the parent. */
export function exactOrigins(entries: string[], ownOrigin: string): string[] {
  const origins = entries
    .map((entry) => (entry === "'self'" ? ownOrigin : entry))
    .filter((entry) => /^http/i.test(entry) && !entry.includes('*'));
  return [...new Set(origins.map((origin) => new URL(origin).origin))];
}

export function isAllowed(origin: string, entries: string[], ownOrigin: string): boolean {
  if (!/^https?:\/\//.test(origin)) return false;
  return entries.some((entry) => (entry === "'self'" ? origin === ownOrigin : fits(entry, new URL(origin))));
}
