import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { Sealer } from '../dist/api/journal/sealer.js';
import { GameService } from '../dist/api/sessions/game.service.js';
import { changeOf } from '../dist/api/sessions/session-change.js';
import { TablesService } from '../dist/api/tables/tables.service.js';
import { bookmarkOf } from '../dist/core/play/bookmark.js';
import { play } from '../dist/core/play/moves.js';
import { Settings } from '../dist/runtime/settings.js';
import { offlineApp } from '../dist/server/offline-app.js';
import { openDatabase } from '../dist/store/maintenance/open-database.js';
import { Clock } from '../dist/store/writes/clock.js';
import { CommandRunner } from '../dist/store/writes/command-runner.js';
import { queryOnce } from '../test/support/database.js';
import { OPERATOR_KEY, TEST_SETTINGS } from '../test/support/process.js';
import { BET, chooseAction, LIMITS, playingClients } from './clients.js';
import { Connection } from './connection.js';
import { startService } from './stage.js';

const ROUNDS_A_PLAYER = 500;
const PLAYERS_AT_ONCE = 100;

/** The steps of a round, as one. */
function wholeRound(before, player, circumstances) {
  const version = before.version + 1;
  let step = play(before, { type: 'bet', ...BET }, player, circumstances);
  const events = [...step.events];
  while (step.session.round.phase !== 'settled') {
    const { offers, round } = step.session;
    const offered = offers.map(({ action }) => action);
    step = play(step.session, { type: 'act', action: chooseAction(offered, round) }, player, circumstances);
    events.push(...step.events);
  }
  return {
    ...step,
    events,
    follows: before.changedAt,
    session: { ...step.session, version, turnVersion: version },
  };
}

/** Stores real rounds faster than HTTP could: the service's own code decides them, and commits each in one piece. */
export async function addRounds(env, count, { withLimits = false } = {}) {
  const service = await startService(env);
  const clients = await playingClients(service.url, Math.ceil(count / ROUNDS_A_PLAYER));
  const connection = new Connection(service.url);
  for (const { id } of withLimits ? clients.filter((_, place) => place % 2) : [])
    await connection.must(OPERATOR_KEY, 'PATCH', `/v1/players/${id}/limits`, LIMITS);
  await service.kill('SIGTERM');

  const settings = new Settings({ ...TEST_SETTINGS, ...env });
  const database = await openDatabase(settings, console.log);
  const app = await offlineApp(settings, database);
  const [commands, game, clock] = [CommandRunner, GameService, Clock].map((part) => app.get(part));
  const tokens = await database.run((prisma) => prisma.token.findMany());
  const tokenIds = new Map(tokens.map(({ playerId, id }) => [playerId, id]));
  const table = await app.get(TablesService).definition('classic');

  function decide(snapshot) {
    const circumstances = game.circumstances(snapshot, table, { tokenId: tokenIds.get(snapshot.player.id) });
    const step = wholeRound(snapshot.session, snapshot.player, circumstances);
    return {
      change: changeOf(step, snapshot.player, settings),
      keep: () => JSON.stringify(bookmarkOf(step.session)),
      finish: () => ({ ...snapshot, session: step.session }),
    };
  }

  async function playForEach() {
    for (let client; (client = clients.pop());) {
      let last;
      for (let round = 0; round < ROUNDS_A_PLAYER; round++) {
        const request = { caller: { role: 'staff' }, key: randomUUID(), route: '' };
        const guess = last && { ...last, now: clock.now() };
        const about = { playerId: client.id, sessionId: client.view.id };
        last = (await commands.run({ request, ...about, guess, decide })).reply;
      }
    }
  }
  await Promise.all(Array.from({ length: PLAYERS_AT_ONCE }, playForEach));
  while (await app.get(Sealer).sealSome());
  await database.close();
}

/** A new database with so many rounds. */
export async function addHistory(postgres, rounds, options) {
  const { env, url } = await postgres.newDatabase();
  await addRounds(env, rounds, options);
  // Autovacuum would get to this by itself, but in the middle of a measurement.
  for (const statement of ['VACUUM ANALYZE', 'CHECKPOINT']) await queryOnce(url, statement);
  return { env, url, rounds };
}
