// The skill report of a long history on PostgreSQL, and what it costs play.
import { AUDITOR_KEY, OPERATOR_KEY } from '../test/support/process.js';
import { drive, playingClient, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { median, peakMb, report, timed } from './measure.js';
import { benchmark, startPostgres, startService } from './stage.js';

const ROUNDS = Number(process.env.ROUNDS ?? 10_000);
const TURNS = Number(process.env.TURNS ?? 6);
const SECONDS = 4;

/** At a shoe dealt deep no decision comes up twice, which is the most work. Gives the player's id. */
async function addPlayer(url) {
  const operator = new Connection(url);
  const table = { id: 'deep', rules: { penetrationPercent: 75 }, live: true };
  await operator.must(OPERATOR_KEY, 'POST', '/v1/tables', table);
  const client = await playingClient(url, { tableId: table.id });
  while (client.view.round?.number !== ROUNDS || client.view.round.phase !== 'settled')
    if ((await client.move()) >= 300) throw new Error('a move was refused');
  return client.id;
}

/** Gives the seconds that it took. */
async function ask(connection, playerId) {
  const path = `/v1/players/${playerId}/skill`;
  const { result, seconds } = await timed(() => connection.must(AUDITOR_KEY, 'GET', path));
  if (result.rounds !== ROUNDS) throw new Error(`the report has ${result.rounds} rounds`);
  return seconds;
}

/** Plays in turns, alone and while one caller asks again and again. The caller leaves when its turn ends. */
async function playBeside(name, clients, url, playerId) {
  const [alone, beside] = [[await drive(clients, SECONDS)], []];
  while (beside.length < TURNS) {
    const turn = new AbortController();
    const request = { headers: { authorization: `Bearer ${AUDITOR_KEY}` }, signal: turn.signal };
    const asking = (async () => {
      for (;;) {
        const reply = await fetch(`${url}/v1/players/${playerId}/skill`, request);
        if (!reply.ok) throw new Error(`a report got ${reply.status}`);
        await reply.text();
      }
    })().catch((error) => turn.signal.aborted || Promise.reject(error));
    beside.push(await drive(clients, SECONDS));
    turn.abort();
    await asking;
    // The batch under way ends meanwhile.
    await drive(clients, 1);
    alone.push(await drive(clients, SECONDS));
  }
  const ratios = beside.map(
    ({ perSecond }, turn) => (2 * perSecond) / (alone[turn].perSecond + alone[turn + 1].perSecond),
  );
  report(`Play beside ${name}, against play alone`, median(ratios), '', { atLeast: 0.9 });
  report('  p99', median(beside.map(({ p99 }) => p99)), 'ms');
  report('  p99 of play alone', median(alone.map(({ p99 }) => p99)), 'ms');
}

await benchmark(async () => {
  const { env } = await (await startPostgres()).newDatabase();
  let service = await startService(env);
  const playerId = await addPlayer(service.url);
  const connection = new Connection(service.url);
  console.log(`${ROUNDS.toLocaleString('en')} rounds of one player, at six decks dealt to 75%`);
  report('The first report', await ask(connection, playerId), 's');
  report('  the next', await ask(connection, playerId), 's');
  report('Peak memory of the service', peakMb(service.child.pid), 'MB');

  for (const name of ['repeated reports', 'a first report']) {
    const clients = await playingClients(service.url);
    await drive(clients, 2 * SECONDS);
    await playBeside(name, clients, service.url, playerId);
    // A new process remembers no grade.
    await service.kill('SIGTERM');
    service = await startService(env);
  }
});
