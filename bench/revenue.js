// A month's revenue report on PostgreSQL, and what it costs play.
import { queryOnce } from '../test/support/database.js';
import { AUDITOR_KEY } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { addHistory } from './filler.js';
import { median, peakMb, report, timed } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const RUNS = Number(process.env.RUNS ?? 5);
const PLAYED = 5000;
const PLAYERS = 50_000;
const TABLES_A_CURRENCY = 5;
const SECONDS = 5;
const MARCH = '/v1/reports/revenue?timeZone=Europe/Malta&from=2025-03-01&to=2025-04-01';

/**
 * The report reads only seats, so real ones are copied all over a month. Each round has a player and a table at
 * random, which is the worst case for counting players, and every tenth has three seats.
 */
const COPY_SEATS = `
  INSERT INTO round_seats (settled_at, round_id, player_id, seat, currency, brand, table_id,
                           wagered, payout, bet, insurance, split, doubled, sandbox, stacked, outcomes, side_bets)
  SELECT timestamptz '2025-03-01 00:00+01' + interval '743 hours' * (n::float8 / ${ROUNDS}),
         md5('round' || n)::uuid, md5('player' || (player + 12 * place) % ${PLAYERS})::uuid, place + 1,
         code, 'brand-' || player % 4, lower(code) || '-' || abs(hashint4(-n)) % ${TABLES_A_CURRENCY},
         wagered, payout, bet, insurance, split, doubled, sandbox, stacked, outcomes, side_bets
    FROM generate_series(0, ${ROUNDS - 1}) n
    JOIN (SELECT *, row_number() OVER () - 1 AS number FROM round_seats) played ON number = n % ${PLAYED},
         LATERAL (SELECT abs(hashint4(n)) % ${PLAYERS} AS player) drawn,
         LATERAL (SELECT (ARRAY['EUR', 'USD', 'JPY'])[player % 3 + 1] AS code) held,
         generate_series(0, CASE WHEN n % 10 = 0 THEN 2 ELSE 0 END) place
   ORDER BY n`;

async function secondsFor(url, by) {
  const { result, seconds } = await timed(() =>
    new Connection(url).must(AUDITOR_KEY, 'GET', `${MARCH}&by=${by}`),
  );
  const rounds = result.data.reduce((total, row) => total + row.rounds, 0);
  if (rounds !== ROUNDS) throw new Error(`the report has ${rounds} rounds`);
  return seconds;
}

await benchmark(async () => {
  const { env, url } = await addHistory(await startPostgres(), PLAYED);
  for (const statement of [COPY_SEATS, 'VACUUM ANALYZE', 'CHECKPOINT']) await queryOnce(url, statement);
  const service = await startService(env);

  for (const by of ['day', 'month']) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await secondsFor(service.url, by));
    report(`Revenue of ${ROUNDS.toLocaleString('en')} rounds, by ${by}`, median(runs), 's', { atMost: 5 });
    report('  slowest', Math.max(...runs), 's');
  }
  report('Peak memory of the service', peakMb(service.child.pid), 'MB', { atMost: 300 });

  const clients = await playingClients(service.url);
  await drive(clients, SECONDS);
  const before = await drive(clients, SECONDS);
  const reporting = secondsFor(service.url, 'month');
  const during = await drive(clients, Infinity, reporting);
  const after = await drive(clients, SECONDS);
  report('Play during it, against play alone', (2 * during.perSecond) / (before.perSecond + after.perSecond));
  report('  p99', during.p99, 'ms');
  report('  p99 of play alone', after.p99, 'ms');
  report('  the report then takes', await reporting, 's');
});
