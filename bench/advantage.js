// The advantage report on PostgreSQL, and what it costs play.
import { queryOnce } from '../test/support/database.js';
import { AUDITOR_KEY, OPERATOR_KEY } from '../test/support/process.js';
import { drive, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { cpuMs, median, peakMb, report, timed } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 500_000);
const TURNS = Number(process.env.TURNS ?? 10);
const SECONDS = 4;
const RUNS = 3;
const TABLE = { id: 'deep', live: true, rules: { penetrationPercent: 75 } };
const PATH = `/v1/reports/advantage?tableId=${TABLE.id}`;

/** Real sessions are copied to other players. A copy's ids keep their time and order, so the sessions are mixed. */
const copySessions = (copies) => `
  SET session_replication_role = replica;
  INSERT INTO rounds SELECT copy.*
    FROM rounds r, generate_series(1, ${copies}) n,
         LATERAL (SELECT jsonb_build_object(
           'id', left(r.id::text, 28) || left(md5(r.id::text || n), 8),
           'session_id', md5(r.session_id::text || n)::uuid,
           'player_ids', ARRAY[md5(r.player_ids[1]::text || n)::uuid]) AS changes OFFSET 0) c,
         jsonb_populate_record(r, c.changes) copy
   ORDER BY copy.id`;

async function addDeepRounds(service, url) {
  await new Connection(service.url).must(OPERATOR_KEY, 'POST', '/v1/tables', TABLE);
  await drive(await playingClients(service.url, 32, { tableId: TABLE.id }), 2 * SECONDS);
  const [{ played }] = await queryOnce(url, 'SELECT count(*)::integer AS played FROM rounds');
  const copies = Math.ceil(ROUNDS / played) - 1;
  for (const statement of [copySessions(copies), 'VACUUM ANALYZE', 'CHECKPOINT'])
    await queryOnce(url, statement);
  return played * (copies + 1);
}

async function secondsFor(service) {
  const { result, seconds } = await timed(() => new Connection(service.url).must(AUDITOR_KEY, 'GET', PATH));
  if (result.damagedRounds > 0 || result.data.length === 0) throw new Error('the report lacks rounds');
  return seconds;
}

/** Plays for a turn, while one caller asks for the report again and again. It leaves when the turn ends. */
async function playBesideReports(service, clients) {
  const leaving = new AbortController();
  const turn = drive(clients, SECONDS).finally(() => leaving.abort());
  const request = { headers: { authorization: `Bearer ${AUDITOR_KEY}` }, signal: leaving.signal };
  try {
    for (;;) {
      const reply = await fetch(service.url + PATH, request);
      if (!reply.ok) throw new Error(`the report got ${reply.status}`);
      await reply.arrayBuffer();
    }
  } catch (error) {
    if (!leaving.signal.aborted) throw error;
  }
  return turn;
}

await benchmark(async () => {
  const { env, url } = await (await startPostgres()).newDatabase();
  const service = await startService(env);
  const rounds = await addDeepRounds(service, url);

  // The first also computes the effects of removal.
  await secondsFor(service);
  const [runs, cpuBefore] = [[], cpuMs(service.child.pid)];
  while (runs.length < RUNS) runs.push(await secondsFor(service));
  report(`The report of ${rounds.toLocaleString('en')} rounds`, median(runs), 's');
  report('  that is', rounds / median(runs), 'rounds/s');
  report(
    '  CPU of the service',
    (1000 * (cpuMs(service.child.pid) - cpuBefore)) / RUNS / rounds,
    'µs a round',
  );
  report('Peak memory of the service', peakMb(service.child.pid), 'MB', { atMost: 300 });

  const clients = await playingClients(service.url);
  await drive(clients, 2 * SECONDS);
  const [alone, beside] = [[await drive(clients, SECONDS)], []];
  while (beside.length < TURNS) {
    beside.push(await playBesideReports(service, clients));
    alone.push(await drive(clients, SECONDS));
  }
  const ratios = beside.map(
    ({ perSecond }, turn) => (2 * perSecond) / (alone[turn].perSecond + alone[turn + 1].perSecond),
  );
  report('Play beside reports, against play alone', median(ratios), '', { atLeast: 0.9 });
  report('  p99', median(beside.map(({ p99 }) => p99)), 'ms');
  report('  p99 of play alone', median(alone.map(({ p99 }) => p99)), 'ms');
});
