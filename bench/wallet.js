// Play through a wallet against play without one, and what a wallet that hangs costs everyone else.
import { setTimeout as sleep } from 'node:timers/promises';
import { OPERATOR_KEY } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { cpuMs, median, postgresCpuMs, report } from './measure.js';
import { startWallet } from './quick-wallet.js';
import { benchmark, startPostgres, startService } from './stage.js';

const CLIENTS = 32;
const STUCK_CLIENTS = 100;
const RUNS = Number(process.env.RUNS ?? 10);
/** Longer than a wallet has to answer, so that each turn beside the hanging one has its time-outs and rollbacks. */
const SECONDS = 4;
const WARM_UP_SECONDS = 10;

/** Runs `work` while the wallet hangs and its players bet again and again. Then it waits until nothing is owed. */
async function whileHanging(wallet, clients, serviceUrl, work) {
  wallet.hangs = true;
  const stuck = clients.map(async (client) => {
    while (wallet.hangs) await client.move();
  });
  const result = await work();
  wallet.hangs = false;
  await Promise.all(stuck);
  const [connection, path] = [
    new Connection(serviceUrl),
    `/v1/wallets/${wallet.id}/transactions?state=pending&limit=1`,
  ];
  while ((await connection.must(OPERATOR_KEY, 'GET', path)).data.length > 0) await sleep(100);
  return result;
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const { env } = await postgres.newDatabase();
  const { url, child } = await startService({ ...env, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
  const [quick, slow] = [await startWallet(url, 'quick'), await startWallet(url, 'slow')];
  const plain = await playingClients(url, CLIENTS);
  const ofQuick = await playingClients(url, CLIENTS, {}, quick.id);
  const ofSlow = await playingClients(url, STUCK_CLIENTS, {}, slow.id);

  async function measure(clients) {
    const [node, database] = [cpuMs(child.pid), postgresCpuMs(postgres)];
    const run = await drive(clients, SECONDS);
    const each = (ms) => ms / run.requests;
    return {
      ...run,
      nodeMs: each(cpuMs(child.pid) - node),
      databaseMs: each(postgresCpuMs(postgres) - database),
    };
  }

  for (const clients of [plain, ofQuick]) await drive(clients, WARM_UP_SECONDS);
  const turns = [];
  while (turns.length < RUNS) {
    const turn = { plain: await measure(plain), wallet: await measure(ofQuick) };
    await whileHanging(slow, ofSlow, url, async () => {
      turn.plainBeside = await measure(plain);
      turn.walletBeside = await measure(ofQuick);
    });
    turns.push(turn);
  }

  const typical = (read) => median(turns.map(read));
  const against = (side, base) => typical((turn) => turn[side].perSecond / turn[base].perSecond);
  for (const [name, side] of [
    ['Without a wallet', 'plain'],
    ['With a wallet', 'wallet'],
  ]) {
    report(
      name,
      typical((turn) => turn[side].perSecond),
      'requests/s',
    );
    report(
      '  p99',
      typical((turn) => turn[side].p99),
      'ms',
    );
    report(
      '  CPU for each request, Node',
      typical((turn) => turn[side].nodeMs),
      'ms',
    );
    report(
      '  CPU for each request, PostgreSQL',
      typical((turn) => turn[side].databaseMs),
      'ms',
    );
    report('  rate while another wallet hangs, against that', against(`${side}Beside`, side), '', {
      atLeast: 0.9,
    });
  }
  report('Rate with a wallet, against without', against('wallet', 'plain'), '', { atLeast: 0.5 });
});
