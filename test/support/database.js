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

/** A new database on a server. Its time zone is not UTC, so that every test would show a misread time. */
export async function serverDatabase(serverUrl = SERVER_URL) {
  const name = `blackjack_test_${randomBytes(6).toString('hex')}`;
  await queryOnce(serverUrl, `CREATE DATABASE ${name}`);
  await queryOnce(serverUrl, `ALTER DATABASE ${name} SET timezone = 'Asia/Kolkata'`);
  const url = Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href;
  return {
    url,
    env: { DATABASE_URL: url },
    drop: () => queryOnce(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/** A first start is slow, so one migrated folder is made and then copied. */
function embeddedTemplate() {
  const prisma = join(ROOT, 'prisma');
  const files = readdirSync(prisma, { recursive: true }).filter((name) => name.endsWith('.sql'));
  const version = hash('sha256', files.map((name) => readFileSync(join(prisma, name))).join());
  const template = join(ROOT, 'node_modules/.cache', `blackjack-${version.slice(0, 16)}`);
  if (!existsSync(template)) {
    const draft = `${template}-${process.pid}`;
    mkdirSync(draft, { recursive: true });
    execFileSync(process.execPath, [BIN, 'migrate'], { env: { DATA_DIR: draft } });
    if (existsSync(template)) removeFolder(draft);
    else renameSync(draft, template);
  }
  return template;
}

export function embeddedDatabase() {
  const folder = temporaryFolder();
  cpSync(embeddedTemplate(), folder, { recursive: true });
  return { folder, env: { DATA_DIR: folder }, drop: () => removeFolder(folder) };
}

export const freshDatabase = () => (SERVER_URL ? serverDatabase() : embeddedDatabase());
