import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { queryOnce, removeFolder, ROOT, SERVER_URL, serverDatabase, temporaryFolder } from './database.js';
import { clockFrom, queryFolder } from './offline.js';

/** The SEED_KEY of each `encrypted.sql.gz`. */
export const RELEASED_SEED_KEY = 'seed-key-of-the-released-data-0003';

/** What one release made. test/release/README.md lists the parts. */
class Release {
  #recorded;

  constructor(version) {
    this.version = version;
    this.folder = join(ROOT, 'test/release', version);
  }

  path = (name) => join(this.folder, name);
  has = (name) => existsSync(this.path(name));
  text = (name) => readFileSync(this.path(name), 'utf8');
  json = (name) => JSON.parse(this.text(name));
  unzipped = (name) => gunzipSync(readFileSync(this.path(name))).toString();

  get recorded() {
    return (this.#recorded ??= JSON.parse(this.unzipped('recorded.json.gz')));
  }

  /** Its data in a new database on a server: not yet migrated, with its clock at `time`, and after `sql`. */
  serverDatabase = async ({ serverUrl = SERVER_URL, time = this.recorded.stoppedAt, sql = '' } = {}) => {
    const database = await serverDatabase(serverUrl);
    await queryOnce(database.url, this.unzipped('database.sql.gz'));
    await queryOnce(database.url, `${clockFrom(time)}; ${sql}`);
    return { ...database, query: (text) => queryOnce(database.url, text) };
  };

  /** The same, as the folder that its embedded database left. `query` needs the service stopped. */
  embeddedDatabase = async ({ time = this.recorded.stoppedAt, sql = '' } = {}) => {
    const folder = temporaryFolder();
    const input = brotliDecompressSync(readFileSync(this.path('embedded.tar.br')));
    execFileSync('tar', ['-xf', '-'], { cwd: folder, input });
    const query = (text) => queryFolder(folder, text);
    await query(`${clockFrom(time)}; ${sql}`);
    return { folder, env: { DATA_DIR: folder }, query, drop: () => removeFolder(folder) };
  };

  /** Sends a recorded request again, as the caller that sent it. */
  resend = async (url, { by, method, path, key, body }) => {
    const headers = { authorization: `Bearer ${this.recorded.callers[by].token}` };
    if (key) headers['idempotency-key'] = key;
    if (body) headers['content-type'] = 'application/json';
    const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    return {
      status: reply.status,
      headers: reply.headers,
      text: Buffer.from(await reply.arrayBuffer()).toString(),
    };
  };
}

export const RELEASES = ['0.1.0', '0.2.0'].map((version) => new Release(version));
export const release = (version) => RELEASES.find((candidate) => candidate.version === version);

// The rows of 0.1.0 are converted, so several tests and a benchmark use that release alone.
export const {
  recorded,
  resend,
  serverDatabase: releasedServerDatabase,
  embeddedDatabase: releasedEmbeddedDatabase,
} = release('0.1.0');

/** Adds `count` copies of 0.1.0's settled one-seat rounds, each with an id of its own. */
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
