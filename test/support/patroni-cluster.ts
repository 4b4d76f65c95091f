import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, openSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { eventually, times } from './api.js';
import { queryOnce, removeFolder, temporaryFolder } from './database.js';
import { documented } from './manual.js';
import { freePort, postgresPrograms, unprivileged } from './private-postgres.js';

const PATIENCE_MS = 120_000;
const freeAddress = async () => `127.0.0.1:${await freePort()}`;

/** The cluster of docs/database.md on loopback: three nodes under Patroni, one etcd and HAProxy. */
export class PatroniCluster {
  folder = temporaryFolder();
  children = [];
  nodes = [];

  async start() {
    const { uid, gid } = unprivileged();
    if (uid) chownSync(this.folder, uid, gid);
    const [patroniSettings, haproxySettings] = documented('High availability');
    const [etcd, peer, front] = await times(3, freeAddress);
    this.url = `postgresql://postgres@${front}/postgres`;
    this.nodes = await times(3, async (index) => ({
      name: `db${index + 1}`,
      postgres: await freeAddress(),
      api: await freeAddress(),
    }));

    await this.run('etcd', 'etcd', [
      `--listen-client-urls=http://${etcd}`,
      `--advertise-client-urls=http://${etcd}`,
      `--listen-peer-urls=http://${peer}`,
      `--initial-advertise-peer-urls=http://${peer}`,
      `--initial-cluster=default=http://${peer}`,
    ]);
    let proxying = haproxySettings.replace('127.0.0.1:5000', front);
    for (const node of this.nodes) {
      const { name, postgres, api } = node;
      proxying = proxying.replace(
        `${name}:5432 check port 8008`,
        `${postgres} check port ${api.split(':')[1]}`,
      );
      writeFileSync(join(this.folder, `${name}.yml`), patroniSettings + this.ownSettings(node, etcd));
      await this.startNode(node);
    }
    writeFileSync(join(this.folder, 'haproxy.cfg'), proxying);
    await this.run('haproxy', 'haproxy', ['-db', '-f', 'haproxy.cfg']);
    await this.whole();
  }

  ownSettings({ name, postgres, api }, etcd) {
    const settings = {
      scope: 'blackjack',
      name,
      etcd3: { hosts: etcd },
      restapi: { listen: api, connect_address: api },
      watchdog: { mode: 'off' },
      postgresql: {
        listen: postgres,
        connect_address: postgres,
        data_dir: join(this.folder, name),
        bin_dir: dirname(realpathSync(join(postgresPrograms(), 'initdb'))),
        pgpass: join(this.folder, `${name}.pgpass`),
        authentication: { superuser: { username: 'postgres' }, replication: { username: 'replicator' } },
        parameters: { unix_socket_directories: this.folder },
        pg_hba: ['host all all 127.0.0.1/32 trust', 'host replication all 127.0.0.1/32 trust'],
      },
    };
    return Object.entries(settings)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join('');
  }

  async run(name, program, args) {
    const log = openSync(join(this.folder, `${name}.log`), 'a');
    const env = { PATH: `${process.env.PATH}:/usr/sbin` };
    const child = spawn(program, args, {
      ...unprivileged(),
      cwd: this.folder,
      env,
      stdio: ['ignore', log, log],
    });
    await once(child, 'spawn').catch(() => {
      throw new Error(
        `Cannot run ${program}: apt install postgresql patroni python3-etcd etcd-server haproxy`,
      );
    });
    this.children.push(child);
    return child;
  }

  async startNode(node) {
    node.patroni = await this.run(node.name, 'patroni', [`${node.name}.yml`]);
  }

  /** As when its machine dies: neither Patroni nor PostgreSQL gets to hand anything over. */
  kill(node) {
    node.patroni?.kill('SIGKILL');
    const pidFile = join(this.folder, node.name, 'postmaster.pid');
    if (node.patroni && existsSync(pidFile)) process.kill(parseInt(readFileSync(pidFile, 'utf8')), 'SIGKILL');
    node.patroni = undefined;
  }

  /** The first node whose Patroni answers this health check. */
  async nodeThatIs(role) {
    for (const node of this.nodes) {
      const reply = await fetch(`http://${node.api}/${role}`).catch(() => undefined);
      if (reply?.ok) return node;
    }
  }

  /** Resolves once both standbys stream from the primary, and Patroni knows which is synchronous. */
  whole() {
    const streaming = `SELECT FROM pg_stat_replication WHERE state = 'streaming'`;
    return eventually(async () => {
      const standbys = await queryOnce(this.url, streaming).catch(() => []);
      return standbys.length === 2 && this.nodeThatIs('synchronous');
    }, PATIENCE_MS).catch(() => {
      const logs = this.nodes.map(({ name }) =>
        readFileSync(join(this.folder, `${name}.log`), 'utf8').slice(-1500),
      );
      throw new Error(`The cluster did not form. Its logs end:\n${logs.join('\n')}`);
    });
  }

  /** Patroni stops its PostgreSQL when it is told to end, and needs etcd until then. */
  async remove() {
    for (const child of this.children.sort((a, b) => (a.spawnfile === 'etcd') - (b.spawnfile === 'etcd'))) {
      if (child.kill('SIGTERM')) await once(child, 'exit');
    }
    removeFolder(this.folder);
  }
}
