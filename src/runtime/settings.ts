import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { SeedKeys } from './secrets/seed-keys.js';
import { SigningKey } from './secrets/signing-key.js';
import { SetupError } from './setup-error.js';
import { WAITS, type Waits } from './waits.js';

export const MIN_KEY_LENGTH = 24;
const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];
const YEAR_SECONDS = 365 * 86_400;

type Environment = Record<string, string | undefined>;

export const SETTINGS_HELP = `
Settings come from the environment:
  HOST, PORT              where to listen (127.0.0.1, 3000)
  DATABASE_URL            PostgreSQL 15 or later; unset: the embedded database
  DATABASE_READ_URL       a streaming standby for exports and reports (none)
  DATA_DIR                the embedded database's folder (./data)
  DATABASE_POOL_SIZE      connections to PostgreSQL (10)
  OPERATOR_KEY            24 characters or more
  AUDITOR_KEY             24 characters or more; unset: no auditor
  SIGNING_KEY             signs the journal; from blackjack keygen
  SEED_KEY                encrypts live seeds; 24 characters or more, several separated by commas
  WEBHOOK_ALLOWED_HOSTS   hosts that may be private or use http, separated by commas (none)
  OPEN_SIGNUP             anyone may be a sandbox player (true if embedded)
  CORS_ORIGINS            origins, separated by commas (*)
  FRAME_ANCESTORS         origins that may embed the pages, separated by commas (none)
  PUBLIC_URL              the origin of launch links and stream tickets (that of the request)
  TRUST_PROXY             proxies' addresses or ranges, separated by commas (none)
  RATE_LIMIT_PER_SECOND   for each credential; 0 turns every rate limit off (100)
  MAX_QUEUE               requests that may wait for the database (256)
  ABANDON_SECONDS         until an idle session is played out and closed (86400)
  IDLE_SEAT_SECONDS       until a shared seat without a bet is freed (600)
  WEB_UI                  serve the table and history pages (true)
  LOG_LEVEL               ${LOG_LEVELS.join(', ')} (info)

PostgreSQL needs OPERATOR_KEY, SIGNING_KEY and SEED_KEY. The embedded database makes them, in DATA_DIR.`;

/** Everything that the environment can set, checked once at start-up. */
export class Settings {
  readonly host: string;
  readonly port: number;
  readonly databaseUrl: string | undefined;
  readonly databaseReadUrl: string | undefined;
  readonly dataDir: string;
  readonly databasePoolSize: number;
  readonly operatorKey: string | undefined;
  readonly auditorKey: string | undefined;
  readonly signingKey: SigningKey | undefined;
  readonly seedKeys: SeedKeys;
  readonly webhookAllowedHosts: string[];
  readonly openSignup: boolean;
  readonly corsOrigins: string[];
  readonly frameAncestors: string[];
  readonly publicUrl: string | undefined;
  readonly trustProxy: string[];
  readonly rateLimitPerSecond: number;
  readonly maxQueue: number;
  readonly abandonSeconds: number;
  readonly idleSeatSeconds: number;
  readonly webUi: boolean;
  readonly logLevel: string;
  readonly waits: Waits;

  constructor(env: Environment, waits: Partial<Waits> = {}) {
    this.waits = { ...WAITS, ...waits };
    this.host = text(env, 'HOST') ?? '127.0.0.1';
    this.port = wholeNumber(env, 'PORT', 0, 65_535) ?? 3000;
    this.databaseUrl = text(env, 'DATABASE_URL');
    if (this.databaseUrl) checkDatabaseUrl('DATABASE_URL', this.databaseUrl);
    this.databaseReadUrl = text(env, 'DATABASE_READ_URL');
    if (this.databaseReadUrl) checkDatabaseUrl('DATABASE_READ_URL', this.databaseReadUrl);
    if (this.databaseReadUrl && !this.databaseUrl)
      throw new SetupError('DATABASE_READ_URL needs DATABASE_URL: the embedded database has no standby.');
    this.dataDir = resolve(text(env, 'DATA_DIR') ?? 'data');
    this.databasePoolSize = wholeNumber(env, 'DATABASE_POOL_SIZE', 1, 1000) ?? 10;
    this.operatorKey = key('OPERATOR_KEY', text(env, 'OPERATOR_KEY'));
    this.auditorKey = key('AUDITOR_KEY', text(env, 'AUDITOR_KEY'));
    if (this.auditorKey && this.auditorKey === this.operatorKey) {
      throw new SetupError('AUDITOR_KEY must differ from OPERATOR_KEY.');
    }
    this.signingKey = signingKey(text(env, 'SIGNING_KEY'));
    this.seedKeys = new SeedKeys(list(env, 'SEED_KEY')?.map((each) => key('SEED_KEY', each)) ?? []);
    this.webhookAllowedHosts = list(env, 'WEBHOOK_ALLOWED_HOSTS')?.map(webhookHost) ?? [];
    this.openSignup = flag(env, 'OPEN_SIGNUP') ?? !this.databaseUrl;
    this.corsOrigins = list(env, 'CORS_ORIGINS')?.map(origin) ?? ['*'];
    this.frameAncestors = list(env, 'FRAME_ANCESTORS')?.map(frameAncestor) ?? [];
    this.publicUrl = publicUrl(text(env, 'PUBLIC_URL'));
    this.trustProxy = list(env, 'TRUST_PROXY')?.map(addressRange) ?? [];
    this.rateLimitPerSecond = wholeNumber(env, 'RATE_LIMIT_PER_SECOND', 0, 1_000_000) ?? 100;
    this.maxQueue = wholeNumber(env, 'MAX_QUEUE', 1, 100_000) ?? 256;
    this.abandonSeconds = wholeNumber(env, 'ABANDON_SECONDS', 1, YEAR_SECONDS) ?? 86_400;
    this.idleSeatSeconds = wholeNumber(env, 'IDLE_SEAT_SECONDS', 1, YEAR_SECONDS) ?? 600;
    this.webUi = flag(env, 'WEB_UI') ?? true;
    this.logLevel = text(env, 'LOG_LEVEL')?.toLowerCase() ?? 'info';
    if (!LOG_LEVELS.includes(this.logLevel))
      refuse('LOG_LEVEL', `one of ${LOG_LEVELS.join(', ')}`, this.logLevel);
  }
}

/** The value is not repeated in the error: it may hold a password. */
export function checkDatabaseUrl(name: string, url: string): void {
  // A URL for a Unix socket has a user but no host, which pg accepts and URL does not.
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url.replace('@/', '@localhost/'))) {
    throw new SetupError(`${name} must look like postgresql://user:password@host:5432/database.`);
  }
}

function refuse(name: string, expected: string, found: string): never {
  throw new SetupError(`${name} must be ${expected}, not ${JSON.stringify(found)}.`);
}

function text(env: Environment, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

function list(env: Environment, name: string): string[] | undefined {
  return text(env, name)
    ?.split(/[\s,]+/)
    .filter(Boolean);
}

function wholeNumber(env: Environment, name: string, min: number, max: number): number | undefined {
  const value = text(env, name);
  if (value === undefined) return undefined;
  const valid = /^\d+$/.test(value) && Number(value) >= min && Number(value) <= max;
  return valid ? Number(value) : refuse(name, `a whole number from ${min} to ${max}`, value);
}

function flag(env: Environment, name: string): boolean | undefined {
  const value = text(env, name);
  if (value === undefined) return undefined;
  if (/^(true|1|yes|on)$/i.test(value)) return true;
  return /^(false|0|no|off)$/i.test(value) ? false : refuse(name, 'true or false', value);
}

function key<Value extends string | undefined>(name: string, value: Value): Value {
  if (value !== undefined && (value.length < MIN_KEY_LENGTH || !/^[!-~]+$/.test(value))) {
    throw new SetupError(`${name} must be at least ${MIN_KEY_LENGTH} ASCII characters, without spaces.`);
  }
  return value;
}

function signingKey(value: string | undefined): SigningKey | undefined {
  if (value === undefined) return undefined;
  const parsed = SigningKey.parse(value);
  if (!parsed)
    throw new SetupError('SIGNING_KEY must be the whole of a key from blackjack keygen: PRIVATE+KEY+….');
  return parsed;
}

/** As `URL` writes a host name. */
function webhookHost(value: string): string {
  const url = `http://${isIP(value) === 6 ? `[${value}]` : value}`;
  if (/^http:\/\/(\[[^\]]+\]|[^/:@?#*]+)$/.test(url) && URL.canParse(url)) return new URL(url).hostname;
  return refuse(
    'WEBHOOK_ALLOWED_HOSTS',
    'names or addresses with no port, such as backend or 10.0.0.5',
    value,
  );
}

function origin(value: string): string {
  if (value === '*') return value;
  if (!/^[a-z][a-z\d+.-]*:\/\/[^/*]+\/?$/i.test(value) || !URL.canParse(value)) {
    refuse('CORS_ORIGINS', '* or origins such as https://play.example.com', value);
  }
  const { protocol, host } = new URL(value);
  return `${protocol}//${host}`;
}

function frameAncestor(value: string): string {
  if (/^'?(self|none)'?$/.test(value)) return `'${value.replaceAll("'", '')}'`;
  if (/^(\*|https?:\/\/(\*\.)?[a-z\d.-]+(:(\d+|\*))?)\/?$/i.test(value)) return value.replace(/\/$/, '');
  return refuse(
    'FRAME_ANCESTORS',
    'origins such as https://casino.example.com or https://*.example.com',
    value,
  );
}

function publicUrl(value: string | undefined): string | undefined {
  if (value === undefined) return undefined;
  if (/^https?:\/\/[^/?#]+\/?$/i.test(value) && URL.canParse(value)) return new URL(value).origin;
  return refuse('PUBLIC_URL', 'an origin such as https://play.example.com', value);
}

function addressRange(value: string): string {
  const [, address = '', bits = '1'] = /^([^/]+)(?:\/(\d+))?$/.exec(value) ?? [];
  const family = isIP(address);
  const valid = family !== 0 && Number(bits) >= 1 && Number(bits) <= (family === 4 ? 32 : 128);
  return valid ? value : refuse('TRUST_PROXY', 'addresses or ranges such as 10.0.0.0/8', value);
}
