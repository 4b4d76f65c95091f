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
import { launch, TEST_SETTINGS } from '../../support/process.js';
import { surfaceOf } from '../surface.js';
import { playEarlierDay, playLastDay } from './history.js';
import { recordReads } from './reads.js';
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
const target = join(ROOT, 'test/release', version);
const write = (name, content) => writeFileSync(join(target, name), content);
const folder = temporaryFolder();
process.once('exit', () => removeFolder(folder));
const blackjack = (...args) => execFileSync(process.execPath, [bin, ...args], { env: { DATA_DIR: folder } });
const api = new Recorder();

async function whileServing(work) {
  const service = launch([bin, 'serve'], { ...TEST_SETTINGS, DATA_DIR: folder });
  try {
    [, api.url] = await service.prints(/listening on (\S+)[^]*Operator key/);
    return await work();
  } finally {
    await service.kill('SIGTERM');
  }
}

async function record(earlierDay) {
  const openSessions = await playLastDay(api, earlierDay);
  await recordReads(api, new Date(Date.now() - DAY_MS).toISOString());
  for (const { by, method, path, body, key, text } of api.replies)
    assert.equal((await api.send(by, method, path, body, key)).text, text);
  const { callers, replies, reads } = api;
  const recorded = { stoppedAt: new Date(), callers, openSessions, replies, reads };
  write('recorded.json.gz', gzipSync(JSON.stringify(recorded), { level: 9 }));
  write('rounds.ndjson', (await api.send('auditor', 'GET', '/v1/rounds/export')).text);
  write('surface.json', `${JSON.stringify(await surfaceOf(release, api.url), null, 2)}\n`);
}

function archiveFolder() {
  const tar = execFileSync('tar', ['-c', '--sort=name', '--owner=0', '--group=0', 'postgres'], {
    cwd: folder,
    maxBuffer,
  });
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

mkdirSync(target, { recursive: true });
copyFileSync(join(release, 'openapi.json'), join(target, 'openapi.json'));
blackjack('migrate');
const [{ trueClock }] = await queryFolder(
  folder,
  `SELECT pg_get_functiondef('service_now'::regproc) AS "trueClock"; ${clockFrom(Date.now() - 3 * DAY_MS)}`,
);
const earlierDay = await whileServing(() => playEarlierDay(api));
await queryFolder(folder, trueClock);
await whileServing(() => record(earlierDay));
archiveFolder();
await dumpFromServer();
