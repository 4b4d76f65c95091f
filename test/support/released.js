import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { queryOnce, removeFolder, ROOT, SERVER_URL, serverDatabase, temporaryFolder } from './database.js';
import { clockFrom, queryFolder } from './offline.js';

export const releasedPath = (name) => join(ROOT, 'test/release/0.1.0', name);
export const releasedJson = (name) => JSON.parse(readFileSync(releasedPath(name), 'utf8'));
const unzipped = (name) => gunzipSync(readFileSync(releasedPath(name))).toString();

/** What the release said about its data. test/release/README.md lists the parts. */
export const recorded = JSON.parse(unzipped('recorded.json.gz'));

/** The release's data in a new database on a server: not yet migrated, and with its clock set to `time`. */
export async function releasedServerDatabase({ serverUrl = SERVER_URL, time = recorded.stoppedAt } = {}) {
  const database = await serverDatabase(serverUrl);
  await queryOnce(database.url, unzipped('database.sql.gz'));
  await queryOnce(database.url, clockFrom(time));
  return database;
}

/** The same, as the folder that the release's embedded database left. */
export async function releasedEmbeddedDatabase({ time = recorded.stoppedAt } = {}) {
  const folder = temporaryFolder();
  const input = brotliDecompressSync(readFileSync(releasedPath('embedded.tar.br')));
  execFileSync('tar', ['-xf', '-'], { cwd: folder, input });
  await queryFolder(folder, clockFrom(time));
  return { folder, env: { DATA_DIR: folder }, drop: () => removeFolder(folder) };
}

/** Sends a recorded request again, as the caller that sent it. */
export async function resend(url, { by, method, path, key, body }) {
  const headers = { authorization: `Bearer ${recorded.callers[by].token}` };
  if (key) headers['idempotency-key'] = key;
  if (body) headers['content-type'] = 'application/json';
  const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  return {
    status: reply.status,
    headers: reply.headers,
    text: Buffer.from(await reply.arrayBuffer()).toString(),
  };
}

/** Adds `count` copies of the release's settled one-seat rounds, each with an id of its own. */
export function multiplyReleasedRounds(url, count) {
  return queryOnce(
    url,
    `INSERT INTO rounds
     SELECT copy, session_id, table_id, shoe_number, format_version, sandbox, stacked, settled_at,
            replace(record, id::text, copy::text)
       FROM (SELECT *, row_number() OVER () - 1 AS place, count(*) OVER () AS kinds FROM rounds
              WHERE settled_at IS NOT NULL AND jsonb_array_length(record::jsonb->'seats') = 1) r,
            generate_series(place, ${count} - 1, kinds) n,
            LATERAL (SELECT (left(id::text, 24) || lpad(n::text, 12, '0'))::uuid AS copy) c`,
  );
}
