import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { addressOf, queryOf, withParameters } from './server-url.js';

/** For each of libpq's modes, the modes that pg is to try in turn. pg itself never tries twice. */
const ATTEMPTS = new Map([
  ['disable', ['disable']],
  ['allow', ['disable', 'require']],
  ['prefer', ['require', 'disable']],
  ['require', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
]);

const FILE_PARSERS: Record<string, (pem: Buffer) => unknown> = {
  sslrootcert: (pem) => new X509Certificate(pem),
  sslcert: (pem) => new X509Certificate(pem),
  sslkey: createPrivateKey,
};

function setting(query: URLSearchParams, name: string): string {
  return query.get(name) ?? process.env[`PG${name.toUpperCase()}`] ?? '';
}

/** A URL that asks for TLS without naming a mode is verified in full, as pg has it. */
function requestedMode(query: URLSearchParams): string {
  const ssl = query.get('ssl');
  if (query.get('sslmode')) return setting(query, 'sslmode');
  if (Object.keys(FILE_PARSERS).some((name) => query.get(name))) return 'verify-full';
  if (ssl === 'no-verify') return ssl;
  if (ssl) return ssl === '0' || ssl === 'false' ? 'disable' : 'verify-full';
  return process.env.PGSSLMODE || (query.get('sslnegotiation') === 'direct' ? 'verify-full' : 'prefer');
}

/** pg would take an empty or mangled file for no file at all. */
function checkFile(name: string, path: string): void {
  try {
    FILE_PARSERS[name](readFileSync(path));
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    const fault = syscall ? `cannot be read (${code})` : 'is not an unencrypted PEM file of that kind';
    throw new Error(`${name} ${path} ${fault}`, { cause: error });
  }
}

/** The URLs to try in turn, so that pg uses TLS where libpq would. */
export function tlsAttempts(url: string): string[] {
  const query = queryOf(url);
  const files = Object.fromEntries(Object.keys(FILE_PARSERS).map((name) => [name, setting(query, name)]));
  let mode = requestedMode(query);
  if (mode === 'no-verify') [mode, files.sslrootcert] = ['require', ''];
  if (!ATTEMPTS.has(mode))
    throw new Error(`sslmode must be one of ${[...ATTEMPTS.keys()].join(', ')}, not ${JSON.stringify(mode)}`);
  // Anyone can get a certificate from a public authority, so with those only the host name proves anything.
  if (files.sslrootcert === 'system' || (mode === 'verify-ca' && !files.sslrootcert)) {
    files.sslrootcert = '';
    if (mode !== 'disable') mode = 'verify-full';
  }
  if (addressOf(url).host.startsWith('/')) mode = 'disable';
  for (const [name, path] of Object.entries(files)) {
    if (mode === 'disable') files[name] = '';
    else if (path) checkFile(name, path);
  }
  return ATTEMPTS.get(mode)!.map((sslmode) =>
    withParameters(url, { ...files, sslmode, uselibpqcompat: 'true' }),
  );
}
