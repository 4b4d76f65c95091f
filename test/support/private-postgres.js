import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { removeFolder, ROOT, temporaryFolder } from './database.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The folder of PostgreSQL's server programs, if they are installed. */
export function postgresPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a) : [];
  const folders = [
    ...process.env.PATH.split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ];
  return folders.find((folder) => existsSync(join(folder, 'initdb')));
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Unlike `cpSync`, this keeps the files' owner. */
const copyFolder = (from, to) => execFileSync('cp', ['-Rp', from, to]);

/** `initdb` is slow, so what it made the first time is kept and copied. */
function createCluster(dataFolder, run) {
  const cache = join(ROOT, 'node_modules/.cache');
  const maker = `${execFileSync(join(postgresPrograms(), 'initdb'), ['--version'])} ${process.getuid?.()}`;
  const template = join(cache, `blackjack_cluster_${hash('sha256', maker).slice(0, 16)}`);
  if (existsSync(template)) return copyFolder(template, dataFolder);
  run('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  const draft = `${template}-${process.pid}`;
  mkdirSync(cache, { recursive: true });
  copyFolder(dataFolder, draft);
  try {
    renameSync(draft, template);
  } catch {
    // Another worker was first.
    removeFolder(draft);
  }
}

function copyAsStandby({ url }, dataFolder) {
  const flags = ['--write-recovery-conf', '--checkpoint=fast', '--no-sync'];
  execFileSync('pg_basebackup', ['-d', url, '-D', dataFolder, ...flags], { ...unprivileged(), cwd: '/' });
}

/** A throwaway server on loopback, with fsync on, that may be crashed. Given a `primary`, it is a streaming standby. */
export async function privatePostgres(settings = {}, primary = undefined) {
  const programs = postgresPrograms();
  if (!programs) throw new Error("PostgreSQL's server programs (initdb, pg_ctl) are not installed.");
  const [folder, port, user] = [temporaryFolder(), await freePort(), unprivileged()];
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    execFileSync(join(programs, program), ['-D', join(folder, 'data'), ...args], { ...user, cwd: folder });
  const all = { listen_addresses: '127.0.0.1', port, unix_socket_directories: folder, ...settings };
  const options = Object.entries(all)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ');

  const server = {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    port,
    dataFolder: join(folder, 'data'),
    start: () => run('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', options, 'start'),
    /** Stops with no checkpoint, so that the next start must recover from the log. */
    crash: () => run('pg_ctl', '-m', 'immediate', 'stop'),
    remove() {
      if (existsSync(join(server.dataFolder, 'postmaster.pid'))) server.crash();
      removeFolder(folder);
    },
  };
  if (primary) copyAsStandby(primary, server.dataFolder);
  else createCluster(server.dataFolder, run);
  server.start();
  return server;
}
