// Makes a release's fixtures with that release's own build.
// Usage: node test/release/maker/make.js <folder of a built release>
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { removeFolder, ROOT, temporaryFolder } from '../../support/database.js';
import { clockFrom, queryFolder } from '../../support/offline.js';
import { privatePostgres } from '../../support/private-postgres.js';
import { AUDITOR_KEY, launch, SIGNING_KEY, TEST_SETTINGS } from '../../support/process.js';
import { RELEASED_SEED_KEY } from '../../support/released.js';
import { exportsOf } from '../exports.js';
import { surfaceOf } from '../surface.js';
import { allAbandoned, playEarlierDay, playLastDay } from './history.js';
import { playLaterFeatures } from './later-features.js';
import { recordLaterReads, recordReads } from './reads.js';
import { Recorder } from './recorder.js';

const DAY_MS = 86_400_000;
const maxBuffer = 2 ** 28;

if (!process.argv[2]) {
  console.error('Give the folder of a built release.');
  process.exit(2);
}
const release = resolve(process.argv[2]);
const bin = join(release, 'dist/cli/main.js');
const { version } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'));
// It had no journal, variants, staff keys, limits or webhooks.
const isFirstRelease = version === '0.1.0';
const target = join(ROOT, 'test/release', version);
const write = (name, content) => writeFileSync(join(target, name), content);
const folder = temporaryFolder();
process.once('exit', () => removeFolder(folder));
const blackjack = (...args) => execFileSync(process.execPath, [bin, ...args], { env: { DATA_DIR: folder } });
const api = new Recorder();

async function whileServing(work, settings) {
  // With an empty SIGNING_KEY the folder's own is used, as it is by default.
  const env = { ...TEST_SETTINGS, SIGNING_KEY: '', SEED_KEY: '', WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' };
  const service = launch([bin, 'serve'], { ...env, DATA_DIR: folder, ...settings });
  try {
    [, api.url] = await service.prints(/listening on (\S+)[^]*Operator key/);
    return await work();
  } finally {
    await service.kill('SIGTERM');
  }
}

async function audit() {
  const state = join(target, 'auditor.state');
  const run = await launch([bin, 'audit', api.url, '--state', state], { AUDITOR_KEY }).ended;
  assert.equal(run.code, 0, run.stdout + run.stderr);
}

async function record() {
  const openSessions = await playLastDay(api);
  const later = isFirstRelease ? {} : await playLaterFeatures(api, audit);
  await recordReads(api, new Date(Date.now() - DAY_MS).toISOString());
  if (!isFirstRelease) await recordLaterReads(api);
  for (const { by, method, path, body, key, text } of api.replies)
    assert.equal((await api.send(by, method, path, body, key)).text, text);
  for (const { file, path } of exportsOf(release)) write(file, (await api.send('auditor', 'GET', path)).text);
  write('surface.json', `${JSON.stringify(await surfaceOf(release, api.url), null, 2)}\n`);

  const { callers, replies, reads } = api;
  Object.assign(openSessions, later.openSessions);
  const recorded = { ...later, stoppedAt: new Date(), callers, openSessions, replies, reads };
  write('recorded.json.gz', gzipSync(JSON.stringify(recorded), { level: 9 }));
}

/** Keeps what a start with a SEED_KEY changes, which spares a second copy of each database. */
async function recordEncryption() {
  const updates = `
    SELECT format('UPDATE public.sessions SET state = %L WHERE id = %L;', state, id) AS sql FROM sessions
    UNION ALL
    SELECT format('UPDATE public.webhooks SET secret = %L, old_secret = %L WHERE id = %L;', secret, old_secret, id)
      FROM webhooks`;
  const rows = async () => (await queryFolder(folder, updates)).map(({ sql }) => sql);
  const inTheClear = await rows();
  await whileServing(() => {}, { SEED_KEY: RELEASED_SEED_KEY, WEBHOOK_ALLOWED_HOSTS: '' });
  const changed = (await rows()).filter((sql) => !inTheClear.includes(sql));
  write('encrypted.sql.gz', gzipSync(changed.join('\n'), { level: 9 }));
}

function archiveFolder() {
  const tar = execFileSync(
    'tar',
    ['-c', '--sort=name', '--owner=0', '--group=0', 'postgres', 'signing-key'],
    {
      cwd: folder,
      maxBuffer,
    },
  );
  // The widest window finds that the cluster's databases are nearly copies of each other.
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 };
  write('embedded.tar.br', brotliCompressSync(tar, { params }));
}

async function dumpFromServer() {
  const postgres = await privatePostgres();
  try {
    blackjack('move', '--to', postgres.url);
    const flags = ['--inserts', '--no-owner', '--no-privileges', postgres.url];
    const dump = execFileSync('pg_dump', flags, { encoding: 'utf8', maxBuffer });
    // Only psql knows \restrict, and an emptied search_path would stay on a pooler's connection.
    const portable = dump.replace(/^(\\(un)?restrict .*|SET .*|SELECT pg_catalog.set_config.*)\n/gm, '');
    write('database.sql.gz', gzipSync(`SET LOCAL check_function_bodies = false;\n${portable}`, { level: 9 }));
  } finally {
    postgres.remove();
  }
}

// A release's files are made once, so this fails if they are there.
mkdirSync(target);
writeFileSync(join(folder, 'signing-key'), `${SIGNING_KEY}\n`, { mode: 0o600 });
copyFileSync(join(release, 'openapi.json'), join(target, 'openapi.json'));
blackjack('migrate');
const [{ trueClock }] = await queryFolder(
  folder,
  `SELECT pg_get_functiondef('service_now'::regproc) AS "trueClock"; ${clockFrom(Date.now() - 3 * DAY_MS)}`,
);
await whileServing(() => playEarlierDay(api));
await queryFolder(folder, trueClock);
// After an outage a session gets its time afresh.
await whileServing(() => allAbandoned(api), { ABANDON_SECONDS: '1' });
await whileServing(record);
archiveFolder();
await dumpFromServer();
if (!isFirstRelease) await recordEncryption();
