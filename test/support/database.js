import { execFileSync } from 'node:child_process';
import { hash, randomBytes } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(ROOT, 'dist/cli/main.js');
export const SERVER_URL = process.env.TEST_DATABASE_URL;

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'blackjack-'));
export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true });

export async function queryOnce(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

const urlOf = (serverUrl, name) => Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href;

/** Its time zone is not UTC, so that every test would show a misread time. */
async function createDatabase(serverUrl, template) {
  const name = `blackjack_test_${randomBytes(6).toString('hex')}`;
  await queryOnce(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  await queryOnce(serverUrl, `ALTER DATABASE ${name} SET timezone = 'Asia/Kolkata'`);
  const url = urlOf(serverUrl, name);
  return {
    name,
    url,
    env: { DATABASE_URL: url },
    drop: () => queryOnce(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/** A new, empty database on a server. */
export const serverDatabase = (serverUrl = SERVER_URL) => createDatabase(serverUrl, 'template1');

/** Migrating is slow, so one database is migrated and then copied. It is kept for as long as the SQL is the same. */
function templateName() {
  const prisma = join(ROOT, 'prisma');
  const files = readdirSync(prisma, { recursive: true }).filter((name) => name.endsWith('.sql'));
  const version = hash('sha256', files.map((name) => readFileSync(join(prisma, name))).join());
  return `blackjack_template_${version.slice(0, 16)}`;
}

const migrate = (env) => execFileSync(process.execPath, [BIN, 'migrate'], { env });

async function serverTemplate(serverUrl) {
  const template = templateName();
  const exists = async () =>
    (await queryOnce(serverUrl, 'SELECT FROM pg_database WHERE datname = $1', [template])).length > 0;
  if (await exists()) return template;
  const draft = await serverDatabase(serverUrl);
  migrate(draft.env);
  // PgBouncer keeps its connections, and a database in use is neither renamed nor copied.
  await queryOnce(serverUrl, 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [
    draft.name,
  ]);
  await queryOnce(serverUrl, `ALTER DATABASE ${draft.name} RENAME TO ${template}`).catch(async (error) => {
    await draft.drop();
    if (!(await exists())) throw error;
  });
  return template;
}

/** A new database on a server, with the service's tables. */
export async function migratedDatabase(serverUrl = SERVER_URL) {
  const database = await createDatabase(serverUrl, await serverTemplate(serverUrl));
  // The service would otherwise take the copy for a restored backup.
  await queryOnce(database.url, 'SELECT make_home()');
  return database;
}

function embeddedTemplate() {
  const template = join(ROOT, 'node_modules/.cache', templateName());
  if (!existsSync(template)) {
    const draft = `${template}-${process.pid}`;
    mkdirSync(draft, { recursive: true });
    migrate({ DATA_DIR: draft });
    if (existsSync(template)) removeFolder(draft);
    else renameSync(draft, template);
  }
  return template;
}

/** A new embedded database, with the service's tables. */
export function embeddedDatabase() {
  const folder = temporaryFolder();
  cpSync(embeddedTemplate(), folder, { recursive: true });
  return { folder, env: { DATA_DIR: folder }, drop: () => removeFolder(folder) };
}

export const freshDatabase = () => (SERVER_URL ? migratedDatabase() : embeddedDatabase());
