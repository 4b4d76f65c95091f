// A week's leaderboard on PostgreSQL, and what it costs play.
import { queryOnce } from '../test/support/database.js';
import { AUDITOR_KEY } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { addHistory } from './filler.js';
import { median, peakMb, percentile, report, timed } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 1_000_000);
const TURNS = Number(process.env.TURNS ?? 10);
const PLAYERS = 10_000;
const PLAYED = 5000;
const TABLES = 5;
const STARTS = 3;
const SECONDS = 4;
const WEEK_MS = 7 * 86_400_000;

const ADD_PLAYERS = `
  WITH added AS (
    INSERT INTO players (id, name, external_id, created_at)
    SELECT md5('player' || n)::uuid, 'Member ' || n, 'member-' || n, now() FROM generate_series(0, ${PLAYERS - 1}) n
    RETURNING id)
  INSERT INTO accounts (id, player_id, chips, balance) SELECT id, id, 'live', abs(uuid_hash(id)) % 100000 FROM added`;

/**
 * A board reads only seats, so real ones are copied all over the last week, short of its first hour. Each round has a
 * player and a table at random, and every tenth has three seats.
 */
const COPY_SEATS = `
  INSERT INTO round_seats (settled_at, round_id, player_id, seat, table_id,
                           wagered, payout, bet, insurance, split, doubled, sandbox, stacked, outcomes, side_bets)
  SELECT now() - interval '167 hours' * (1 - n::float8 / ${ROUNDS}), md5('round' || n)::uuid,
         md5('player' || (abs(hashint4(n)) + place / 2) % ${PLAYERS})::uuid, place + 1,
         'table-' || abs(hashint4(-n)) % ${TABLES},
         wagered, payout, bet, insurance, split, doubled, sandbox, stacked, outcomes, side_bets
    FROM generate_series(0, ${ROUNDS - 1}) n
    JOIN (SELECT *, row_number() OVER () - 1 AS number FROM round_seats) played ON number = n % ${PLAYED},
         generate_series(0, CASE WHEN n % 10 = 0 THEN 2 ELSE 0 END) place
   ORDER BY n`;

const weekAgo = () => new Date(Date.now() - WEEK_MS).toISOString();

/** The week ends now, so no two requests are for the same period. Gives the seconds that it took. */
async function ask(connection, by) {
  const period = by === 'balance' ? '' : `&from=${weekAgo()}`;
  const path = `/v1/leaderboard?by=${by}&playerId=external:member-7${period}`;
  const { result, seconds } = await timed(() => connection.must(AUDITOR_KEY, 'GET', path));
  if (!result.player) throw new Error(`the board by ${by} lacks its player`);
  return seconds;
}

/** Plays for a turn, while one caller asks for the board again and again. */
async function playBesideBoards(clients, connection, times) {
  let playing = true;
  const turn = drive(clients, SECONDS).finally(() => (playing = false));
  while (playing) times.push(await ask(connection, 'net'));
  return turn;
}

await benchmark(async () => {
  const { env, url } = await addHistory(await startPostgres(), PLAYED);
  for (const statement of [ADD_PLAYERS, COPY_SEATS, 'VACUUM ANALYZE', 'CHECKPOINT'])
    await queryOnce(url, statement);

  const first = { net: [], wagered: [], rounds: [], balance: [] };
  let service, connection;
  for (let start = 0; start < STARTS; start++) {
    await service?.kill('SIGTERM');
    service = await startService(env);
    connection = new Connection(service.url);
    for (const by in first) first[by].push(await ask(connection, by));
  }
  console.log(`${ROUNDS.toLocaleString('en')} rounds of ${PLAYERS.toLocaleString('en')} players`);
  for (const by in first) {
    report(`The first board by ${by} after a start`, median(first[by]), 's', { atMost: 1 });
    report('  the next', 1000 * (await ask(connection, by)), 'ms');
  }
  report('Peak memory of the service', peakMb(service.child.pid), 'MB', { atMost: 300 });

  const clients = await playingClients(service.url);
  await drive(clients, 2 * SECONDS);
  const [alone, beside, times] = [[await drive(clients, SECONDS)], [], []];
  while (beside.length < TURNS) {
    beside.push(await playBesideBoards(clients, connection, times));
    alone.push(await drive(clients, SECONDS));
  }
  const ratios = beside.map(
    ({ perSecond }, turn) => (2 * perSecond) / (alone[turn].perSecond + alone[turn + 1].perSecond),
  );
  report('Play beside boards, against play alone', median(ratios), '', { atLeast: 0.9 });
  report('  p99', median(beside.map(({ p99 }) => p99)), 'ms');
  report('  p99 of play alone', median(alone.map(({ p99 }) => p99)), 'ms');
  report('A board beside play', median(times), 's', { atMost: 1 });
  report('  slowest', percentile(times, 1), 's');
});
