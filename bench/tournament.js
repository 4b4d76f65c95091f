// How long a large tournament takes from its end until every prize is paid, and in how much memory.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { queryOnce } from '../test/support/database.js';
import { OPERATOR_KEY } from '../test/support/process.js';
import { BET, drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { peakMb, report, timed } from './measure.js';
import { startWallet } from './quick-wallet.js';
import { benchmark, startPostgres, startService } from './stage.js';

const ENTRANTS = Number(process.env.ENTRANTS ?? 10_000);
const AT_ONCE = 32;
const FEE = 100;
const HOUR_MS = 3_600_000;

/** Every other entrant has a wallet. Each places one bet and leaves its round to be played out at the end. */
async function fill(url, walletId, count, endsAt) {
  const terms = { name: 'Benchmark', tableId: 'classic', rounds: 10, startingChips: 10_000, entryFee: FEE };
  const prizePercents = Array(1000).fill(0.1);
  const { id } = await new Connection(url).must(OPERATOR_KEY, 'POST', '/v1/tournaments', {
    ...terms,
    prizePercents,
    endsAt,
  });
  let entered = 0;
  const lanes = Array.from({ length: AT_ONCE }, async () => {
    for (const connection = new Connection(url); entered < count;) {
      const fields = { name: 'Entrant', walletId: entered++ % 2 ? walletId : undefined };
      const player = await connection.must(OPERATOR_KEY, 'POST', '/v1/players', fields);
      if (!fields.walletId)
        await connection.must(OPERATOR_KEY, 'POST', `/v1/players/${player.id}/transfers`, {
          type: 'deposit',
          amount: FEE,
        });
      const { sessionId } = await connection.must(player.token, 'POST', `/v1/tournaments/${id}/entries`);
      await connection.must(player.token, 'POST', `/v1/sessions/${sessionId}/bets`, BET);
    }
  });
  await Promise.all(lanes);
  return id;
}

await benchmark(async () => {
  const postgres = await startPostgres();
  const database = await postgres.newDatabase();
  const { url, child } = await startService({ ...database.env, WEBHOOK_ALLOWED_HOSTS: '127.0.0.1' });
  const wallet = await startWallet(url, 'quick');
  const start = Date.now();
  const hoursOn = (hours) => new Date(start + hours * HOUR_MS).toISOString();
  const small = await fill(url, wallet.id, ENTRANTS / 10, hoursOn(1));
  const large = await fill(url, wallet.id, ENTRANTS, hoursOn(2));
  const busy = await fill(url, wallet.id, ENTRANTS, hoursOn(3));

  /** Moves the clock past its end, and waits until the wallet too has all its credits. */
  async function pay(id, entrants, hours) {
    const connection = new Connection(url);
    const read = (path) => connection.must(OPERATOR_KEY, 'GET', path);
    // Linux then counts the peak from here.
    writeFileSync(`/proc/${child.pid}/clear_refs`, '5');
    await queryOnce(
      database.url,
      `CREATE OR REPLACE FUNCTION service_now() RETURNS timestamptz LANGUAGE sql AS
      $$ SELECT date_trunc('milliseconds', clock_timestamp() + interval '${hours} hours') $$`,
    );
    const { seconds } = await timed(async () => {
      while ((await read(`/v1/tournaments/${id}`)).status !== 'finished') await sleep(100);
      while ((await read(`/v1/wallets/${wallet.id}/transactions?state=pending&limit=1`)).data.length > 0)
        await sleep(100);
    });
    const [{ paid }] = await queryOnce(
      database.url,
      `SELECT sum(amount)::float8 AS paid FROM ledger WHERE type = 'prize' AND reference = $1`,
      [`tournament:${id}`],
    );
    if (paid !== entrants * FEE) throw new Error(`the prizes add up to ${paid}`);
    return { seconds, peak: peakMb(child.pid) };
  }

  const first = await pay(small, ENTRANTS / 10, 1);
  const second = await pay(large, ENTRANTS, 2);
  report(`Paying ${ENTRANTS} entrants`, second.seconds, 's', { atMost: 60 });
  report('  peak memory', second.peak, 'MB', { atMost: 300 });
  report('  that, against a tenth of the entrants', second.peak / first.peak, '', { atMost: 1.25 });

  const clients = await playingClients(url);
  await drive(clients, 5);
  const alone = await drive(clients, 10);
  const paying = pay(busy, ENTRANTS, 3);
  const beside = await drive(clients, 600, paying);
  report('The same during full play', (await paying).seconds, 's', { atMost: 60 });
  report('  rate of play meanwhile, against without', beside.perSecond / alone.perSecond);
  report('  p99 of play meanwhile', beside.p99, 'ms');
});
